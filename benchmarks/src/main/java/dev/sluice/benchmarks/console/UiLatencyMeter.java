package dev.sluice.benchmarks.console;

import dev.sluice.benchmarks.harness.Rounds;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.DoubleStream;
import javafx.application.Platform;

/** Times how long the UI thread takes to get round to a task and do it, as it would for a key or a click. */
final class UiLatencyMeter {
    private static final Duration PAUSE = Duration.ofMillis(8);

    /** In milliseconds. {@code reached} says how far the job got, in its own unit. */
    record Summary(int count, double longest, double p99, long reached) {}

    private final DoubleStream.Builder waits = DoubleStream.builder();

    /** Runs the step on the UI thread again and again, until it answers true. */
    void until(BooleanSupplier step) throws InterruptedException {
        boolean done = false;
        while (!done) {
            Thread.sleep(PAUSE);
            long asked = System.nanoTime();
            done = CompletableFuture.supplyAsync(step::getAsBoolean, Platform::runLater)
                    .join();
            waits.add(Rounds.secondsSince(asked) * 1000);
        }
    }

    Summary summary(long reached) {
        double[] sorted = waits.build().sorted().toArray();
        return new Summary(sorted.length, sorted[sorted.length - 1], sorted[sorted.length * 99 / 100], reached);
    }
}
