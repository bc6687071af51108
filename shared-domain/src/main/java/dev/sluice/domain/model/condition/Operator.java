package dev.sluice.domain.model.condition;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Patterns;
import dev.sluice.domain.model.spec.Spec;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** How a check compares a key's value with its own. */
public enum Operator implements LowerCaseCode {
    ET("equals"),
    NE("does not equal"),
    GT("is greater than"),
    GTE("is at least"),
    LT("is less than"),
    LTE("is at most"),
    IN("is one of"),
    CONTAINS("contains"),
    MATCHES("matches the pattern"),
    EXISTS("has a value"),
    NOT_EXISTS("has no value");

    private static final int DAY_LENGTH = "2026-03-15".length();

    private final String label;

    /** An operator with its value, ready for the value that a key has in some record. */
    @FunctionalInterface
    public interface Test {
        boolean passes(JsonNode left, JsonNode record, Metadata metadata);
    }

    Operator(String label) {
        this.label = label;
    }

    /** The words that forms show. */
    public String label() {
        return label;
    }

    public boolean takesValue() {
        return this != EXISTS && this != NOT_EXISTS;
    }

    Test parse(Operand key, Spec value) {
        return switch (this) {
            case ET -> against(value, Operator::same);
            case NE -> against(value, (left, right) -> !same(left, right));
            case GT -> ordering(key, value, order -> order > 0);
            case GTE -> ordering(key, value, order -> order >= 0);
            case LT -> ordering(key, value, order -> order < 0);
            case LTE -> ordering(key, value, order -> order <= 0);
            case IN -> {
                if (Operand.value(value) instanceof Operand.Literal(JsonNode list) && !list.isArray()) {
                    value.refuse("The value for in must be a list, such as [\"EUR\", \"USD\"].");
                }
                yield against(value, (left, right) -> listContains(right, left));
            }
            case CONTAINS ->
                against(
                        value,
                        (left, right) -> (left.isTextual() && !right.isNull())
                                ? left.textValue().contains(Values.text(right))
                                : listContains(left, right));
            case MATCHES -> {
                Pattern pattern = Patterns.parse(value);
                yield (left, _, _) ->
                        !left.isNull() && pattern.matcher(Values.text(left)).find();
            }
            case EXISTS -> (left, _, _) -> !left.isNull();
            case NOT_EXISTS -> (left, _, _) -> left.isNull();
        };
    }

    private static Test against(Spec value, BiPredicate<JsonNode, JsonNode> comparison) {
        Operand right = Operand.value(value);
        return (left, record, metadata) -> comparison.test(left, right.read(record, metadata));
    }

    private static Test ordering(Operand key, Spec value, IntPredicate wanted) {
        return against(
                value, (left, right) -> !left.isNull() && !right.isNull() && wanted.test(order(key, left, right)));
    }

    private static boolean listContains(JsonNode list, JsonNode item) {
        return list.isArray() && list.valueStream().anyMatch(each -> same(each, item));
    }

    /** Equality that agrees with the ordering, so that exactly one of lt, et and gt holds. */
    private static boolean same(JsonNode left, JsonNode right) {
        return (left.isTextual() && right.isTextual())
                ? order(left.textValue(), right.textValue()) == 0
                : Values.equal(left, right);
    }

    private static int order(Operand key, JsonNode left, JsonNode right) {
        if (left.isNumber() && right.isNumber()) {
            return Values.compareNumbers(left, right);
        }
        if (left.isTextual() && right.isTextual()) {
            return order(left.textValue(), right.textValue());
        }
        throw new ProblemException(Problem.ofValue(
                Problem.Type.INCOMPARABLE_VALUES,
                key.toString(),
                left,
                "is " + Values.kind(left) + " and cannot be ordered against " + Values.kind(right),
                "Correct the value, or give the field a type in the schema."));
    }

    /** Compares two timestamps by time, as 09:30:00.250Z sorts before 09:30:00Z as text. Other text as text. */
    private static int order(String left, String right) {
        Instant first = timestamp(left);
        Instant second = first == null ? null : timestamp(right);
        return first == null || second == null ? left.compareTo(right) : first.compareTo(second);
    }

    private static @Nullable Instant timestamp(String text) {
        if (text.length() <= DAY_LENGTH || text.charAt(DAY_LENGTH) != 'T' || text.charAt(4) != '-') {
            return null;
        }
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            return null;
        }
    }
}
