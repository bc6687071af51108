package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.expression.Expression;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Sets a field to the value of an expression. */
record Compute(FieldKey key, Expression expression) implements Step {
    static final StepKind KIND = new StepKind(
            "compute",
            "Compute a value",
            List.of(Parameter.KEY, new Parameter("expression", "Expression", Input.EXPRESSION, true)),
            spec -> new Compute(FieldKey.parse(spec.get("key")), Expression.parse(spec.get("expression"))));

    @Override
    public void apply(ObjectNode record, RecordContext context) {
        try {
            key.write(record, expression.evaluate(record, context));
        } catch (Expression.EvaluationException fault) {
            throw new ProblemException(Problem.of(
                            Problem.Type.INVALID_VALUE,
                            key + " could not be computed",
                            "Correct the fields that the expression reads, or the expression.")
                    .withField(key.toString())
                    .withDetail(String.valueOf(fault.getMessage())));
        }
    }

    @Override
    public List<FieldUse> uses() {
        return expression.readsAny()
                ? FieldUse.reading(expression.fields(), new FieldUse.ReadsAny(), new FieldUse.Sets(key))
                : FieldUse.reading(expression.fields(), new FieldUse.Sets(key));
    }
}
