package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

record RemoveKey(FieldKey key) implements Step {
    static final StepKind KIND = new StepKind(
            "remove_key",
            "Remove a field",
            List.of(Parameter.KEY),
            spec -> new RemoveKey(FieldKey.parse(spec.get("key"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        key.remove(record);
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(List.of(key), new FieldUse.Removes(key));
    }
}
