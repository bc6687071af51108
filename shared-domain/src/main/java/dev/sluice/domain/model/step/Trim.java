package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import dev.sluice.domain.model.value.Spaces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes white space, no-break spaces included, from both ends of all text under a key, or in the whole record. */
record Trim(@Nullable FieldKey key) implements Step {
    static final StepKind KIND = new StepKind(
            "trim",
            "Trim spaces",
            List.of(new Parameter("key", "Field", Input.KEY, false)),
            spec -> new Trim(spec.get("key").optional().map(FieldKey::parse).orElse(null)));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        if (key == null) {
            trim(record);
        } else if (key.isIn(record)) {
            key.write(record, trim(key.read(record)));
        }
    }

    @Override
    public List<FieldUse> uses() {
        return key == null ? List.of() : List.of(new FieldUse.Reads(key));
    }

    private static JsonNode trim(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(trim(field.getValue())));
        } else if (value instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, trim(array.get(i)));
            }
        }
        return value.isTextual() ? TextNode.valueOf(Spaces.strip(value.textValue())) : value;
    }
}
