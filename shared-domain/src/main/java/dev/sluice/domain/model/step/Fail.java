package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Template;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Fails the record with a custom message. The unfilled template is the cause, so these failures group. */
record Fail(Template message) implements Step {
    private static final int MAX_LENGTH = 1000;

    static final StepKind KIND = new StepKind(
            "fail",
            "Fail the record",
            List.of(new Parameter("message", "Message", Input.TEXT, true)),
            spec -> new Fail(Template.parse(spec.get("message"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        Optional<FieldKey> field = message.fields().stream().findFirst();
        throw new ProblemException(new Problem(
                Problem.Type.REFUSED_BY_RULE,
                message.text(),
                Values.truncate(message.render(record, context.metadata(), UnaryOperator.identity()), MAX_LENGTH),
                "A rule of the pipeline refused the record. Correct it, or ask the pipeline's admin.",
                field.map(FieldKey::toString).orElse(null),
                field.map(key -> Values.abbreviate(key.read(record))).orElse(null),
                null));
    }

    @Override
    public List<FieldUse> uses() {
        return FieldUse.reading(message.fields());
    }
}
