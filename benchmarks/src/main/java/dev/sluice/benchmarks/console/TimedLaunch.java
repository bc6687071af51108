package dev.sluice.benchmarks.console;

import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One start of {@code sluice}, timed by what it prints and by what shows on the screen. */
final class TimedLaunch implements AutoCloseable {
    private static final Duration FRAME = Duration.ofMillis(40);
    private static final double TIMEOUT_SECONDS = 300;

    /** Shorter than the time between the Overview's refreshes, so that a refresh does not count as launching. */
    private static final double CALM_SECONDS = 1.5;

    /** The share of the screen that a spinner or a clock may change. */
    private static final double FLICKER = 0.002;

    private final VirtualDisplay display;
    private final Path output;
    private final VirtualDisplay.Picture empty;
    private final long began;
    private final Process process;

    /** In seconds from the launch. The window is {@code usable} once its picture stops changing. */
    record Times(double window, double ready, double usable) {}

    private record Frame(double at, VirtualDisplay.Picture picture) {}

    TimedLaunch(ProcessBuilder sluice, VirtualDisplay display, Path output) throws IOException {
        this.display = display;
        this.output = output;
        empty = display.picture();
        sluice.environment().putAll(display.variables());
        began = System.nanoTime();
        process =
                sluice.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    }

    /** Returns when the runtime is ready and the picture has stopped changing. */
    Times watch() throws InterruptedException {
        List<Frame> changes = new ArrayList<>(List.of(new Frame(0, empty)));
        double ready = -1;
        while (true) {
            double now = Rounds.secondsSince(began);
            String printed = PrivateFiles.read(output).orElse("");
            if (process.waitFor(FRAME) || now > TIMEOUT_SECONDS) {
                throw new IllegalStateException(
                        "Sluice did not open.\n" + PrivateFiles.read(output).orElse(""));
            }
            if (ready < 0 && printed.contains("Sluice is ready at")) {
                ready = now;
            }
            VirtualDisplay.Picture picture = display.picture();
            if (picture.differenceFrom(changes.getLast().picture()) > FLICKER) {
                changes.add(new Frame(Rounds.secondsSince(began), picture));
            }
            double last = changes.getLast().at();
            if (ready >= 0 && last > ready && now - last > CALM_SECONDS) {
                return new Times(changes.get(1).at(), ready, last);
            }
        }
    }

    /** The launched process, its console and its services. */
    List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
    }

    @Override
    public void close() {
        List<ProcessHandle> all = processes();
        process.destroy();
        process.onExit().join();
        all.forEach(ProcessHandle::destroy);
        all.forEach(each -> each.onExit().join());
    }
}
