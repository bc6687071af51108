package dev.sluice.domain.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.schema.FieldType;
import dev.sluice.domain.schema.Notation;
import dev.sluice.domain.spec.Spec;
import dev.sluice.domain.step.StepKind.Input;
import dev.sluice.domain.step.StepKind.Parameter;
import java.util.List;

/** Reads a value as one of the schema's types, by the schema's own rules. */
record Cast(Key key, FieldType type, Notation format) implements Step {
    static final StepKind KIND = new StepKind(
            "cast",
            "Convert to a type",
            List.of(
                    new Parameter("key", "Field", Input.KEY, true),
                    new Parameter("type", "Type", Input.TYPE, true),
                    new Parameter("format", "Written as", Input.TEXT, false)),
            Cast::parse);

    private static Cast parse(Spec spec) {
        FieldType type = FieldType.parse(spec.get("type"));
        return new Cast(Key.parse(spec.get("key")), type, type.parseFormat(spec.get("format")));
    }

    @Override
    public void apply(ObjectNode record, Metadata metadata) {
        if (key.isIn(record)) {
            key.write(record, type.convert(key.toString(), key.read(record), format));
        }
    }
}
