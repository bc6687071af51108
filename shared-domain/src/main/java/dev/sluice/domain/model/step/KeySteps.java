package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.reference.KeyText;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that match a record's key: with a reference table's, or with those of the earlier rows of its file. */
public final class KeySteps {
    public static final String ONLY_IN_PREPARE =
            "keep_first compares the rows of a file before the schema can fail any. Put it in the pipeline's prepare steps.";

    static final StepKind LOOKUP = new StepKind(
            "lookup",
            "Look up in a table",
            List.of(
                    Parameter.KEY,
                    new Parameter("table", "Table", Input.TABLE, true),
                    new Parameter("column", "Column", Input.COLUMN, true),
                    MapValue.TO,
                    Parameter.choice("missing", "If not found", Missing.class, false),
                    new Parameter("default", "Default", Input.VALUE, false)),
            Lookup::parse);

    static final StepKind KEEP_FIRST = new StepKind(
            "keep_first",
            "Drop or fail repeats",
            List.of(
                    new Parameter("keys", "Key fields", Input.KEYS, false),
                    Parameter.choice("repeats", "Repeats", Repeats.class, false)),
            spec -> new KeepFirst(
                    spec.get("keys").items().stream()
                            .map(FieldKey::parse)
                            .distinct()
                            .toList(),
                    spec.get("repeats")
                            .optional()
                            .flatMap(given -> given.choice("choice", Repeats.class))
                            .orElse(Repeats.FAIL)));

    private KeySteps() {}

    enum Missing implements LowerCaseCode {
        FAIL,
        EMPTY,
        DEFAULT
    }

    public enum Repeats implements LowerCaseCode {
        FAIL,
        DROP
    }

    public static Stream<Lookup> lookups(Step step) {
        return step.parts().filter(Lookup.class::isInstance).map(Lookup.class::cast);
    }

    public static Optional<KeepFirst> keepFirst(Step step) {
        return step.parts()
                .filter(KeepFirst.class::isInstance)
                .map(KeepFirst.class::cast)
                .findFirst();
    }

    /** Writes a column of the table's row for a field's value. Without a {@code fallback}, an unknown key fails the record. */
    public record Lookup(
            FieldKey key,
            String table,
            String column,
            FieldKey to,
            @Nullable JsonNode fallback) implements Step {
        private static Lookup parse(Spec spec) {
            FieldKey key = FieldKey.parse(spec.get(Parameter.KEY.name()));
            Spec given = spec.get("default");
            Missing missing = spec.get("missing")
                    .optional()
                    .flatMap(choice -> choice.choice("choice", Missing.class))
                    .orElse(given.isPresent() ? Missing.DEFAULT : Missing.FAIL);
            if (given.isPresent() && missing != Missing.DEFAULT) {
                given.refuse("A default is used only if missing is \"default\". Choose that, or remove the default.");
            }
            return new Lookup(
                    key,
                    spec.get("table").text(),
                    spec.get("column").text(),
                    spec.get(MapValue.TO.name()).optional().map(FieldKey::parse).orElse(key),
                    switch (missing) {
                        case FAIL -> null;
                        case EMPTY -> NullNode.getInstance();
                        case DEFAULT -> given.value();
                    });
        }

        @Override
        public void apply(ObjectNode record, RecordContext context) {
            ReferenceTable rows = context.table(table);
            if (rows == null || !rows.hasColumn(column)) {
                throw new ProblemException(Problem.of(
                        Problem.Type.MISSING_VALUE,
                        "The project has no table " + table + (rows == null ? "" : " with a column " + column),
                        "Add it to the project's tables, or change the step."));
            }
            JsonNode value = key.read(record);
            String text = KeyText.of(value);
            JsonNode found = rows.find(text, column);
            if (found == null && fallback == null && !text.isEmpty()) {
                throw new ProblemException(Problem.ofValue(
                        Problem.Type.INVALID_VALUE,
                        key.toString(),
                        value,
                        "is not in the table " + table,
                        "Correct the value, or add it to the table and replay the record."));
            }
            to.write(record, found != null ? found : fallback != null ? fallback.deepCopy() : NullNode.getInstance());
        }

        @Override
        public List<FieldUse> uses() {
            return List.of(new FieldUse.Reads(key), to.equals(key) ? new FieldUse.Changes(key) : new FieldUse.Sets(to));
        }
    }

    /** Drops or fails a row whose context says that it repeats this key. With no {@code keys}, the key is the whole record. */
    public record KeepFirst(List<FieldKey> keys, Repeats repeats) implements Step {
        public static final KeepFirst WHOLE_RECORD = new KeepFirst(List.of(), Repeats.FAIL);

        public List<String> fields() {
            return keys.stream().map(FieldKey::toString).toList();
        }

        /** Text that is equal for equal keys. Empty if all of the key's fields are. */
        public String keyOf(ObjectNode record, RecordContext context) {
            var text = new StringBuilder();
            List<FieldKey> compared = keys.isEmpty()
                    ? record.propertyStream()
                            .map(Map.Entry::getKey)
                            .sorted()
                            .map(FieldKey::named)
                            .toList()
                    : keys;
            for (FieldKey key : compared) {
                JsonNode value = context.typed(key, key.read(record));
                String part = value.isContainerNode() ? Json.sortedText(value) : KeyText.of(value);
                if (!part.isEmpty()) {
                    String name = key.toString();
                    text.append(name.length())
                            .append(':')
                            .append(name)
                            .append(part.length())
                            .append(':')
                            .append(part);
                }
            }
            return text.toString();
        }

        @Override
        public void apply(ObjectNode record, RecordContext context) {
            RepeatedKey repeated = context.repeatedKey();
            if (repeated == null || !Set.copyOf(repeated.fields()).equals(Set.copyOf(fields()))) {
                return;
            }
            if (repeats == Repeats.DROP) {
                context.drop();
                return;
            }
            throw new ProblemException(Problem.of(
                            Problem.Type.REFUSED_BY_RULE,
                            keys.isEmpty()
                                    ? "The row repeats an earlier one"
                                    : "An earlier row has the same " + String.join(" and ", fields()),
                            "Only the first is loaded. If this is another record, correct "
                                    + (keys.isEmpty() ? "it" : "its key") + ". If not, archive the failure.")
                    .withDetail("the first is on " + repeated.place()));
        }

        @Override
        public List<FieldUse> uses() {
            return keys.isEmpty() ? List.of(new FieldUse.ReadsAny()) : FieldUse.reading(keys);
        }
    }
}
