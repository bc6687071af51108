package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.repair.learn.task.Budget;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the terms that take or clean a part of a field, cheapest first. Of terms that agree in every row, one is kept. */
public final class TermEnumerator {
    private static final int MAX_DEPTH = 3;
    private static final long MAX_WORK = 120_000;

    /** How much later a term is extended if it holds nothing that is wanted. */
    private static final double UNPROMISING = 1.5;

    private record Waiting(Term term, double priority, int number) {}

    private final FieldTask task;
    private final Selectors selectors;
    private final List<String> wanted;
    private final Map<List<@Nullable String>, Term> byValues = new LinkedHashMap<>();
    private final PriorityQueue<Waiting> queue =
            new PriorityQueue<>(Comparator.comparingDouble(Waiting::priority).thenComparingInt(Waiting::number));
    private int queued;

    private TermEnumerator(FieldTask task) {
        this.task = task;
        selectors = new Selectors(task);
        wanted = task.examples().stream()
                .map(task::wantedText)
                .map(Shapes::lower)
                .toList();
    }

    public static List<Term> terms(FieldTask task) {
        return new TermEnumerator(task).enumerate();
    }

    private List<Term> enumerate() {
        Budget budget = task.budget();
        long end = budget.spent() + Math.min(MAX_WORK, budget.left() / 3);
        List<Term> twins = new ArrayList<>();
        for (FieldKey source : task.sources()) {
            var term = new Term(
                    task,
                    source,
                    source.equals(task.key())
                            ? 0
                            : (task.sources().contains(task.key()) ? 0.7 : 0.2)
                                    + 0.01 * task.sources().indexOf(source));
            if (!add(term)) {
                twins.add(term);
            }
        }
        while (!queue.isEmpty() && budget.spent() < end) {
            Term parent = queue.remove().term();
            if (parent.equals(byValues.get(parent.values()))) {
                selectors.of(parent).forEach((operation, cost) -> {
                    if (budget.spent() < end) {
                        add(parent.then(operation, cost));
                    }
                });
            }
        }
        return Stream.concat(byValues.values().stream(), twins.stream())
                .sorted(Term.CHEAPEST_FIRST)
                .toList();
    }

    private boolean add(Term term) {
        if (term.depth() > 0
                && IntStream.range(0, task.exampleCount())
                        .allMatch(example -> term.text(example).isEmpty())) {
            return false;
        }
        Term known = byValues.get(term.values());
        if (known != null && known.cost() <= term.cost()) {
            return false;
        }
        byValues.put(term.values(), term);
        if (term.depth() < MAX_DEPTH) {
            queue.add(new Waiting(term, term.cost() + UNPROMISING * (1 - promise(term)), queued++));
        }
        return true;
    }

    /** From 0 to 1: how far the term's values hold the wanted ones, or their starts or ends. */
    private double promise(Term term) {
        double sum = 0;
        for (int example = 0; example < task.exampleCount(); example++) {
            String value = Shapes.lower(term.text(example));
            String whole = wanted.get(example);
            int part = Math.min(3, whole.length());
            boolean start = value.contains(whole.substring(0, part));
            sum += value.contains(whole)
                    ? 1
                    : start || value.contains(whole.substring(whole.length() - part)) ? 0.6 : 0;
        }
        return sum / task.exampleCount();
    }
}
