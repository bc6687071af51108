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
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "faults",
        description =
                "Send events and files, and undo, repeat and replace some, while the runtime, MongoDB, MinIO, Temporal"
                        + " and the target are killed and frozen in turn, and then account for every record. Takes about ten minutes.",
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
    public void run(BenchRun bench) throws IOException, InterruptedException, MinioException {
        bench.say("The seed is %d.", seed);
        try (BenchRuntime runtime = bench.newRuntime();
                var injection = new FaultInjectionRun(runtime, line -> bench.say("%s", line))) {
            List<Double> recoveries;
            try {
                recoveries = injection.run(seed, Objects.requireNonNullElse(faults, bench.size(5 * Fault.ROUND, 2)));
                List<String> discrepancies = injection.settle();
                if (!discrepancies.isEmpty()) {
                    throw new IllegalStateException(String.join("\n", discrepancies));
                }
            } catch (RuntimeException e) {
                bench.say("The runtime's log is kept in %s.", keepLog(runtime));
                throw e;
            }
            double slowest = recoveries.stream().reduce(0.0, Math::max);
            bench.report(Result.alone("Slowest recovery from a fault", slowest, "s", Result.Goal.NONE));
            bench.note(
                    "%d faults (seed %d): %,d events and %,d rows in %d files, of which %d were undone or replaced. None was lost, doubled or left behind.",
                    recoveries.size(),
                    seed,
                    injection.sent(FaultInjectionRun.EVENTS).acknowledged().size(),
                    injection.sent(FaultInjectionRun.FILES).acknowledged().size(),
                    injection.sent(FaultInjectionRun.FILES).files().size(),
                    injection.sent(FaultInjectionRun.FILES).takenBack().size());
        }
    }

    private static Path keepLog(BenchRuntime runtime) throws IOException {
        return Files.copy(
                RuntimeLog.file(runtime.home()),
                Files.createTempFile("sluice-faults-", ".log"),
                StandardCopyOption.REPLACE_EXISTING);
    }
}
