package dev.sluice.domain.model.expression;

import dev.sluice.domain.model.expression.Expression.EvaluationException;
import dev.sluice.domain.model.schema.CellText;
import dev.sluice.domain.model.schema.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** What CEL's operators and conversions do with the two kinds of value that CEL lacks: {@link Fraction} and {@link CellText}. */
final class ExactOperations {
    private ExactOperations() {}

    /** A cell beside text is text. Two cells are added if both are numbers, and joined if neither is. */
    static Object add(Object left, Object right) {
        if (left instanceof CellText first && right instanceof CellText second) {
            if (!first.looksNumeric() && !second.looksNumeric()) {
                return first.text() + second.text();
            }
            if (first.number() == null || second.number() == null || first.isCode() || second.isCode()) {
                throw new EvaluationException("+ cannot tell whether to add or to join these cells. "
                        + "Give them types, or write double(a) + double(b) or string(a) + string(b)");
            }
        } else if (isText(left) && isText(right)) {
            return text(left) + text(right);
        }
        return calculate(left, right, Fraction::plus);
    }

    /** Between two ints, the result is an int and drops any remainder. */
    static Object calculate(Object left, Object right, BinaryOperator<Fraction> operation) {
        Fraction result = operation.apply(number(left), number(right));
        return isInt(left) && isInt(right) ? toInt(result) : result;
    }

    static Object negate(Object value) {
        return calculate(0L, value, Fraction::minus);
    }

    static int order(Object left, Object right) {
        boolean asText = isText(left) && isText(right) && !ordersAsNumber(left, right) && !ordersAsNumber(right, left);
        if (asText) {
            return text(left).compareTo(text(right));
        }
        return isText(left) && isText(right)
                ? toDecimal(left).order(toDecimal(right))
                : number(left).order(number(right));
    }

    static boolean isIn(Object item, Object container) {
        Collection<?> items = switch (container) {
            case List<?> list -> list;
            case Map<?, ?> map -> map.keySet();
            default -> throw new EvaluationException("in takes a list or a map");
        };
        return items.stream().anyMatch(each -> equal(item, each));
    }

    static long toInt(Object value) {
        try {
            return number(value).rounded(0, RoundingMode.DOWN).longValueExact();
        } catch (ArithmeticException e) {
            throw new EvaluationException("there is an overflow of the 64 bits of an int");
        }
    }

    /** What CEL calls {@code double}. It also reads text. */
    static Fraction toDecimal(Object value) {
        Fraction number = number(value instanceof String text ? CellText.untyped(text) : value);
        return number.isWhole() ? Fraction.of(number.numerator().setScale(1)) : number;
    }

    static Fraction round(Object value, Object places) {
        if (!(places instanceof Long) && !number(places).isWhole()) {
            throw new EvaluationException("round takes a whole number of places");
        }
        int scale = Math.clamp(toInt(places), -Fraction.MAX_DIGITS, Fraction.MAX_DIGITS);
        return toDecimal(Fraction.of(number(value).rounded(scale, RoundingMode.HALF_UP)));
    }

    static String text(Object value) {
        return switch (value) {
            case CellText cell -> cell.text();
            case String text -> text;
            default -> number(value).toDecimal().toPlainString();
        };
    }

    static Fraction number(Object value) {
        Fraction number = switch (value) {
            case Fraction fraction -> fraction;
            case Number whole -> Fraction.of(new BigDecimal(whole.toString()));
            case CellText cell -> {
                BigDecimal read = cell.number();
                if (read == null) {
                    throw new EvaluationException(
                            cell.isUnclear()
                                    ? "a value may have its point between thousands, as the file seems to have decimal commas. Give its field a type"
                                    : "a value is empty, or is not a number in plain form (1234.5)");
                }
                yield Fraction.of(read);
            }
            default -> throw new EvaluationException("a number is needed where a value is of another type, or null");
        };
        if (number.digits() > Fraction.MAX_DIGITS) {
            throw new EvaluationException("a number has over " + Fraction.MAX_DIGITS + " digits");
        }
        return number;
    }

    static boolean equal(Object left, Object right) {
        if (left instanceof List<?> first && right instanceof List<?> second) {
            return first.size() == second.size()
                    && IntStream.range(0, first.size()).allMatch(i -> equal(first.get(i), second.get(i)));
        }
        if (left instanceof Map<?, ?> first && right instanceof Map<?, ?> second) {
            return first.keySet().equals(second.keySet())
                    && second.entrySet().stream().allMatch(entry -> {
                        Object value = first.get(entry.getKey());
                        return value != null && equal(value, entry.getValue());
                    });
        }
        if (left instanceof CellText first && right instanceof CellText second) {
            return first.sameAs(second);
        }
        if (isText(left) && isText(right)) {
            return text(left).equals(text(right));
        }
        return (isNumeric(left) && isNumeric(right)) ? order(left, right) == 0 : left.equals(right);
    }

    private static boolean ordersAsNumber(Object value, Object other) {
        return value instanceof CellText cell
                && (other instanceof CellText otherCell
                        ? cell.ordersAsNumberWith(otherCell)
                        : cell.ordersAsNumberWith(text(other)));
    }

    private static boolean isInt(Object value) {
        return value instanceof Long
                || (value instanceof CellText cell
                        && cell.type() == FieldType.INT
                        && number(cell).toDecimal().scale() == 0);
    }

    private static boolean isText(Object value) {
        return value instanceof String || value instanceof CellText;
    }

    private static boolean isNumeric(Object value) {
        return value instanceof Number
                || value instanceof Fraction
                || (value instanceof CellText cell && cell.looksNumeric());
    }
}
