package dev.sluice.domain.model.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The operations that make one number from another. */
public final class Arithmetic {
    private Arithmetic() {}

    /** Rounds to a multiple of a number, such as 0.01 or 50, or else to a count of significant digits. */
    public record Round(
            @Nullable BigDecimal multiple,
            @Nullable Rounding direction,
            @Nullable Integer digits) implements NumberOperation {
        @Override
        public String step() {
            return "round";
        }

        @Override
        public BigDecimal calculate(BigDecimal number) {
            RoundingMode mode = Rounding.mode(direction);
            BigDecimal unit = multiple == null ? BigDecimal.ONE : multiple;
            return digits == null
                    ? number.divide(unit, 0, mode).multiply(unit)
                    : number.round(new MathContext(digits, mode));
        }
    }

    /** Multiplies, divides and adds, in that order. */
    public record Scale(
            @Nullable BigDecimal times,
            @Nullable BigDecimal dividedBy,
            @Nullable BigDecimal plus) implements NumberOperation {
        @Override
        public String step() {
            return "scale";
        }

        @Override
        public BigDecimal calculate(BigDecimal number) {
            BigDecimal product = times == null ? number : number.multiply(times);
            BigDecimal quotient = dividedBy == null ? product : NumberOperation.divide(product, dividedBy);
            return plus == null ? quotient : quotient.add(plus);
        }
    }

    /** Both units measure the same thing. */
    public record ConvertUnit(Unit from, Unit into) implements NumberOperation {
        @Override
        public String step() {
            return "convert_unit";
        }

        @Override
        public BigDecimal calculate(BigDecimal number) {
            BigDecimal base = number.add(from.offset()).multiply(from.size());
            return NumberOperation.divide(base.subtract(into.offset().multiply(into.size())), into.size());
        }
    }

    /** What is left of a division, from 0 up to the divisor. */
    public record Remainder(BigDecimal dividedBy) implements NumberOperation {

        @Override
        public String step() {
            return "remainder";
        }

        @Override
        public BigDecimal calculate(BigDecimal number) {
            return number.subtract(
                    number.divide(dividedBy, 0, RoundingMode.FLOOR).multiply(dividedBy));
        }
    }
}
