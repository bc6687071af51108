package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

record AddKey(FieldKey key, Operand value) implements Step {
    static final StepKind KIND = new StepKind(
            "add_key",
            "Set a field",
            List.of(Parameter.KEY, new Parameter("value", "To", Input.VALUE, true)),
            spec -> new AddKey(FieldKey.parse(spec.get("key")), Operand.literal(spec.get("value"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        key.write(record, value.read(record, context.metadata()).deepCopy());
    }

    @Override
    public List<FieldUse> uses() {
        return value.equals(new Operand.Meta("receivedAt"))
                ? List.of(new FieldUse.Sets(key), new FieldUse.Types(key, FieldType.TIMESTAMP))
                : List.of(new FieldUse.Sets(key));
    }
}
