package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Fills a field that is missing, null or blank. */
record DefaultValue(FieldKey key, Operand value) implements Step {
    static final StepKind KIND = new StepKind(
            "default_value",
            "Fill an empty field",
            List.of(Parameter.KEY, new Parameter("value", "With", Input.VALUE, true)),
            spec -> new DefaultValue(FieldKey.parse(spec.get("key")), Operand.literal(spec.get("value"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        if (Values.isEmpty(key.read(record))) {
            key.write(record, value.read(record, context.metadata()).deepCopy());
        }
    }

    @Override
    public List<FieldUse> uses() {
        return List.of(new FieldUse.Fills(key));
    }
}
