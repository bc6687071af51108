package dev.sluice.domain.model.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** An operation on a number in plain form, such as {@code -1250.5} or {@code 1e3}. */
public interface NumberOperation extends ValueOperation {
    /** The digits that are kept of a division that does not end. */
    MathContext PRECISION = new MathContext(18, RoundingMode.HALF_UP);

    int MAX_DIGITS = 100;

    BigDecimal calculate(BigDecimal number);

    @Override
    default @Nullable String change(String text) {
        BigDecimal number = parse(text);
        return number == null ? null : plain(calculate(number));
    }

    @Override
    default String complaint() {
        return "is not a plain number";
    }

    @Override
    default boolean givesNumber() {
        return true;
    }

    /** Null for text that is no plain number, or that stands for more than {@link #MAX_DIGITS} digits. */
    static @Nullable BigDecimal parse(String text) {
        String digits = Spaces.strip(text);
        if (digits.isEmpty() || digits.length() > MAX_DIGITS) {
            return null;
        }
        for (int i = 0; i < digits.length(); i++) {
            char c = digits.charAt(i);
            boolean signed = i == 0 || digits.charAt(i - 1) == 'e' || digits.charAt(i - 1) == 'E';
            if ((c < '0' || c > '9') && (signed ? "+-." : ".eE").indexOf(c) < 0) {
                return null;
            }
        }
        try {
            var number = new BigDecimal(digits);
            return Math.abs((long) number.scale()) > MAX_DIGITS ? null : number;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }

    /** Exact if the division ends. */
    static BigDecimal divide(BigDecimal number, BigDecimal divisor) {
        BigDecimal quotient = number.divide(divisor, new MathContext(number.precision() + 4 * divisor.precision()));
        return quotient.multiply(divisor).compareTo(number) == 0 ? quotient : number.divide(divisor, PRECISION);
    }
}
