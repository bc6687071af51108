package dev.sluice.benchmarks.console;

import com.sun.management.OperatingSystemMXBean;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.ChildJvm;
import dev.sluice.benchmarks.harness.CpuTimes;
import dev.sluice.benchmarks.harness.PeerPrograms;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Result.Goal;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.runtime.cli.Main;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What a person waits for after opening Sluice on the demo's data, and what it costs to leave it open. */
@Command(name = "launch", description = "The time to a usable window and a ready runtime, and idle CPU and memory.")
public final class LaunchCase extends Case {
    /** Set by {@code ./sluice bench}. */
    private static final String CHECKOUT_LAUNCHER = "sluice.launcher";

    private static final double QUIET_LOAD = 0.1;

    @Option(
            names = "--launcher",
            paramLabel = "FILE",
            description = "An installed bin/sluice to measure, in place of this checkout's ./sluice.")
    @Nullable
    Path launcher;

    @Override
    public void run(BenchRun bench) throws Exception {
        bench.closeRuntime();
        Path folder = Files.createTempDirectory("sluice-bench-");
        try (var display = new VirtualDisplay(folder.resolve("display"))) {
            Path output = folder.resolve("sluice.out");
            // With no display, the demo ends by itself. It also fetches and builds whatever a first start would.
            PeerPrograms.run(sluice(bench, folder, "demo"));
            if (!bench.tiny()) {
                // A checkout makes its class caches when its first launch has ended.
                try (var launch = new TimedLaunch(sluice(bench, folder), display, output)) {
                    launch.watch();
                }
                awaitQuiet();
            }
            List<TimedLaunch.Times> times = new ArrayList<>();
            for (int left = bench.size(3, 1); left > 0; left--) {
                try (var launch = new TimedLaunch(sluice(bench, folder), display, output)) {
                    times.add(launch.watch());
                    if (left == 1) {
                        idle(bench, launch.processes(), Duration.ofSeconds(bench.size(20, 1)));
                    }
                }
            }
            bench.report(median("From launch to a window", times, TimedLaunch.Times::window));
            bench.report(median("From launch to a ready runtime", times, TimedLaunch.Times::ready));
            bench.report(median("From launch to the Overview with its figures", times, TimedLaunch.Times::usable));
        } finally {
            PrivateFiles.deleteFolder(folder);
        }
    }

    private static Result median(String name, List<TimedLaunch.Times> times, ToDoubleFunction<TimedLaunch.Times> part) {
        return Result.alone(name, Rounds.medianOf(times, part), "s", Goal.NONE);
    }

    /** Waits until the machine has nothing to do, or for two minutes at most. */
    private static void awaitQuiet() throws InterruptedException {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        int quiet = 0;
        for (int second = 0; second < 120 && quiet < 4; second++) {
            Thread.sleep(Duration.ofSeconds(1));
            quiet = system.getCpuLoad() < QUIET_LOAD ? quiet + 1 : 0;
        }
    }

    private static void idle(BenchRun bench, List<ProcessHandle> all, Duration time)
            throws IOException, InterruptedException {
        Map<String, ProcessHandle> named = new LinkedHashMap<>();
        all.forEach(process -> named.put(nameOf(process), process));
        expect("Processes: the runtime, the console and three services", 5, named.size());
        Thread.sleep(time);
        CpuTimes before = CpuTimes.of(named);
        Thread.sleep(time);
        CpuTimes used = CpuTimes.of(named).since(before);
        double megabytes = 0;
        List<String> parts = new ArrayList<>();
        for (Map.Entry<String, ProcessHandle> each : named.entrySet()) {
            double own = megabytes(each.getValue());
            megabytes += own;
            parts.add(String.format(
                    Locale.ROOT,
                    "%s %.1f%% and %.0f MB",
                    each.getKey(),
                    100 * used.seconds().getOrDefault(each.getKey(), 0.0) / time.toSeconds(),
                    own));
        }
        bench.report(Result.alone(
                "Idle CPU of all processes, with the window open",
                100 * used.total() / time.toSeconds(),
                "% of a core",
                Goal.NONE));
        bench.report(Result.alone("Their memory", megabytes, "MB", Goal.NONE));
        bench.note("When idle: %s.", String.join(", ", parts));
    }

    private static String nameOf(ProcessHandle process) {
        String program =
                Path.of(process.info().command().orElse("?")).getFileName().toString();
        if (!program.equals("java")) {
            return program;
        }
        return process.children().findAny().isPresent() ? "runtime" : "console";
    }

    /** The proportional set size, which counts a page that processes share once. */
    private static double megabytes(ProcessHandle process) throws IOException {
        try (Stream<String> lines = Files.lines(Path.of("/proc", Long.toString(process.pid()), "smaps_rollup"))) {
            return lines.filter(line -> line.startsWith("Pss:"))
                    .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
                    .sum();
        }
    }

    private ProcessBuilder sluice(BenchRun bench, Path folder, String... arguments) {
        // A tiny run is not worth the build that the checkout's launcher may need.
        ProcessBuilder sluice = Optional.ofNullable(launcher)
                .map(Path::toString)
                .or(() -> Optional.ofNullable(bench.tiny() ? null : System.getProperty(CHECKOUT_LAUNCHER)))
                .map(file -> new ProcessBuilder(
                        Stream.concat(Stream.of(file), Stream.of(arguments)).toList()))
                .orElseGet(() -> fromClasses(bench, arguments));
        sluice.environment().clear();
        sluice.environment().putAll(BenchRuntime.environmentFor(folder));
        sluice.environment().remove("DISPLAY");
        return sluice;
    }

    private static ProcessBuilder fromClasses(BenchRun bench, String... arguments) {
        List<String> options = new ArrayList<>(bench.plainJvmOptions());
        options.add("-Dsluice.console.classpath=" + System.getProperty("java.class.path"));
        return ChildJvm.running(Main.class, options, arguments);
    }
}
