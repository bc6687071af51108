package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.runtime.platform.home.RuntimeLog;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The long fault drill. */
@Command(
        name = "faults",
        description = "Send events and files while the runtime, MongoDB, MinIO, Temporal and the target are killed and"
                + " frozen in turn, and then account for every record. Takes about ten minutes.",
        footer = "%nExample:%n  ./sluice bench faults --faults 100 --seed 7")
public final class FaultsCase extends Case {
    @Option(names = "--faults", paramLabel = "N", description = "How many faults. Default: 50, or 2 with --tiny.")
    @Nullable
    Integer faults;

    @Option(names = "--seed", paramLabel = "N", description = "Repeat the records and faults of an earlier run.")
    long seed = new Random().nextInt(1_000_000);

    @Override
    public boolean runsWithTheRest() {
        return false;
    }

    @Override
    public void run(BenchRun trial) throws IOException, InterruptedException, MinioException {
        trial.say("The seed is %d.", seed);
        try (BenchRuntime rig = trial.newRig(Map.of());
                var drill = new FaultInjectionRun(rig, line -> trial.say("%s", line))) {
            List<Double> recoveries;
            try {
                recoveries = drill.run(seed, Objects.requireNonNullElse(faults, trial.size(5 * Fault.ROUND, 2)));
                List<String> discrepancies = drill.settle();
                if (!discrepancies.isEmpty()) {
                    throw new IllegalStateException(String.join("\n", discrepancies));
                }
            } catch (RuntimeException e) {
                trial.say("The runtime's log is kept in %s.", keepLog(rig));
                throw e;
            }
            double slowest = recoveries.stream().reduce(0.0, Math::max);
            trial.report(Result.alone("Slowest recovery from a fault", slowest, "s", Result.Goal.NONE));
            trial.note(
                    "%d faults (seed %d): %,d events and %,d rows in %d files, none lost or doubled.",
                    recoveries.size(),
                    seed,
                    drill.manifest(FaultInjectionRun.EVENTS).acknowledged().size(),
                    drill.manifest(FaultInjectionRun.FILES).acknowledged().size(),
                    drill.manifest(FaultInjectionRun.FILES).files().size());
        }
    }

    private static Path keepLog(BenchRuntime rig) throws IOException {
        return Files.copy(
                RuntimeLog.file(rig.home()),
                Files.createTempFile("sluice-faults-", ".log"),
                StandardCopyOption.REPLACE_EXISTING);
    }
}
