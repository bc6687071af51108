package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.repair.learn.piece.NumberPieces;
import dev.sluice.domain.repair.learn.piece.Pieces;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.piece.TermEnumerator;
import dev.sluice.domain.repair.learn.piece.TextPieces;
import dev.sluice.domain.repair.learn.piece.TimePieces;
import dev.sluice.domain.repair.learn.piece.TimeSource;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the programs without conditions that fit a set of a task's examples, and remembers them. */
final class ProgramSearch {
    private static final int MAX_WANTED_LENGTH = 500;
    private static final double KEEP = 0.5;
    private static final double CONSTANT = 1;

    private final FieldTask task;
    private final Map<List<Integer>, List<Explanation>> known = new LinkedHashMap<>();
    private @Nullable List<Term> terms;
    private List<TimeSource> times = List.of();

    ProgramSearch(FieldTask task) {
        this.task = task;
    }

    /** The best first, and empty if none fits. */
    List<Explanation> fitting(List<Integer> examples) {
        List<Explanation> found = known.get(examples);
        if (found == null) {
            boolean hopeless = known.entrySet().stream()
                    .anyMatch(entry -> entry.getValue().isEmpty()
                            && examples.containsAll(entry.getKey())
                            && entry.getKey().size() > 1);
            found = hopeless ? List.of() : search(examples);
            known.put(examples, found);
        }
        return found;
    }

    private List<Explanation> search(List<Integer> examples) {
        if (examples.stream().allMatch(task::isUnchanged)) {
            return List.of(Explanation.of(new Program.Keep(), examples.size(), KEEP));
        }
        List<JsonNode> wanted = examples.stream().map(task::wanted).toList();
        JsonNode first = wanted.getFirst();
        boolean same = wanted.stream().allMatch(value -> Values.equal(value, first));
        List<Explanation> constant =
                same ? List.of(Explanation.of(new Program.Constant(first), examples.size(), CONSTANT)) : List.of();
        if (wanted.stream().allMatch(JsonNode::isBoolean)) {
            return Stream.concat(casts(examples).stream(), constant.stream()).toList();
        }
        boolean numbers = wanted.stream().allMatch(JsonNode::isNumber);
        if ((!numbers && !wanted.stream().allMatch(JsonNode::isTextual))
                || (same && first.asText().isEmpty())
                || wanted.stream().anyMatch(value -> value.asText().length() > MAX_WANTED_LENGTH)
                || task.budget().isUsedUp()) {
            return constant;
        }
        if (terms == null) {
            terms = TermEnumerator.terms(task);
            times = TimeSource.findAll(task, terms);
        }
        var pieces = new Pieces(task, examples);
        TextPieces.offer(terms, pieces);
        NumberPieces.offer(terms, pieces);
        TimePieces.offer(times, pieces);
        FieldType type = numbers ? FieldType.DECIMAL : FieldType.STRING;
        return Stream.concat(
                        new ConcatenationSearch(task, pieces).search(type).stream(),
                        Intervals.explanations(task, examples, times, type).stream())
                .sorted(Explanation.CHEAPEST_FIRST)
                .toList();
    }

    /** The fields whose words for yes and no give the wanted values. */
    private List<Explanation> casts(List<Integer> examples) {
        return task.sources().stream()
                .filter(field -> examples.stream()
                        .allMatch(example -> readsAs(field.read(task.rows().get(example)), task.wanted(example))))
                .map(field -> new Program.Concatenation(
                        List.of("", ""), List.of(new Term(task, field, 0)), FieldType.BOOLEAN))
                .map(program -> Explanation.of(program, examples.size(), CONSTANT / 2))
                .toList();
    }

    private static boolean readsAs(JsonNode value, JsonNode wanted) {
        try {
            return FieldType.BOOLEAN.convert("", value, ValueFormat.PLAIN).equals(wanted);
        } catch (ProblemException notABoolean) {
            return false;
        }
    }
}
