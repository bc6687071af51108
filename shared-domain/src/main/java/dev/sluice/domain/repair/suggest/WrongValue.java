package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.ValueFormat;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One distinct value that a field failed on, with one record that holds it and the number that do. */
final class WrongValue {
    final Identity identity;
    final EngineInput input;
    /** All the fields that are wrong in that record. */
    final Set<FieldKey> wrongFields;

    /** Zero for a value that was seen only outside the selection. */
    long count;

    /** The records that hold it, with those outside the selection. */
    long seen;

    /** The records in which no other field is wrong. */
    long onlyProblem;

    /**
     * What makes two wrong values alike to every suggestion.
     *
     * @param value as it arrived
     * @param neighbours by name, the fields from which the value may have come, or to which it may belong
     */
    record Identity(JsonNode value, String cause, Stage stage, ValueFormat format, Map<String, String> neighbours) {}

    WrongValue(Identity identity, EngineInput input, Set<FieldKey> wrongFields) {
        this.wrongFields = wrongFields;
        this.identity = identity;
        this.input = input;
    }

    JsonNode value() {
        return identity.value();
    }

    /** Empty for a value that is no text, and for one too long to be a slip. */
    String text() {
        return value().isTextual() && value().textValue().length() <= FieldEvidence.LONGEST_TEXT
                ? value().textValue()
                : "";
    }

    static long total(Collection<WrongValue> values) {
        return values.stream().mapToLong(value -> value.count).sum();
    }

    /** The distinct texts that are not empty, in order. */
    static List<String> texts(Collection<WrongValue> values) {
        return values.stream()
                .map(WrongValue::text)
                .filter(text -> !text.isEmpty())
                .distinct()
                .toList();
    }
}
