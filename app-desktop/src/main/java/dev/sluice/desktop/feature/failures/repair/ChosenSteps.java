package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.suggest.Suggestion;
import dev.sluice.domain.repair.suggest.Suggestion.Risk;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps of ticked suggestions, and those written by hand. A suggestion is ticked while its steps are among them. */
record ChosenSteps(List<Suggestion> suggestions, ArrayNode steps) {
    static ChosenSteps safeOf(List<Suggestion> suggestions) {
        ArrayNode steps = Json.array();
        suggestions.stream()
                .filter(suggestion -> suggestion.risk() == Risk.SAFE)
                .forEach(suggestion -> suggestion.steps().forEach(steps::add));
        return new ChosenSteps(suggestions, steps);
    }

    boolean isTicked(Suggestion suggestion) {
        return place(suggestion) >= 0;
    }

    /** Ticking a suggestion unticks any other reading of the same values. */
    ChosenSteps ticking(Suggestion suggestion, boolean ticked) {
        ChosenSteps others = without(suggestion);
        if (!ticked) {
            return others;
        }
        for (Suggestion other : suggestions) {
            if (other.choice() != null && other.choice().equals(suggestion.choice())) {
                others = others.without(other);
            }
        }
        return new ChosenSteps(
                suggestions,
                others.steps.deepCopy().addAll(suggestion.steps().valueStream().toList()));
    }

    /** What the steps drop or guess, as sentences. Null if they are not known to do either. */
    @Nullable
    String caution() {
        List<JsonNode> unsafe = parameters(steps);
        unsafe.removeAll(parameters(safeOf(suggestions).steps));
        List<Suggestion> risky = suggestions.stream()
                .filter(suggestion -> !Collections.disjoint(unsafe, parameters(suggestion.steps())))
                .toList();
        String reasons = risky.stream()
                .map(suggestion -> " " + suggestion.caution())
                .distinct()
                .collect(Collectors.joining());
        risky.stream()
                .filter(suggestion -> suggestion.risk() == Risk.GUESSES)
                .forEach(guess -> unsafe.removeAll(parameters(guess.steps())));
        if (risky.stream().anyMatch(suggestion -> suggestion.risk() == Risk.DROPS)
                || unsafe.stream()
                        .anyMatch(step -> step.has("from") && step.path("to").isNull())) {
            return "This repair drops information." + reasons;
        }
        return risky.isEmpty() ? null : "This repair guesses." + reasons;
    }

    private ChosenSteps without(Suggestion suggestion) {
        ArrayNode rest = steps.deepCopy();
        int place = place(suggestion);
        for (int i = 0; place >= 0 && i < suggestion.steps().size(); i++) {
            rest.remove(place);
        }
        return new ChosenSteps(suggestions, rest);
    }

    private int place(Suggestion suggestion) {
        return Collections.indexOfSubList(parameters(steps), parameters(suggestion.steps()));
    }

    /** Steps are compared by their parameters, as the form writes their function's name in full. */
    private static List<JsonNode> parameters(JsonNode steps) {
        return steps.valueStream()
                .map(step -> step.path(Steps.PARAMETERS))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
