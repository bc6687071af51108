package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.spec.Spec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every kind of step, and how pipelines and repairs write them. */
public final class Steps {
    public static final String FUNCTION = "transformation_fn";
    public static final String PARAMETERS = "transformation_params";

    /** The parameter that every step takes: a filter, outside which the step does nothing. */
    public static final String WHEN = "when";

    public static final List<StepKind> KINDS = Stream.of(
                    List.of(
                            ReplaceValue.KIND,
                            DefaultValue.KIND,
                            Trim.KIND,
                            Cast.KIND,
                            RenameKey.KIND,
                            AddKey.KIND,
                            RemoveKey.KIND,
                            KeepKeys.KIND,
                            ParseJson.KIND,
                            SplitInto.KIND,
                            Join.KIND,
                            KeySteps.LOOKUP,
                            KeySteps.KEEP_FIRST),
                    ValueSteps.KINDS,
                    List.of(
                            Extract.KIND,
                            TimeSteps.PARSE,
                            TimeSteps.FORMAT,
                            MaskingSteps.MASK,
                            MaskingSteps.HASH,
                            Compute.KIND,
                            Fail.KIND))
            .flatMap(List::stream)
            .toList();

    /** The kinds that a node can run. The others are for {@code prepare} alone. */
    public static final List<StepKind> NODE_KINDS =
            KINDS.stream().filter(kind -> !kind.equals(KeySteps.KEEP_FIRST)).toList();

    private Steps() {}

    /** Reads a repair: a JSON array of steps. Throws an {@code InvalidSpecException}. */
    public static List<Step> parseRepair(JsonNode steps) {
        return Spec.read(steps, "A repair", Steps::parseList);
    }

    public static List<Step> parseList(Spec list) {
        return list.items().stream()
                .map(item -> parse(item.object(FUNCTION, PARAMETERS)))
                .toList();
    }

    /** Reads the function and the parameters of an object that may hold other things too. */
    public static Step parse(Spec spec) {
        String function = spec.get(FUNCTION).text();
        Optional<StepKind> known =
                KINDS.stream().filter(kind -> kind.isCalled(function)).findFirst();
        if (known.isEmpty()) {
            spec.get(FUNCTION)
                    .choice("function", KINDS.stream().map(StepKind::function).toList());
            return new Trim(null); // The flaw has been noted, so this step never runs.
        }
        Spec parameters = spec.get(PARAMETERS);
        StepKind kind = known.get().as(parameters.node());
        if (parameters.isPresent() || kind.parameters().stream().anyMatch(StepKind.Parameter::required)) {
            parameters.object(Stream.concat(kind.parameters().stream().map(StepKind.Parameter::name), Stream.of(WHEN))
                    .toList());
        }
        Step step = kind.reader().apply(parameters);
        return parameters.get(WHEN).isPresent() ? new Conditional(Condition.parse(parameters.get(WHEN)), step) : step;
    }

    private record Conditional(Condition condition, Step step) implements Step {
        @Override
        public void apply(ObjectNode record, RecordContext context) {
            if (condition.test(record, context)) {
                step.apply(record, context);
            }
        }

        @Override
        public Stream<Step> parts() {
            return step.parts();
        }

        @Override
        public List<FieldUse> uses() {
            return Stream.concat(
                            FieldUse.reading(condition.fields()).stream(),
                            step.uses().stream().flatMap(use -> use.underCondition().stream()))
                    .toList();
        }
    }
}
