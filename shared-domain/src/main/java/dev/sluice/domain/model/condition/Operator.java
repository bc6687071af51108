package dev.sluice.domain.model.condition;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.re2j.Pattern;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Patterns;
import dev.sluice.domain.model.spec.Spec;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;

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
    NOT_CONTAINS("does not contain"),
    MATCHES("matches the pattern"),
    NOT_MATCHES("does not match the pattern"),
    EXISTS("has a value"),
    NOT_EXISTS("has no value"),
    NEEDS_REPAIR("would fail without the repair");

    private final String label;

    /** An operator with its value, ready for the value that a key has in some record. */
    @FunctionalInterface
    interface Test {
        boolean passes(ComparedValue left, JsonNode record);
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

    public boolean takesPattern() {
        return this == MATCHES || this == NOT_MATCHES;
    }

    Test parse(Spec value) {
        return switch (this) {
            case ET -> against(value, ComparedValue::sameAs);
            case NE -> against(value, (left, right) -> !left.sameAs(right));
            case GT -> ordering(value, order -> order > 0);
            case GTE -> ordering(value, order -> order >= 0);
            case LT -> ordering(value, order -> order < 0);
            case LTE -> ordering(value, order -> order <= 0);
            case IN -> {
                if (Operand.value(value) instanceof Operand.Literal(JsonNode list) && !list.isArray()) {
                    value.refuse("The value for in must be a list, such as [\"EUR\", \"USD\"].");
                }
                yield against(value, (left, right) -> right.hasItem(left));
            }
            case CONTAINS ->
                against(
                        value,
                        (left, right) ->
                                (left.json().isTextual() && !right.json().isNull())
                                        ? left.json().textValue().contains(Values.text(right.json()))
                                        : left.hasItem(right));
            case MATCHES -> {
                Pattern pattern = Patterns.parse(value);
                yield (left, _) -> !left.json().isNull()
                        && pattern.matcher(Values.text(left.json())).find();
            }
            case NOT_CONTAINS, NOT_MATCHES -> {
                Test opposite = (this == NOT_CONTAINS ? CONTAINS : MATCHES).parse(value);
                yield (left, record) -> !opposite.passes(left, record);
            }
            // A field is checked by Condition.NeedsRepair, and metadata needs no repair.
            case NEEDS_REPAIR -> (_, _) -> false;
            case EXISTS -> (left, _) -> !left.json().isNull();
            case NOT_EXISTS -> (left, _) -> left.json().isNull();
        };
    }

    private static Test against(Spec value, BiPredicate<ComparedValue, ComparedValue> comparison) {
        Operand right = Operand.value(value);
        return (left, record) -> comparison.test(left, ComparedValue.read(right, record, left.context()));
    }

    private static Test ordering(Spec value, IntPredicate wanted) {
        return against(value, (left, right) -> left.order(right).stream().anyMatch(wanted));
    }
}
