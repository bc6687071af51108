package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.Arithmetic.ConvertUnit;
import dev.sluice.domain.model.value.Arithmetic.Scale;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.Unit;
import dev.sluice.domain.model.value.ValueOperation;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation that multiplies and adds, with its factor and its summand as doubles.
 *
 * @param digits how many digits of a wanted number it could match by chance
 */
record Scaling(ValueOperation operation, double times, double plus, double cost, int digits) {
    private static final int MAX_DIGITS = 10;

    /** Each digit that is fitted to the examples makes an explanation longer. */
    private static final double DIGIT = 0.6;

    private static final List<Scaling> KNOWN = known();

    /** Powers of ten, the conversions between units, and what fits these examples. */
    static List<Scaling> candidates(List<BigDecimal> inputs, List<List<WrittenNumber>> wanted) {
        List<Scaling> candidates = new ArrayList<>(KNOWN);
        int count = wanted.stream().mapToInt(List::size).min().orElse(0);
        for (int index = 0; index < Math.min(3, count); index++) {
            int position = index;
            List<BigDecimal> outputs = wanted.stream()
                    .map(numbers -> numbers.get(position).value())
                    .toList();
            BigDecimal plus = outputs.getFirst().subtract(inputs.getFirst());
            if (plus.signum() != 0) {
                candidates.add(fitted(null, null, plus, 1.9));
            }
            fitFactor(inputs, outputs, candidates);
            fitLine(inputs, outputs, candidates);
        }
        return candidates;
    }

    /** The number without trailing zeros, and without an exponent. */
    static BigDecimal tidy(BigDecimal number) {
        return new BigDecimal(NumberOperation.plain(number));
    }

    /** Each rounded output allows a range of factors. This takes the shortest number that all allow. */
    private static void fitFactor(List<BigDecimal> inputs, List<BigDecimal> outputs, List<Scaling> candidates) {
        double low = Double.NEGATIVE_INFINITY;
        double high = Double.POSITIVE_INFINITY;
        for (int i = 0; i < inputs.size(); i++) {
            double x = inputs.get(i).doubleValue();
            if (x != 0) {
                double slack = Math.abs(outputs.get(i).ulp().doubleValue() / 2 / x);
                low = Math.max(low, outputs.get(i).doubleValue() / x - slack);
                high = Math.min(high, outputs.get(i).doubleValue() / x + slack);
            }
        }
        if (low <= high && low * high > 0 && Double.isFinite(low * high)) {
            shortest(low, high).ifPresent(times -> candidates.add(fitted(times, null, null, 2)));
            shortest(1 / high, 1 / low)
                    .filter(divisor -> divisor.compareTo(BigDecimal.ONE) > 0)
                    .ifPresent(divisor -> candidates.add(fitted(null, divisor, null, 2.1)));
        }
    }

    private static void fitLine(List<BigDecimal> inputs, List<BigDecimal> outputs, List<Scaling> candidates) {
        int least = inputs.indexOf(Collections.min(inputs));
        int most = inputs.indexOf(Collections.max(inputs));
        BigDecimal run = inputs.get(most).subtract(inputs.get(least));
        if (run.signum() != 0) {
            BigDecimal times = outputs.get(most).subtract(outputs.get(least)).divide(run, new MathContext(MAX_DIGITS));
            BigDecimal plus = outputs.get(least).subtract(inputs.get(least).multiply(times));
            // Any two points lie on a line, so it takes a third to make one likely.
            if (times.signum() != 0 && plus.signum() != 0 && inputs.size() > 2) {
                candidates.add(fitted(times, null, plus, 2.5));
            }
        }
    }

    private static Optional<BigDecimal> shortest(double low, double high) {
        BigDecimal middle = BigDecimal.valueOf((low + high) / 2);
        return IntStream.rangeClosed(1, MAX_DIGITS)
                .mapToObj(digits -> middle.round(new MathContext(digits)))
                .filter(number -> number.doubleValue() >= low && number.doubleValue() <= high)
                .findFirst();
    }

    private static Scaling fitted(
            @Nullable BigDecimal times, @Nullable BigDecimal divisor, @Nullable BigDecimal plus, double cost) {
        int digits = Stream.of(times, divisor, plus)
                .filter(Objects::nonNull)
                .mapToInt(number -> number.stripTrailingZeros().precision())
                .sum();
        return new Scaling(
                new Scale(
                        times == null ? null : tidy(times),
                        divisor == null ? null : tidy(divisor),
                        plus == null ? null : tidy(plus)),
                (times == null ? 1 : times.doubleValue()) / (divisor == null ? 1 : divisor.doubleValue()),
                plus == null ? 0 : plus.doubleValue(),
                cost + DIGIT * digits,
                digits);
    }

    private static List<Scaling> known() {
        List<Scaling> known = new ArrayList<>(List.of(fitted(BigDecimal.ONE.negate(), null, null, 1)));
        for (int power : List.of(2, 3, 1, 6, 9, 4)) {
            BigDecimal factor = BigDecimal.TEN.pow(power);
            known.add(new Scaling(new Scale(factor, null, null), factor.doubleValue(), 0, 1.2, 0));
            known.add(new Scaling(new Scale(null, factor, null), 1 / factor.doubleValue(), 0, 1.2, 0));
        }
        Set<List<Float>> seen = new HashSet<>(Set.of(List.of(1f, 0f)));
        known.forEach(scaling -> seen.add(List.of((float) scaling.times(), 0f)));
        for (Unit from : Unit.ALL) {
            for (Unit into : Unit.ALL) {
                double times = from.size().doubleValue() / into.size().doubleValue();
                double plus =
                        from.offset().doubleValue() * times - into.offset().doubleValue();
                // A whole factor, such as 12 or 16, need have nothing to do with units.
                boolean telling =
                        from.quantity().equals("time") || plus != 0 || !isSmallWholeNumber(Math.max(times, 1 / times));
                if (from.quantity().equals(into.quantity())
                        && telling
                        && seen.add(List.of((float) times, (float) plus))) {
                    known.add(new Scaling(
                            new ConvertUnit(from, into),
                            times,
                            plus,
                            from.quantity().equals("time") ? 2.2 : 2.9,
                            from.quantity().equals("time") ? 1 : 2));
                }
            }
        }
        return List.copyOf(known);
    }

    private static boolean isSmallWholeNumber(double number) {
        return number < 1000 && Math.abs(number - Math.rint(number)) < 1e-9;
    }
}
