package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Replaces a whole value, never a part of one. */
record ReplaceValue(FieldKey key, JsonNode from, Operand to) implements Step {
    static final StepKind KIND = new StepKind(
            "replace_value",
            "Replace a value",
            List.of(
                    Parameter.KEY,
                    new Parameter("from", "Replace", Input.VALUE, true),
                    new Parameter("to", "With", Input.VALUE, true)),
            spec -> new ReplaceValue(
                    FieldKey.parse(spec.get("key")), spec.get("from").value(), Operand.literal(spec.get("to"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        if (key.isIn(record) && matches(key.read(record))) {
            key.write(record, to.read(record, context.metadata()).deepCopy());
        }
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(List.of(key), new FieldUse.Changes(key));
    }

    /** Before the schema has typed it, a file's -1 is still the text "-1": one step serves files and events. */
    private boolean matches(JsonNode value) {
        return Values.equal(value, from)
                || (value.isValueNode()
                        && from.isValueNode()
                        && !value.isNull()
                        && !from.isNull()
                        && value.asText().equals(from.asText()));
    }
}
