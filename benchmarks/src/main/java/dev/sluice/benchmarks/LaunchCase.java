package dev.sluice.benchmarks;

import dev.sluice.benchmarks.Result.Goal;
import dev.sluice.runtime.cli.Main;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What a person waits for after opening Sluice on the demo's data, and what it costs to leave it open. */
@Command(name = "launch", description = "The time to a usable window and a ready runtime, and idle CPU and memory.")
final class LaunchCase extends Case {
    @Option(
            names = "--launcher",
            paramLabel = "FILE",
            description = "An installed bin/sluice to measure, in place of this checkout's classes.")
    @Nullable
    Path launcher;

    @Override
    void run(Trial trial) throws Exception {
        Path folder = Files.createTempDirectory("sluice-bench-");
        try (var display = new Display(folder.resolve("display"))) {
            Path output = folder.resolve("sluice.out");
            loadTheDemo(sluice(trial, folder, "demo"), output);
            List<Launch.Times> times = new ArrayList<>();
            for (int left = trial.size(3, 1); left > 0; left--) {
                try (var launch = new Launch(sluice(trial, folder), display, output)) {
                    times.add(launch.watch());
                    if (left == 1) {
                        idle(trial, launch.processes(), Duration.ofSeconds(trial.size(20, 1)));
                    }
                }
            }
            trial.report(median("From launch to a window", times, Launch.Times::window));
            trial.report(median("From launch to a ready runtime", times, Launch.Times::ready));
            trial.report(median("From launch to the Overview with its figures", times, Launch.Times::usable));
        } finally {
            PrivateFiles.deleteFolder(folder);
        }
    }

    private static Result median(String name, List<Launch.Times> times, ToDoubleFunction<Launch.Times> part) {
        return Result.alone(
                name, Rounds.medianOf(times.stream().mapToDouble(part).toArray()), "s", Goal.NONE);
    }

    /** With no display, the demo ends by itself. It also fetches and builds whatever a first start would. */
    private static void loadTheDemo(ProcessBuilder demo, Path output) throws IOException, InterruptedException {
        if (demo.redirectErrorStream(true)
                        .redirectOutput(output.toFile())
                        .start()
                        .waitFor()
                != 0) {
            throw new IllegalStateException("The demo failed.\n" + Files.readString(output));
        }
    }

    private static void idle(Trial trial, List<ProcessHandle> all, Duration time)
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
        trial.report(Result.alone(
                "Idle CPU of all processes, with the window open",
                100 * used.total() / time.toSeconds(),
                "% of a core",
                Goal.NONE));
        trial.report(Result.alone("Their memory", megabytes, "MB", Goal.NONE));
        trial.note("When idle: %s.", String.join(", ", parts));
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

    private ProcessBuilder sluice(Trial trial, Path folder, String... arguments) {
        List<String> options = new ArrayList<>(trial.plainJvmOptions());
        options.add("-Dsluice.console.classpath=" + System.getProperty("java.class.path"));
        ProcessBuilder sluice = launcher == null
                ? Jvm.running(Main.class, options, arguments)
                : new ProcessBuilder(Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments))
                        .toList());
        sluice.environment().clear();
        sluice.environment().putAll(Rig.environmentFor(folder));
        sluice.environment().remove("DISPLAY");
        return sluice;
    }
}
