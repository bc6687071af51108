package dev.sluice.domain.condition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.record.Operand;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.record.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** How a check compares a key's value with its own. */
public enum Operator {
    ET("equals"),
    NE("does not equal"),
    GT("is greater than"),
    GTE("is at least"),
    LT("is less than"),
    LTE("is at most"),
    EXISTS("has a value"),
    NOT_EXISTS("has no value");

    private final String label;

    Operator(String label) {
        this.label = label;
    }

    static List<String> codes() {
        return Arrays.stream(values()).map(Operator::code).toList();
    }

    static Operator of(String code) {
        return valueOf(code.toUpperCase(Locale.ROOT));
    }

    /** The name that pipelines use. */
    public String code() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The words that forms show. */
    public String label() {
        return label;
    }

    public boolean takesValue() {
        return this != EXISTS && this != NOT_EXISTS;
    }

    boolean test(Operand key, JsonNode left, JsonNode right) {
        boolean ordered = !left.isNull() && !right.isNull();
        return switch (this) {
            case ET -> Values.same(left, right);
            case NE -> !Values.same(left, right);
            case GT -> ordered && order(key, left, right) > 0;
            case GTE -> ordered && order(key, left, right) >= 0;
            case LT -> ordered && order(key, left, right) < 0;
            case LTE -> ordered && order(key, left, right) <= 0;
            case EXISTS -> !left.isNull();
            case NOT_EXISTS -> left.isNull();
        };
    }

    private static int order(Operand key, JsonNode left, JsonNode right) {
        if (left.isNumber() && right.isNumber()) {
            return Values.compareNumbers(left, right);
        }
        if (left.isTextual() && right.isTextual()) {
            return left.textValue().compareTo(right.textValue());
        }
        throw new ProblemException(Problem.ofValue(
                Problem.Type.INCOMPARABLE_VALUES,
                key.toString(),
                left,
                "is " + Values.kind(left) + " and cannot be ordered against " + Values.kind(right),
                "Correct the value, or give the field a type in the schema."));
    }
}
