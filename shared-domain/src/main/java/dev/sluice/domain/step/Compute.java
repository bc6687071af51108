package dev.sluice.domain.step;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.expression.Expression;
import dev.sluice.domain.record.Key;
import dev.sluice.domain.record.Metadata;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.step.StepKind.Input;
import dev.sluice.domain.step.StepKind.Parameter;
import java.util.List;
import java.util.Optional;

/** Sets a field to the value of an expression. */
record Compute(Key key, Expression expression) implements Step {
    static final StepKind KIND = new StepKind(
            "compute",
            "Compute a value",
            List.of(
                    new Parameter("key", "Field", Input.KEY, true),
                    new Parameter("expression", "Expression", Input.TEXT, true)),
            spec -> new Compute(Key.parse(spec.get("key")), Expression.parse(spec.get("expression"))));

    @Override
    public void apply(ObjectNode record, Metadata metadata) {
        try {
            key.write(record, expression.evaluate(record, metadata));
        } catch (Expression.Fault fault) {
            throw new ProblemException(Problem.of(
                            Problem.Type.INVALID_VALUE,
                            key + " could not be computed",
                            "Correct the fields that the expression reads, or the expression.")
                    .in(key.toString())
                    .detailed(String.valueOf(fault.getMessage())));
        }
    }

    @Override
    public Optional<Key> supplies() {
        return Optional.of(key);
    }
}
