package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.ArrayList;
import java.util.List;

/** Drops every field but these. */
record KeepKeys(List<FieldKey> keys) implements Step {
    static final StepKind KIND = new StepKind(
            "keep_keys",
            "Keep only some fields",
            List.of(new Parameter("keys", "Fields", Input.KEYS, true)),
            KeepKeys::parse);

    private static KeepKeys parse(Spec spec) {
        List<FieldKey> keys = new ArrayList<>();
        for (Spec item : spec.get("keys").items()) {
            keys.add(FieldKey.parse(item));
            if (keys.getLast().parts().stream().anyMatch(FieldKey.Part.Index.class::isInstance)) {
                item.refuse("A list is kept whole. Name the list, and not one of its items.");
            }
        }
        if (keys.isEmpty()) {
            spec.get("keys").refuse("Name at least one field to keep.");
        }
        return new KeepKeys(List.copyOf(keys));
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        ObjectNode kept = Json.object();
        keys.stream().filter(key -> key.isIn(record)).forEach(key -> key.write(kept, key.read(record)));
        record.removeAll().setAll(kept);
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(keys, new FieldUse.Keeps(keys));
    }
}
