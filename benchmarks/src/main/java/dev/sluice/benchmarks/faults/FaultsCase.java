package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.runtime.platform.home.RuntimeLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "faults",
        description =
                "Kill and freeze the runtime, its services and other servers in turn, and then account for every record:"
                        + " first during pulls from a folder, OpenSSH, PostgreSQL and MariaDB, and then while events and"
                        + " files are sent, undone, repeated and replaced. Takes about twenty minutes.",
        footer = "%nExample:%n  ./sluice bench faults --faults 100 --seed 7")
public final class FaultsCase extends Case {
    @Option(
            names = "--faults",
            paramLabel = "N",
            description = "How many faults among events and files. Default: 50, or 2 with --tiny.")
    @Nullable
    Integer faults;

    @Option(
            names = "--pull-faults",
            paramLabel = "N",
            description =
                    "How many faults during pulls. Default: 48, or 2 with --tiny. With 0, OpenSSH and MariaDB need not be installed.")
    @Nullable
    Integer pullFaults;

    @Option(names = "--seed", paramLabel = "N", description = "Repeat the records and faults of an earlier run.")
    long seed = new Random().nextInt(1_000_000);

    @Override
    public boolean runsWithTheRest() {
        return false;
    }

    @Override
    public void run(BenchRun bench) throws Exception {
        bench.say("The seed is %d.", seed);
        int duringPulls = Objects.requireNonNullElse(pullFaults, bench.size(48, 2));
        if (duringPulls > 0) {
            duringPulls(bench, Fault.plan(seed, duringPulls, PullFaultRun.COMPONENTS));
        }
        int duringLoads = Objects.requireNonNullElse(faults, bench.size(5 * FaultInjectionRun.ROUND, 2));
        if (duringLoads > 0) {
            duringLoads(bench, duringLoads);
        }
    }

    private void duringPulls(BenchRun bench, List<Fault> plan) throws Exception {
        try (BenchRuntime runtime = bench.newRuntime();
                var injection = new PullFaultRun(runtime, line -> bench.say("%s", line))) {
            List<PullFaultRun.Outcome> outcomes =
                    reconciled(bench, runtime, () -> injection.run(seed, plan), injection::settle);
            double slowest =
                    outcomes.stream().map(PullFaultRun.Outcome::recovery).reduce(0.0, Math::max);
            bench.report(Result.alone("Slowest recovery from a fault during pulls", slowest, "s", Result.Goal.NONE));
            List<PullObserver.OpenPull> hit =
                    outcomes.stream().flatMap(outcome -> outcome.hit().stream()).toList();
            bench.note(
                    "%d of %d faults landed during pulls (seed %d). They hit %d pulls, %d of them while storing, and broke off %d. Records: %s. None was lost, doubled or changed.",
                    outcomes.stream()
                            .filter(outcome -> !outcome.hit().isEmpty())
                            .count(),
                    outcomes.size(),
                    seed,
                    hit.size(),
                    hit.stream().filter(PullObserver.OpenPull::storing).count(),
                    outcomes.stream().mapToLong(PullFaultRun.Outcome::brokenOff).sum(),
                    injection.writers().stream()
                            .map(writer -> String.format(Locale.ROOT, "%s %,d", writer.name, writer.written.size()))
                            .collect(Collectors.joining(", ")));
        }
    }

    private void duringLoads(BenchRun bench, int count) throws Exception {
        try (BenchRuntime runtime = bench.newRuntime();
                var injection = new FaultInjectionRun(runtime, line -> bench.say("%s", line))) {
            List<Double> recoveries = reconciled(bench, runtime, () -> injection.run(seed, count), injection::settle);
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

    /** Gives what {@code run} gives, and throws if {@code settle} finds discrepancies. */
    private static <T> T reconciled(
            BenchRun bench, BenchRuntime runtime, Callable<T> run, Callable<List<String>> settle) throws Exception {
        try {
            T result = run.call();
            List<String> discrepancies = settle.call();
            if (!discrepancies.isEmpty()) {
                throw new IllegalStateException(String.join("\n", discrepancies));
            }
            return result;
        } catch (RuntimeException e) {
            bench.say("The runtime's log is kept in %s.", keepLog(runtime));
            throw e;
        }
    }

    private static Path keepLog(BenchRuntime runtime) throws IOException {
        return Files.copy(
                RuntimeLog.file(runtime.home()),
                Files.createTempFile("sluice-faults-", ".log"),
                StandardCopyOption.REPLACE_EXISTING);
    }
}
