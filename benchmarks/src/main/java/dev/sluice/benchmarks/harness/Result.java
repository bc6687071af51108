package dev.sluice.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** One row of the table, in the words that it is printed in. */
public record Result(String name, String sluice, String peer, String ratio, Goal goal, boolean met) {
    private static final MathContext DIGITS = new MathContext(3);

    /** The range that a ratio, or a figure with no peer, should lie in. */
    public record Goal(String words, double least, double most) {
        public static final Goal NONE = new Goal("", Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

        public static Goal atLeast(double ratio) {
            return new Goal(number(ratio) + "× or more", ratio, Double.POSITIVE_INFINITY);
        }

        public static Goal atMost(double ratio) {
            return new Goal("At most " + number(ratio) + "×", 0, ratio);
        }

        /** For a figure with no peer. */
        public static Goal under(double figure, String unit) {
            return new Goal("Under " + figure(figure, unit), 0, figure);
        }

        boolean holds(double value) {
            return value >= least && value <= most;
        }
    }

    /** The ratio is Sluice's figure over the peer's: give rates for a goal of "at least", and times for "at most". */
    public static Result against(String name, String peer, Rounds.Medians medians, String unit, Goal goal) {
        return against(name, peer, medians, unit, medians.sluice() / medians.peer(), goal);
    }

    /** For times whose goal is a speed, so that the ratio is the peer's time over Sluice's. */
    public static Result fasterThan(String name, String peer, Rounds.Medians times, String unit, Goal goal) {
        return against(name, peer, times, unit, times.peer() / times.sluice(), goal);
    }

    public static Result alone(String name, double figure, String unit, Goal goal) {
        return new Result(name, figure(figure, unit), "", "", goal, goal.holds(figure));
    }

    private static Result against(
            String name, String peer, Rounds.Medians medians, String unit, double ratio, Goal goal) {
        return new Result(
                name,
                figure(medians.sluice(), unit),
                peer + ": " + figure(medians.peer(), unit),
                number(ratio) + "×",
                goal,
                goal.holds(ratio));
    }

    private static String figure(double value, String unit) {
        return (number(value) + (unit.startsWith("/") ? "" : " ") + unit).strip();
    }

    /** Three digits, as no run repeats more closely. */
    private static String number(double value) {
        return Double.isFinite(value)
                ? new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT))
                        .format(BigDecimal.valueOf(value).round(DIGITS))
                : String.valueOf(value);
    }

    @Override
    public String toString() {
        return name + ": " + sluice + (peer.isEmpty() ? "" : "; " + peer + "; " + ratio);
    }
}
