package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.repair.learn.task.Budget;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Fields;
import dev.sluice.domain.repair.learn.task.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns steps from examples. The same lines always give the same proposal. The search is bounded by counted work, and only
 * running its steps takes time in proportion to the lines. Any thread may call it.
 */
public final class Learner {
    /** The examples may change this many fields. */
    public static final int MAX_FIELDS = 100;

    private static final long WORK = 2_000_000;
    private static final long MOST_WORK_OF_A_FIELD = 1_000_000;
    private static final int LINES_STUDIED = 1000;
    private static final int FIRST_EXAMPLES = 6;
    private static final int MOST_EXAMPLES = 12;

    private final List<Line> examples;
    private final List<Line> studied;

    private Learner(List<Line> lines) {
        examples = lines.stream().filter(Line::isExample).toList();
        List<Line> others = lines.stream().filter(line -> !line.isExample()).toList();
        int stride = 1 + others.size() / LINES_STUDIED;
        studied = Stream.concat(
                        examples.stream().limit(LINES_STUDIED),
                        IntStream.range(0, others.size())
                                .filter(index -> index % stride == 0)
                                .mapToObj(others::get))
                .toList();
    }

    public static Proposal learn(List<Line> lines) {
        return new Learner(lines).propose(lines);
    }

    private Proposal propose(List<Line> lines) {
        List<FieldKey> changed = Fields.changedBy(examples);
        if (changed.size() > MAX_FIELDS || changed.isEmpty()) {
            return nothing(lines, changed);
        }
        Map<FieldKey, FieldKey> renames = renames(changed);
        List<FieldKey> open = changed.stream()
                .filter(key -> !renames.containsKey(key) && !renames.containsValue(key))
                .toList();
        Map<FieldKey, List<Explanation>> fitting = new LinkedHashMap<>();
        long left = WORK;
        for (FieldKey key : open) {
            var budget = new Budget(Math.min(MOST_WORK_OF_A_FIELD, left / (open.size() - fitting.size())));
            fitting.put(key, explain(key, budget));
            left -= budget.spent();
        }
        List<FieldKey> unexplained = open.stream()
                .filter(key -> fitting.getOrDefault(key, List.of()).isEmpty())
                .toList();
        if (!unexplained.isEmpty()) {
            return nothing(lines, unexplained);
        }
        Map<FieldKey, Explanation> chosen = new LinkedHashMap<>();
        fitting.forEach((key, explanations) -> chosen.put(key, explanations.getFirst()));
        ArrayNode steps = StepWriter.write(chosen, renames, examples);
        var runner = new StepRunner(steps);
        if (!examples.stream()
                .allMatch(example ->
                        Values.equal(runner.run(example.before()), Objects.requireNonNull(example.after())))) {
            return nothing(lines, changed);
        }
        List<JsonNode> results =
                lines.stream().map(line -> runner.run(line.before())).toList();
        return new Proposal(steps, results, new DoubtFinder(lines, fitting).unsure(results), List.of());
    }

    /**
     * Searches with a few examples, and checks the result on all by running its steps. An example that it gets wrong joins
     * the few, and the search starts again.
     */
    private List<Explanation> explain(FieldKey key, Budget budget) {
        List<Line> few = firstExamples(key);
        while (few.size() <= MOST_EXAMPLES) {
            List<Explanation> found = BranchSearch.explanations(new FieldTask(key, few, studied, budget));
            Optional<Line> missed = found.isEmpty() ? Optional.empty() : firstMissed(key, found.getFirst());
            if (missed.isEmpty() || few.contains(missed.get()) || budget.isUsedUp()) {
                return found.stream()
                        .filter(explanation -> firstMissed(key, explanation).isEmpty())
                        .toList();
            }
            few.add(missed.get());
        }
        return List.of();
    }

    /** Distinct examples, those that change the field first. An empty value that stays needs no explaining, as a rule. */
    private List<Line> firstExamples(FieldKey key) {
        Predicate<Line> stays = line -> Values.equal(Fields.value(key, line.before()), Fields.value(key, line.after()));
        return examples.stream()
                .filter(line ->
                        !(stays.test(line) && key.isIn(line.before()) && Values.isEmpty(key.read(line.before()))))
                .sorted(Comparator.comparing(stays::test))
                .distinct()
                .limit(FIRST_EXAMPLES)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private Optional<Line> firstMissed(FieldKey key, Explanation explanation) {
        try {
            var runner = new StepRunner(StepWriter.write(Map.of(key, explanation), Map.of(), examples));
            return examples.stream()
                    .filter(example -> {
                        JsonNode result = runner.run(example.before());
                        return result.isNull()
                                || !Values.equal(Fields.value(key, result), Fields.value(key, example.after()));
                    })
                    .findFirst();
        } catch (InvalidSpecException pastAStepsLimits) {
            return Optional.of(examples.getFirst());
        }
    }

    /** For each new field that has, in every example, the value of one that is removed: that one. */
    private Map<FieldKey, FieldKey> renames(List<FieldKey> changed) {
        Map<FieldKey, FieldKey> renames = new LinkedHashMap<>();
        List<FieldKey> removed = changed.stream()
                .filter(key -> examples.stream()
                        .allMatch(example -> Fields.value(key, example.after()).isMissingNode()))
                .toList();
        for (FieldKey key : changed) {
            removed.stream()
                    .filter(old -> !renames.containsValue(old) && !removed.contains(key))
                    .filter(old -> examples.stream()
                            .allMatch(example -> Values.equal(
                                    Fields.value(old, example.before()), Fields.value(key, example.after()))))
                    .findFirst()
                    .ifPresent(old -> renames.put(key, old));
        }
        return renames;
    }

    private static Proposal nothing(List<Line> lines, List<FieldKey> unexplained) {
        return new Proposal(
                Json.array(),
                lines.stream().<JsonNode>map(Line::before).toList(),
                IntStream.range(0, lines.size())
                        .filter(index -> !lines.get(index).isExample())
                        .mapToObj(index -> new Proposal.Unsure(index, Proposal.Reason.NOTHING_LEARNED))
                        .toList(),
                unexplained);
    }
}
