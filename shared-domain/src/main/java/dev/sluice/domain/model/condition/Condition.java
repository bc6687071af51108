package dev.sluice.domain.model.condition;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A filter: checks nested in {@code and} and {@code or}. */
public sealed interface Condition {
    Condition ALWAYS = new All(List.of());

    /** Throws a {@code ProblemException} if the record holds values that cannot be compared. */
    boolean test(JsonNode record, RecordContext context);

    /** The fields that the filter reads. */
    List<FieldKey> fields();

    /** The filter's checks with the operator {@code needs_repair}. */
    static Stream<NeedsRepair> repairChecks(Condition filter) {
        return switch (filter) {
            case All(List<Condition> parts) -> parts.stream().flatMap(Condition::repairChecks);
            case Any(List<Condition> parts) -> parts.stream().flatMap(Condition::repairChecks);
            case NeedsRepair check -> Stream.of(check);
            case Check _ -> Stream.empty();
        };
    }

    private static List<FieldKey> fieldsOf(List<Condition> parts) {
        return parts.stream().flatMap(part -> part.fields().stream()).toList();
    }

    /** An absent or empty filter always passes. Several keys in one object must all pass. */
    static Condition parse(Spec spec) {
        if (!spec.isPresent()) {
            return ALWAYS;
        }
        spec.object("and", "or", "check");
        List<Condition> parts = new ArrayList<>();
        spec.get("check").optional().ifPresent(check -> parts.add(check(check)));
        spec.get("and").optional().ifPresent(all -> parts.add(new All(list(all))));
        spec.get("or").optional().ifPresent(any -> parts.add(new Any(list(any))));
        return parts.size() == 1 ? parts.getFirst() : new All(parts);
    }

    private static List<Condition> list(Spec spec) {
        return spec.items().stream().map(Condition::parse).toList();
    }

    private static Condition check(Spec spec) {
        spec.object("key", "operator", "value");
        Operand key = Operand.key(spec.get("key"));
        Operator operator =
                spec.get("operator").choice("operator", Operator.class).orElse(Operator.EXISTS);
        Spec value = spec.get("value");
        if (operator == Operator.NEEDS_REPAIR && key instanceof Operand.Field(FieldKey field)) {
            return new NeedsRepair(Values.text(value.value()), field);
        }
        boolean compares = operator.takesValue() && !operator.takesPattern();
        return new Check(key, operator.parse(value), compares ? List.of(key, Operand.value(value)) : List.of(key));
    }

    record All(List<Condition> parts) implements Condition {
        @Override
        public List<FieldKey> fields() {
            return fieldsOf(parts);
        }

        @Override
        public boolean test(JsonNode record, RecordContext context) {
            for (Condition part : parts) {
                if (!part.test(record, context)) {
                    return false;
                }
            }
            return true;
        }
    }

    record Any(List<Condition> parts) implements Condition {
        @Override
        public List<FieldKey> fields() {
            return fieldsOf(parts);
        }

        @Override
        public boolean test(JsonNode record, RecordContext context) {
            for (Condition part : parts) {
                if (part.test(record, context)) {
                    return true;
                }
            }
            return parts.isEmpty();
        }
    }

    /** It reads no value, so it makes no column expected and no field sensitive. */
    record NeedsRepair(String repair, FieldKey key) implements Condition {
        @Override
        public List<FieldKey> fields() {
            return List.of();
        }

        @Override
        public boolean test(JsonNode record, RecordContext context) {
            return context.needsRepair(repair, key);
        }
    }

    record Check(Operand key, Operator.Test test, List<Operand> operands) implements Condition {
        @Override
        public List<FieldKey> fields() {
            return Operand.fields(operands);
        }

        @Override
        public boolean test(JsonNode record, RecordContext context) {
            return test.passes(ComparedValue.read(key, record, context), record);
        }
    }
}
