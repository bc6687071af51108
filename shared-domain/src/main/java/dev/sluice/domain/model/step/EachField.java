package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One step, run on each of several fields. */
record EachField(List<Step> steps) implements Step {
    static Step parse(Spec spec, Function<Spec, Step> reader) {
        Spec keys = spec.get(StepKind.Parameter.KEYS.name());
        if (keys.items().isEmpty()) {
            keys.refuse("Name at least one field.");
        }
        return new EachField(keys.items().stream()
                .map(FieldKey::parse)
                .distinct()
                .filter(key -> !key.equals(FieldKey.named("")))
                .map(key -> reader.apply(spec.with(StepKind.Parameter.KEY.name(), TextNode.valueOf(key.toString()))))
                .toList());
    }

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        // A later field can fail after an earlier one has changed, so all change on a copy.
        ObjectNode changed = record.deepCopy();
        steps.forEach(step -> step.apply(changed, context));
        record.removeAll().setAll(changed);
    }

    @Override
    public Stream<Step> parts() {
        return steps.stream();
    }

    @Override
    public List<FieldUse> uses() {
        return steps.stream().flatMap(step -> step.uses().stream()).toList();
    }
}
