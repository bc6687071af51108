package dev.sluice.domain.model.pipeline;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.TableHeader;
import dev.sluice.domain.model.condition.Condition;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.step.FieldUse;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives the operator {@code needs_repair} its answers. A saved repair is the steps of {@code prepare} that name it in that
 * operator. Whether a record needs it is decided once, at its first step, so that it runs whole or not at all.
 */
public final class RepairDecisions {
    private RepairDecisions() {}

    /** The same steps, of which the first of each repair also makes the decision. */
    public static List<Step> addTo(List<Step> prepare) {
        Map<String, Integer> starts = new LinkedHashMap<>();
        Map<String, Set<FieldKey>> keys = new HashMap<>();
        for (int i = 0; i < prepare.size(); i++) {
            for (Condition.NeedsRepair check :
                    Condition.repairChecks(prepare.get(i).condition()).toList()) {
                starts.putIfAbsent(check.repair(), i);
                keys.computeIfAbsent(check.repair(), _ -> new HashSet<>()).add(check.key());
            }
        }
        List<Step> deciding = new ArrayList<>(prepare);
        // In a trial, later repairs decide without trials of each other, which would double the work with each repair.
        List<Step> inTrials = new ArrayList<>(prepare);
        for (String repair : List.copyOf(starts.keySet()).reversed()) {
            int start = Objects.requireNonNull(starts.get(repair));
            Set<FieldKey> fields = Objects.requireNonNull(keys.get(repair));
            List<Step> withLaterRepairs = List.copyOf(inTrials.subList(start, prepare.size()));
            List<Step> withoutRepairs = withoutRepairs(prepare.subList(start, prepare.size()));
            deciding.set(
                    start,
                    new Deciding(deciding.get(start), repair, fields, List.of(withoutRepairs, withLaterRepairs)));
            inTrials.set(start, new Deciding(inTrials.get(start), repair, fields, List.of(withoutRepairs)));
        }
        return List.copyOf(deciding);
    }

    static List<Step> withoutRepairs(List<Step> steps) {
        return steps.stream()
                .filter(step ->
                        Condition.repairChecks(step.condition()).findAny().isEmpty())
                .toList();
    }

    /** A field needs the repair if it fails after each of the {@code trials}. */
    private record Deciding(Step step, String repair, Set<FieldKey> keys, List<List<Step>> trials) implements Step {
        @Override
        public void apply(ObjectNode record, RecordContext context) {
            Set<FieldKey> failing = keys;
            for (List<Step> trial : trials) {
                failing = failing.isEmpty() ? failing : failingAfter(trial, failing, record, context.copy());
            }
            if (!failing.isEmpty()) {
                context.setNeedsRepair(repair, failing);
            }
            step.apply(record, context);
        }

        @Override
        public List<FieldUse> uses() {
            return step.uses();
        }

        @Override
        public Stream<Step> parts() {
            return step.parts();
        }

        @Override
        public Condition condition() {
            return step.condition();
        }
    }

    private static Set<FieldKey> failingAfter(
            List<Step> steps, Set<FieldKey> keys, ObjectNode record, RecordContext context) {
        ObjectNode tried = steps.isEmpty() ? record : TableHeader.copy(record);
        Set<String> failedInSteps = new HashSet<>();
        for (Step step : steps) {
            try {
                step.apply(tried, context);
            } catch (ProblemException e) {
                Optional.ofNullable(e.problem().field()).ifPresent(failedInSteps::add);
            }
        }
        return keys.stream()
                .filter(key -> context.schemaRefuses(key, tried) || failedInSteps.contains(key.toString()))
                .collect(Collectors.toSet());
    }
}
