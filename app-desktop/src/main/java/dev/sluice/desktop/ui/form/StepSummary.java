package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Summarises steps in one line, for places that have no room for their forms. */
public final class StepSummary {
    private StepSummary() {}

    /** Replace a value (field close, replace "n/a", with no value), then Trim spaces */
    public static String of(JsonNode steps) {
        return steps.valueStream().map(StepSummary::step).collect(Collectors.joining(", then "));
    }

    private static String step(JsonNode step) {
        JsonNode given = step.path(Steps.PARAMETERS);
        return StepForm.kindOf(step)
                .map(kind -> {
                    List<String> parts = new ArrayList<>();
                    kind.as(given).parameters().stream()
                            .filter(parameter -> given.has(parameter.name()))
                            .forEach(parameter -> parts.add(parameter.label().toLowerCase(Locale.ROOT) + " "
                                    + value(parameter, given.get(parameter.name()))));
                    if (!given.path(Steps.WHEN).isEmpty()) {
                        parts.add("on a condition");
                    }
                    return kind.label() + (parts.isEmpty() ? "" : " (" + String.join(", ", parts) + ")");
                })
                .orElse(step.path(Steps.FUNCTION).asText());
    }

    private static String value(StepKind.Parameter parameter, JsonNode value) {
        if (value.isNull()) {
            return "no value";
        }
        if (parameter.input() == StepKind.Input.KEYS) {
            return value.valueStream().map(JsonNode::asText).collect(Collectors.joining(" and "));
        }
        // Spaces and punctuation would be lost in the sentence without their quotes.
        return parameter.input() != StepKind.Input.VALUE
                        && value.isTextual()
                        && value.textValue().equals(value.textValue().strip())
                        && value.textValue().chars().anyMatch(Character::isLetterOrDigit)
                ? value.textValue()
                : Values.abbreviate(value);
    }
}
