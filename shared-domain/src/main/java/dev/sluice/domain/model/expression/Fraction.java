package dev.sluice.domain.model.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * An exact number in an expression. A division is kept as a fraction until its digits are needed, so that
 * {@code 1.0 / 3 * 3} is 1.
 *
 * @param denominator above zero
 */
record Fraction(BigDecimal numerator, BigDecimal denominator) {
    static final int MAX_DIGITS = 1_000;

    private static final int QUOTIENT_PLACES = 18;
    private static final MathContext QUOTIENT_DIGITS = new MathContext(15);

    static Fraction of(BigDecimal number) {
        return new Fraction(number, BigDecimal.ONE);
    }

    Fraction plus(Fraction other) {
        return denominator.compareTo(other.denominator) == 0
                ? new Fraction(numerator.add(other.numerator), denominator)
                : new Fraction(
                        numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
                        denominator.multiply(other.denominator));
    }

    Fraction minus(Fraction other) {
        return plus(other.negated());
    }

    Fraction negated() {
        return new Fraction(numerator.negate(), denominator);
    }

    Fraction times(Fraction other) {
        return new Fraction(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
    }

    Fraction dividedBy(Fraction other) {
        int sign = other.numerator.signum();
        if (sign == 0) {
            throw new Expression.EvaluationException("there is a division by zero");
        }
        return (sign < 0 ? negated() : this).times(new Fraction(other.denominator, other.numerator.abs()));
    }

    /** It has the sign of this number, as CEL's remainder of whole numbers has. */
    Fraction remainder(Fraction other) {
        return minus(other.times(of(dividedBy(other).rounded(0, RoundingMode.DOWN))));
    }

    int order(Fraction other) {
        return numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
    }

    BigDecimal rounded(int places, RoundingMode mode) {
        return numerator.divide(denominator, places, mode);
    }

    /** Whether the number was made of whole numbers alone and fits 64 bits. 2.0 is a decimal, and so is 4 / 2. */
    boolean isWhole() {
        return numerator.scale() == 0
                && denominator.compareTo(BigDecimal.ONE) == 0
                && numerator.unscaledValue().bitLength() < Long.SIZE;
    }

    /** The digits of the longer part, counting the zeros that an exponent stands for. */
    long digits() {
        return Math.max(digits(numerator), digits(denominator));
    }

    /** Every digit, with no zeros after the last. A division that does not end has 18 places, and at least 15 digits. */
    BigDecimal toDecimal() {
        BigDecimal decimal;
        try {
            decimal = numerator.divide(denominator);
        } catch (ArithmeticException endless) {
            int places = numerator.divide(denominator, QUOTIENT_DIGITS).scale();
            decimal = rounded(Math.max(QUOTIENT_PLACES, places), RoundingMode.HALF_UP);
        }
        decimal = decimal.stripTrailingZeros();
        return decimal.setScale(Math.max(0, decimal.scale()));
    }

    private static long digits(BigDecimal number) {
        return Math.max(number.precision() - Math.min(0L, number.scale()), number.scale());
    }
}
