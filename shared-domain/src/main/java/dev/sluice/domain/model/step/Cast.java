package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Reads a value as one of the schema's types, by the schema's own rules. */
record Cast(FieldKey key, FieldType type, ValueFormat format) implements Step {
    static final StepKind KIND = new StepKind(
            "cast",
            "Convert to a type",
            List.of(
                    Parameter.KEY,
                    Parameter.choice("type", "Type", FieldType.class, true),
                    new Parameter("format", "Written as", Input.TEXT, false)),
            Cast::parse);

    private static Cast parse(Spec spec) {
        FieldType type = FieldType.parse(spec.get("type"));
        return new Cast(FieldKey.parse(spec.get("key")), type, type.parseFormat(spec.get("format")));
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        if (key.isIn(record)) {
            key.write(record, type.convert(key.toString(), key.read(record), format));
            context.setType(key, type);
        }
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(List.of(key), new FieldUse.Changes(key), new FieldUse.Types(key, type));
    }
}
