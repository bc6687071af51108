package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import dev.sluice.domain.model.value.Spans;
import dev.sluice.domain.model.value.TextParts;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Splits a text into fields. The last field takes all that is left, and those with no part are null. */
record SplitInto(FieldKey key, @Nullable String separator, List<FieldKey> into) implements Step {
    static final StepKind KIND = new StepKind(
            "split",
            "Split text",
            List.of(
                    Parameter.KEY,
                    new Parameter("separator", "Split at", Input.TEXT, false),
                    new Parameter("part", "Take part number", Input.NUMBER, false),
                    new Parameter("through", "Through part number", Input.NUMBER, false),
                    MapValue.TO,
                    new Parameter("into", "Or put the parts in", Input.KEYS, false)),
            SplitInto::parse);

    private static Step parse(Spec spec) {
        String separator = ValueSteps.text(spec, "separator");
        List<FieldKey> into =
                spec.get("into").items().stream().map(FieldKey::parse).toList();
        if (into.isEmpty()) {
            if (!spec.get("part").isPresent()) {
                spec.get("part")
                        .refuse("Say which part to take, such as 1 or -1 for the last, or name fields to split into.");
            }
            Integer through =
                    spec.get("through").optional().map(ValueSteps::position).orElse(null);
            return ValueSteps.step(
                    spec, new TextParts.Split(separator, ValueSteps.position(spec.get("part")), through));
        }
        Stream.of("part", "through", "to")
                .map(spec::get)
                .filter(Spec::isPresent)
                .forEach(other -> other.refuse("Split into fields or take a part, and not both."));
        return new SplitInto(FieldKey.parse(spec.get("key")), separator, into);
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        JsonNode value = key.read(record);
        if (value.isNull()) {
            return;
        }
        Spans parts = Spans.split(Values.plainText(value), separator);
        ObjectNode changed = record.deepCopy();
        for (int part = 1; part <= into.size(); part++) {
            String text = parts.range(part, part == into.size() ? -1 : part);
            into.get(part - 1).write(changed, text == null ? NullNode.getInstance() : TextNode.valueOf(text));
        }
        record.removeAll().setAll(changed);
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(
                List.of(key),
                into.stream()
                        .map(field -> field.equals(key) ? new FieldUse.Changes(key) : new FieldUse.Sets(field))
                        .toArray(FieldUse[]::new));
    }
}
