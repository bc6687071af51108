package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Patterns;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.util.List;

/** Takes the first match of a pattern, or its first group if it has one. */
final class Extract {
    static final StepKind KIND = new StepKind(
            "extract",
            "Extract by pattern",
            List.of(Parameter.KEY, new Parameter("pattern", "Pattern", Input.TEXT, true), MapValue.TO),
            Extract::parse);

    private Extract() {}

    private static Step parse(Spec spec) {
        Pattern pattern = Patterns.parse(spec.get("pattern"));
        return MapValue.parse(spec, (field, value) -> {
            Matcher match = pattern.matcher(Values.text(value));
            if (!match.find()) {
                throw new ProblemException(Problem.ofValue(
                        Problem.Type.INVALID_VALUE,
                        field,
                        value,
                        "holds nothing that matches " + pattern.pattern(),
                        "Correct the value, or give the step a condition that leaves such records out."));
            }
            String found = match.group(Math.min(1, match.groupCount()));
            return found == null ? NullNode.getInstance() : TextNode.valueOf(found);
        });
    }
}
