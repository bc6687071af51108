package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A step that makes a new value from one field's. A field that is missing or null is left alone.
 *
 * @param to where the new value goes, which is the field itself unless the step names another
 * @param masks whether the step is there to hide the value
 * @param type the new value's type, if the step fixes it
 */
record MapValue(
        FieldKey key,
        FieldKey to,
        UnaryOperator<JsonNode> change,
        boolean masks,
        @Nullable FieldType type) implements Step {

    static final StepKind.Parameter TO = new StepKind.Parameter("to", "Put the result in", StepKind.Input.KEY, false);

    /** {@code change} gets the field's name, for error messages, and the value. */
    static MapValue parse(Spec spec, BiFunction<String, JsonNode, JsonNode> change) {
        FieldKey key = FieldKey.parse(spec.get(StepKind.Parameter.KEY.name()));
        String field = key.toString();
        return new MapValue(
                key,
                spec.get(TO.name()).optional().map(FieldKey::parse).orElse(key),
                value -> change.apply(field, value),
                false,
                null);
    }

    MapValue masking() {
        return new MapValue(key, to, change, true, FieldType.STRING);
    }

    MapValue giving(FieldType other) {
        return new MapValue(key, to, change, masks, other);
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        JsonNode value = key.read(record);
        if (!value.isNull()) {
            to.write(record, change.apply(value));
        }
    }

    @Override
    public List<FieldUse> uses() {
        List<FieldUse> uses = new ArrayList<>();
        uses.add(masks ? new FieldUse.Masks(key) : new FieldUse.Reads(key));
        uses.add(to.equals(key) ? new FieldUse.Changes(key) : new FieldUse.Sets(to));
        if (type != null) {
            uses.add(new FieldUse.Types(to, type));
        }
        return uses;
    }
}
