package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Fields;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the cheapest explanations of a task: one program, a few under conditions, or a map of repeated values. */
final class BranchSearch {
    private static final double BRANCH = 2.5;
    private static final double LONE_EXAMPLE = 1;
    private static final double MAX_LONE_PROGRAM = 16;
    private static final double MISFIT = 3;
    private static final double MALFORMED = 6;
    private static final double COINCIDENCE = 5;
    private static final int MAX_BRANCHES = 4;
    private static final int MAX_SPLITS = 24;
    private static final int CHECKS_OF_A_SPLIT = 8;
    private static final int MAX_KEPT = 8;

    /** A program that is cheaper than this is good enough not to look for conditions. */
    private static final double CHEAPEST_BRANCHING = 6;

    private final FieldTask task;
    private final ProgramSearch programs;

    /** For each check, the rows that pass it, as bits. */
    private final Map<Check, Long> passing = new LinkedHashMap<>();

    private final Map<List<Object>, List<Explanation>> known = new HashMap<>();
    private final Set<Long> wantedKinds = new HashSet<>();
    private final Set<String> wantedShapes = new HashSet<>();

    private BranchSearch(FieldTask task) {
        this.task = task;
        programs = new ProgramSearch(task);
        task.examples().forEach(example -> wantedShapes.add(Shapes.of(task.wantedText(example))));
        task.examples().forEach(example -> wantedKinds.add(Shapes.characterKinds(task.wantedText(example))));
    }

    /** The best first, and empty if nothing but memorising explains the examples. */
    static List<Explanation> explanations(FieldTask task) {
        var search = new BranchSearch(task);
        List<Explanation> found = new ArrayList<>(search.plain());
        found.addAll(ValueMaps.explanations(task));
        found.addAll(Formulas.explanations(task));
        if (task.exampleCount() > 1
                && found.stream().noneMatch(explanation -> explanation.cost() < CHEAPEST_BRANCHING)) {
            for (Check check : CheckFinder.checks(task)) {
                task.budget().spend(10L * task.rows().size());
                search.passing.put(
                        check,
                        IntStream.range(0, task.rows().size())
                                .filter(row -> check.passes(task.rows().get(row)))
                                .mapToLong(row -> 1L << row)
                                .sum());
            }
            // Fewer branches come first, as the budget may run out. More must be worth their cost.
            for (int most = 2; most <= Math.min(MAX_BRANCHES, task.exampleCount()); most++) {
                double toBeat =
                        found.stream().mapToDouble(Explanation::cost).min().orElse(Double.MAX_VALUE);
                if (toBeat > (most - 1) * CHEAPEST_BRANCHING) {
                    search.branched(task.examples(), most).stream()
                            .filter(explanation -> !memorises(explanation))
                            .forEach(found::add);
                }
            }
        }
        return found.stream()
                .distinct()
                .sorted(Explanation.CHEAPEST_FIRST)
                .limit(MAX_KEPT)
                .toList();
    }

    /** One correction is no reason to give every record the same value. If that is the simplest, no program is a rule. */
    private List<Explanation> plain() {
        List<Explanation> fitting = programs.fitting(task.examples()).stream()
                .map(program -> new Explanation(
                        program.branches(),
                        program.cost()
                                + MALFORMED * malformed(program)
                                + (overwritesUnchanged(program) ? COINCIDENCE : 0)))
                .sorted(Explanation.CHEAPEST_FIRST)
                .toList();
        boolean overwrites = task.exampleCount() == 1
                && task.key().isIn(task.rows().getFirst())
                && !task.wanted(0).isMissingNode();
        return overwrites
                ? fitting.stream()
                        .takeWhile(explanation ->
                                !isConstant(explanation.branches().getFirst()))
                        .toList()
                : fitting;
    }

    /** If an example keeps its value and the program makes that from other fields, it probably does so by chance. */
    private boolean overwritesUnchanged(Explanation program) {
        return !program.fields().contains(task.key())
                && task.examples().stream().anyMatch(task::isUnchanged);
    }

    private List<Explanation> branched(List<Integer> examples, int most) {
        List<Explanation> found = known.get(List.of(examples, most));
        if (found != null) {
            return found;
        }
        List<Explanation> all =
                new ArrayList<>(examples.size() == task.exampleCount() ? List.of() : branchPrograms(examples));
        if (most > 1) {
            splits(examples).forEach((chosen, checks) -> {
                List<Integer> others = examples.stream()
                        .filter(example -> !chosen.contains(example))
                        .toList();
                addBranches(chosen, others, checks, false, most, all);
                if (most > 2) {
                    addBranches(others, chosen, checks, true, most, all);
                }
            });
        }
        found = all.stream().sorted(Explanation.CHEAPEST_FIRST).limit(MAX_KEPT).toList();
        known.put(List.of(examples, most), found);
        return found;
    }

    private void addBranches(
            List<Integer> chosen,
            List<Integer> others,
            List<Check> checks,
            boolean negate,
            int most,
            List<Explanation> all) {
        List<Explanation> heads = branchPrograms(chosen);
        List<Explanation> tails = heads.isEmpty() ? List.of() : branched(others, most - 1);
        for (int rank = 0; rank < checks.size() && !tails.isEmpty(); rank++) {
            Check check = negate ? negated(checks.get(rank)) : checks.get(rank);
            heads.stream().limit(rank == 0 ? 3 : 1).forEach(head -> all.add(combined(check, head, tails.getFirst())));
            tails.stream()
                    .skip(1)
                    .limit(rank == 0 ? 2 : 0)
                    .forEach(tail -> all.add(combined(check, heads.getFirst(), tail)));
        }
    }

    private Check negated(Check check) {
        task.budget().spend(50);
        return check.negated();
    }

    private List<Explanation> branchPrograms(List<Integer> examples) {
        return programs.fitting(examples).stream()
                .filter(program -> examples.size() > 1 || program.cost() <= MAX_LONE_PROGRAM)
                .map(program -> new Explanation(
                        program.branches(),
                        program.cost()
                                + (examples.size() == 1 && !task.isUnchanged(examples.getFirst()) ? LONE_EXAMPLE : 0)))
                .toList();
    }

    /** The ways in which the checks part the examples, each with its cheapest checks that differ on the sample. */
    private Map<List<Integer>, List<Check>> splits(List<Integer> examples) {
        Map<List<Integer>, List<Check>> splits = new LinkedHashMap<>();
        Set<Long> seen = new HashSet<>();
        task.budget().spend(passing.size());
        passing.forEach((check, rows) -> {
            List<Integer> chosen = examples.stream()
                    .filter(example -> (rows & (1L << example)) != 0)
                    .toList();
            boolean parts = !chosen.isEmpty() && chosen.size() < examples.size();
            if (parts
                    && !task.budget().isUsedUp()
                    && seen.add(rows)
                    && (splits.size() < MAX_SPLITS || splits.containsKey(chosen))) {
                List<Check> checks = splits.computeIfAbsent(chosen, _ -> new ArrayList<>());
                if (checks.size() < CHECKS_OF_A_SPLIT) {
                    checks.add(check);
                }
            }
        });
        return splits;
    }

    private Explanation combined(Check check, Explanation head, Explanation tail) {
        Explanation.Branch first = head.branches().getFirst();
        List<Explanation.Branch> branches = new ArrayList<>(tail.branches());
        branches.addFirst(new Explanation.Branch(check, first.program(), first.support()));
        var joined = new Explanation(branches, head.cost() + tail.cost() + BRANCH + check.cost());
        boolean complete =
                branches.stream().mapToInt(Explanation.Branch::support).sum() == task.exampleCount();
        return complete
                ? new Explanation(branches, joined.cost() + MISFIT * misfit(joined) + MALFORMED * malformed(joined))
                : joined;
    }

    /** The share of the sample on which the explanation fails, or gives values unlike the wanted ones. */
    private double misfit(Explanation explanation) {
        return average(
                explanation,
                value -> value == null
                        ? 1
                        : wantedShapes.contains(Shapes.of(value))
                                ? 0
                                : wantedKinds.contains(Shapes.characterKinds(value)) ? 0.2 : 0.5);
    }

    /** If numbers are wanted, the share of the sample that gets something like 1.2.3. */
    private double malformed(Explanation explanation) {
        boolean numbers =
                task.examples().stream().allMatch(example -> NumberOperation.parse(task.wantedText(example)) != null);
        return numbers
                ? average(
                        explanation,
                        value -> value != null && !value.isEmpty() && NumberOperation.parse(value) == null ? 1 : 0)
                : 0;
    }

    private double average(Explanation explanation, ToDoubleFunction<@Nullable String> score) {
        task.budget().spend(10L * task.rows().size());
        return IntStream.range(task.exampleCount(), task.rows().size())
                .mapToDouble(row -> {
                    ObjectNode record = task.rows().get(row);
                    Program program = explanation.branchFor(record).program();
                    return score.applyAsDouble(program.run(Fields.value(task.key(), record), term -> term.value(row)));
                })
                .average()
                .orElse(0);
    }

    /** Constants that one example each shows are those examples over again, unless there is just one exception. */
    private static boolean memorises(Explanation explanation) {
        return explanation.branches().stream()
                        .filter(branch -> isConstant(branch) && branch.support() == 1)
                        .count()
                > 1;
    }

    private static boolean isConstant(Explanation.Branch branch) {
        return branch.program() instanceof Program.Constant;
    }
}
