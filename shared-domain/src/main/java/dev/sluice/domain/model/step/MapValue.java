package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.spec.Spec;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * A step that makes a new value from one field's. A field that is missing or null is left alone.
 *
 * @param to where the new value goes, which is the field itself unless the step names another
 */
record MapValue(FieldKey key, FieldKey to, UnaryOperator<JsonNode> change) implements Step {

    static final StepKind.Parameter TO = new StepKind.Parameter("to", "Into", StepKind.Input.KEY, false);

    /** {@code change} gets the field's name, for error messages, and the value. */
    static MapValue parse(Spec spec, BiFunction<String, JsonNode, JsonNode> change) {
        FieldKey key = FieldKey.parse(spec.get(StepKind.Parameter.KEY.name()));
        String field = key.toString();
        return new MapValue(
                key,
                spec.get(TO.name()).optional().map(FieldKey::parse).orElse(key),
                value -> change.apply(field, value));
    }

    @Override
    public void apply(ObjectNode record, Metadata metadata) {
        JsonNode value = key.read(record);
        if (!value.isNull()) {
            to.write(record, change.apply(value));
        }
    }

    @Override
    public Optional<FieldKey> addedKey() {
        return to.equals(key) ? Optional.empty() : Optional.of(to);
    }
}
