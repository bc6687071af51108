package dev.sluice.domain.repair.save;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds to each step of a repair the condition that one of the fields that it mends would otherwise fail. Steps that work on
 * one field, also by way of others, share their condition. Steps that were made for a failure after the schema, and
 * those that mask a value, are left as they are.
 */
public final class RepairLimiter {
    private final Pipeline pipeline;
    private final List<EngineInput> failed;
    private final List<DryRun> today;

    /** A repair as it is saved, and the fields to which its steps are limited. */
    public record Limited(ArrayNode steps, List<String> fields) {}

    /** {@code failed} are recent failed records, which show what a repair was made for. */
    public RepairLimiter(Pipeline pipeline, List<EngineInput> failed) {
        this.pipeline = pipeline;
        this.failed = failed;
        this.today = failed.stream().map(input -> DryRun.of(pipeline, input)).toList();
    }

    /** The name under which these steps are saved. */
    public static String nameOf(JsonNode repair) {
        return "r-" + Digests.sha256(Json.text(repair)).substring(0, 8);
    }

    /** {@code steps} are those of {@code repair}, parsed. */
    public Limited limit(JsonNode repair, List<Step> steps) {
        ArrayNode limited = repair.deepCopy();
        Set<String> fields = new LinkedHashSet<>();
        for (Set<Integer> group : groups(steps)) {
            List<String> keys = keysOf(group.stream().map(steps::get).toList());
            if (!keys.isEmpty()) {
                group.forEach(step -> addCondition((ObjectNode) limited.get(step), keys, nameOf(repair)));
                fields.addAll(keys);
            }
        }
        return new Limited(limited, List.copyOf(fields));
    }

    private static void addCondition(ObjectNode step, List<String> keys, String name) {
        ObjectNode needed = Json.object();
        for (String key : keys) {
            (keys.size() == 1 ? needed : needed.withArrayProperty("or").addObject())
                    .putObject("check")
                    .put("key", key)
                    .put("operator", Operator.NEEDS_REPAIR.code())
                    .put("value", name);
        }
        ObjectNode parameters = step.withObjectProperty(Steps.PARAMETERS);
        JsonNode own = parameters.get(Steps.WHEN);
        if (own == null || own.isEmpty()) {
            parameters.set(Steps.WHEN, needed);
        } else {
            parameters.putObject(Steps.WHEN).putArray("and").add(needed).add(own);
        }
    }

    /** The steps' positions. Two steps are in one group if one uses a field that the other writes. */
    private static List<Set<Integer>> groups(List<Step> steps) {
        List<Set<FieldKey>> written = steps.stream().map(RepairLimiter::written).toList();
        List<Set<FieldKey>> used = steps.stream().map(RepairLimiter::used).toList();
        List<Set<Integer>> groups = new ArrayList<>();
        for (int i = 0; i < steps.size(); i++) {
            int step = i;
            List<Set<Integer>> related = groups.stream()
                    .filter(group -> group.stream()
                            .anyMatch(other -> overlap(written.get(step), used.get(other))
                                    || overlap(written.get(other), used.get(step))))
                    .toList();
            Set<Integer> joined = new TreeSet<>(Set.of(step));
            related.forEach(joined::addAll);
            groups.removeAll(related);
            groups.add(joined);
        }
        return groups;
    }

    /** The fields whose failure these steps are for. Empty if they cannot be limited so. */
    private List<String> keysOf(List<Step> group) {
        if (group.stream().flatMap(step -> step.uses().stream()).anyMatch(FieldUse.Masks.class::isInstance)) {
            return List.of();
        }
        Set<FieldKey> written =
                group.stream().flatMap(step -> written(step).stream()).collect(Collectors.toSet());
        Set<String> keys = pipeline.schema().fields().stream()
                .filter(field -> canFail(field) && overlap(written, Set.of(field.key())))
                .map(Field::name)
                .collect(Collectors.toCollection(TreeSet::new));
        Set<String> mended = new TreeSet<>();
        boolean changesValid = false;
        for (int i = 0; i < failed.size(); i++) {
            DryRun before = today.get(i);
            DryRun after = RepairTrial.run(pipeline, failed.get(i), group);
            if (before.typedRecord().isEmpty()) {
                Set<String> stillWrong = wrongFields(after);
                // A record that stops in a step has not shown its other wrong fields.
                if (after.failures().stream().noneMatch(RepairLimiter::isInStep)) {
                    wrongFields(before).stream()
                            .filter(key -> !stillWrong.contains(key))
                            .forEach(mended::add);
                }
            } else if (before.verdict() == Verdict.FAILED && after.verdict() != Verdict.FAILED) {
                return List.of();
            } else {
                changesValid |=
                        after.typedRecord().isPresent() && !after.typedRecord().equals(before.typedRecord());
            }
        }
        keys.addAll(mended);
        return mended.isEmpty() && changesValid ? List.of() : List.copyOf(keys);
    }

    private static boolean isInStep(Outcome.Failed failure) {
        return failure.stage() == Stage.REPAIR || failure.stage() == Stage.PREPARE;
    }

    private static Set<String> wrongFields(DryRun run) {
        return run.failures().stream()
                .filter(failure -> failure.route().isEmpty())
                .flatMap(failure -> failure.problem().each().stream())
                .flatMap(problem -> Stream.ofNullable(problem.field()))
                .collect(Collectors.toSet());
    }

    private static boolean canFail(Field field) {
        return field.type() != FieldType.STRING
                || field.required()
                || field.pattern() != null
                || field.min() != null
                || field.max() != null
                || !field.oneOf().isEmpty();
    }

    private static boolean overlap(Set<FieldKey> some, Set<FieldKey> others) {
        return some.stream()
                .anyMatch(key -> others.stream().anyMatch(other -> key.startsWith(other) || other.startsWith(key)));
    }

    private static Set<FieldKey> written(Step step) {
        return step.uses().stream()
                .flatMap(use -> switch (use) {
                    case FieldUse.Changes(FieldKey key) -> Stream.of(key);
                    case FieldUse.Removes(FieldKey key) -> Stream.of(key);
                    case FieldUse.Types types -> Stream.of(types.key());
                    case FieldUse.Moves moves -> Stream.of(moves.from(), moves.to());
                    default -> use.addedKey().stream();
                })
                .collect(Collectors.toSet());
    }

    private static Set<FieldKey> used(Step step) {
        Set<FieldKey> keys = new HashSet<>(written(step));
        for (FieldUse use : step.uses()) {
            if (use instanceof FieldUse.Reads(FieldKey key)) {
                keys.add(key);
            }
        }
        return keys;
    }
}
