package dev.sluice.domain.repair.suggest;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** How large a number field's valid values are, without their signs, zeros and the outermost twentieth at each end. */
record ValidRange(double low, double high) {
    private static final int LEAST_VALUES = 3;

    /** A value this many times past an end is still of the same scale. It is well below the 100 of a percentage. */
    private static final double MARGIN = 4;

    /** Units can be closer than scales: a pound is about half a kilogram. */
    private static final double UNIT_MARGIN = 1.5;

    /** Empty if there are too few valid values to tell. */
    static Optional<ValidRange> of(FieldEvidence evidence) {
        double[] sizes = evidence.valid().stream()
                .filter(value -> value.typed().isNumber() && value.typed().doubleValue() != 0)
                .flatMapToDouble(value -> Collections.nCopies((int) value.count(), value.typed()).stream()
                        .mapToDouble(typed -> Math.abs(typed.doubleValue())))
                .sorted()
                .toArray();
        int outermost = sizes.length / 20;
        return sizes.length < LEAST_VALUES
                ? Optional.empty()
                : Optional.of(new ValidRange(sizes[outermost], sizes[sizes.length - 1 - outermost]));
    }

    boolean holds(double size) {
        return size >= low && size <= high;
    }

    boolean isNear(double size) {
        return size >= low / MARGIN && size <= high * MARGIN;
    }

    /** Whether most of the sizes, times the factor, are of this scale. Zero is of any. */
    boolean suits(List<Double> sizes, double factor) {
        return most(sizes, size -> isNear(size * factor));
    }

    /** Whether most of the sizes lie so close to the valid values that they seem to have their unit. */
    boolean isSameUnitAs(List<Double> sizes) {
        return most(sizes, size -> size >= low / UNIT_MARGIN && size <= high * UNIT_MARGIN);
    }

    private static boolean most(List<Double> sizes, Predicate<Double> test) {
        List<Double> telling = sizes.stream().filter(size -> size != 0).toList();
        return telling.isEmpty() || 2 * telling.stream().filter(test).count() > telling.size();
    }
}
