package dev.sluice.domain.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.record.Operand;
import dev.sluice.domain.step.StepKind.Input;
import dev.sluice.domain.step.StepKind.Parameter;
import java.util.List;
import java.util.Optional;

record AddKey(Key key, Operand value) implements Step {
    static final StepKind KIND = new StepKind(
            "add_key",
            "Set a field",
            List.of(new Parameter("key", "Field", Input.KEY, true), new Parameter("value", "To", Input.VALUE, true)),
            spec -> new AddKey(Key.parse(spec.get("key")), Operand.literal(spec.get("value"))));

    @Override
    public void apply(ObjectNode record, Metadata metadata) {
        key.write(record, value.read(record, metadata).deepCopy());
    }

    @Override
    public Optional<Key> supplies() {
        return Optional.of(key);
    }
}
