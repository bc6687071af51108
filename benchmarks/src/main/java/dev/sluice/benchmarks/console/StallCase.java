package dev.sluice.benchmarks.console;

import dev.sluice.benchmarks.failures.GeneratedFailures;
import dev.sluice.benchmarks.failures.PricePipeline;
import dev.sluice.benchmarks.harness.BenchRun;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.ChildJvm;
import dev.sluice.benchmarks.harness.PeerPrograms;
import dev.sluice.benchmarks.harness.Result;
import dev.sluice.benchmarks.harness.Result.Goal;
import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** How long the console's UI thread keeps a person waiting, at worst, under its two heaviest jobs. */
@Command(name = "stalls", description = "The longest stall of the UI thread while scrolling failures and uploading.")
public final class StallCase extends Case {
    private static final Goal SMOOTH = Goal.under(100, "ms");

    @Option(names = "--failures", paramLabel = "N", description = "How many there are; 1,000,000 by default.")
    int failures = 1_000_000;

    @Option(names = "--megabytes", paramLabel = "N", description = "The upload's size; 2,000 by default.")
    int megabytes = 2_000;

    @Override
    public boolean runsWithTheRest() {
        return false;
    }

    @Override
    public void run(BenchRun bench) throws Exception {
        try (BenchRuntime runtime = bench.newRuntime();
                var display = new VirtualDisplay(runtime.scratch("display"))) {
            int size = bench.size(failures, 1_000);
            new GeneratedFailures(size).into(runtime);
            UiLatencyMeter.Summary scrolling = probe(runtime, display, "scroll", Integer.toString(bench.size(30, 2)));
            report(bench, String.format(Locale.ROOT, "scrolling %,d failures", size), scrolling);
            bench.note("The table was scrolled down to row %,d.", scrolling.reached());

            // The pipeline is paused, because only the upload is measured.
            runtime.apply(PricePipeline.BUNDLE.replace("\"startNodeId\"", "\"paused\": true, \"startNodeId\""));
            Path file = write(runtime.scratch("large.csv"), bench.size(megabytes, 1) * 1_000_000L);
            UiLatencyMeter.Summary uploading = probe(runtime, display, "upload", file.toString());
            expect("Bytes in the raw bucket", Files.size(file), uploading.reached());
            report(bench, String.format(Locale.ROOT, "uploading %,d MB", Files.size(file) / 1_000_000), uploading);
        }
    }

    private static void report(BenchRun bench, String job, UiLatencyMeter.Summary stalls) {
        bench.report(Result.alone("Longest stall of the UI thread while " + job, stalls.longest(), "ms", SMOOTH));
        bench.note("While %s, 99%% of %,d waits were under %.0f ms.", job, stalls.count(), stalls.p99());
    }

    private static UiLatencyMeter.Summary probe(
            BenchRuntime runtime, VirtualDisplay display, String job, String argument)
            throws IOException, InterruptedException {

        Path result = runtime.scratch("probe.json");
        ProcessBuilder probe =
                ChildJvm.running(ConsoleProbe.class, ConsoleLaunch.JVM_OPTIONS, job, argument, result.toString());
        probe.environment().clear();
        probe.environment().putAll(runtime.environment());
        probe.environment().putAll(display.variables());
        PeerPrograms.run(probe);
        return Json.read(Files.readString(result), UiLatencyMeter.Summary.class);
    }

    private static Path write(Path file, long bytes) throws IOException {
        byte[] rows = IntStream.range(0, 10_000)
                .mapToObj(row -> "S" + row + ",10.5," + row + ",2026-03-15\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
        try (OutputStream out = Files.newOutputStream(file)) {
            out.write("symbol,close,volume,day\n".getBytes(StandardCharsets.UTF_8));
            for (long written = 0; written < bytes; written += rows.length) {
                out.write(rows);
            }
        }
        return file;
    }
}
