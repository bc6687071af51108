package dev.sluice.domain.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.step.StepKind.Input;
import dev.sluice.domain.step.StepKind.Parameter;
import java.util.List;

record RemoveKey(Key key) implements Step {
    static final StepKind KIND = new StepKind(
            "remove_key",
            "Remove a field",
            List.of(new Parameter("key", "Field", Input.KEY, true)),
            spec -> new RemoveKey(Key.parse(spec.get("key"))));

    @Override
    public void apply(ObjectNode record, Metadata metadata) {
        key.remove(record);
    }
}
