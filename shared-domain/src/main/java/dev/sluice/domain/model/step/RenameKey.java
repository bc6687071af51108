package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Moves a value, over any that is there already. A record without the key is left alone. */
record RenameKey(FieldKey key, FieldKey to) implements Step {
    static final StepKind KIND = new StepKind(
            "rename_key",
            "Rename a field",
            List.of(Parameter.KEY, new Parameter("to", "New name", Input.KEY, true)),
            spec -> new RenameKey(FieldKey.parse(spec.get("key")), FieldKey.parse(spec.get("to"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        if (key.isIn(record)) {
            // The write can fail after the removal, so both happen on a copy.
            ObjectNode moved = record.deepCopy();
            JsonNode value = key.read(moved);
            key.remove(moved);
            to.write(moved, value);
            record.removeAll().setAll(moved);
            context.setType(to, context.typeOf(key));
        }
    }

    @Override
    public List<FieldUse> uses() {
        return List.of(new FieldUse.Moves(key, to, true));
    }
}
