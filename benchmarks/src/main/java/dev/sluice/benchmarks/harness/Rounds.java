package dev.sluice.benchmarks.harness;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Repeats measurements: some to warm up, which are thrown away, and then those whose median counts. */
public record Rounds(int warmUp, int measured) {
    /** One round of one side. It gives its own figure, so that setting up and checking stay outside the clock. */
    @FunctionalInterface
    public interface Side {
        double measure() throws Exception;
    }

    /** Work whose time is measured. */
    @FunctionalInterface
    public interface Work {
        void run() throws Exception;
    }

    public record Medians(double sluice, double peer) {}

    public double median(Side side) throws Exception {
        return compare(side, () -> 0).sluice();
    }

    /** The sides take turns, so whatever else the machine does slows both alike. */
    public Medians compare(Side sluice, Side peer) throws Exception {
        for (int round = 0; round < warmUp; round++) {
            sluice.measure();
            peer.measure();
        }
        double[] ours = new double[measured];
        double[] theirs = new double[measured];
        for (int round = 0; round < measured; round++) {
            ours[round] = sluice.measure();
            theirs[round] = peer.measure();
        }
        return new Medians(medianOf(ours), medianOf(theirs));
    }

    public static double medianOf(double... samples) {
        double[] sorted = samples.clone();
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public static <T> double medianOf(List<T> rounds, ToDoubleFunction<T> figure) {
        return medianOf(rounds.stream().mapToDouble(figure).toArray());
    }

    public static double seconds(Work work) throws Exception {
        long began = System.nanoTime();
        work.run();
        return secondsSince(began);
    }

    /** {@code began} is a reading of {@link System#nanoTime}. */
    public static double secondsSince(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}
