package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.PartKind;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.ValueOperation;
import dev.sluice.domain.repair.learn.Proposal.Reason;
import dev.sluice.domain.repair.learn.Proposal.Unsure;
import dev.sluice.domain.repair.learn.task.FieldTask;
import dev.sluice.domain.repair.learn.task.Line;
import dev.sluice.domain.repair.learn.task.Shapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the lines whose results a person should check, and orders them so that the next correction teaches most. */
final class DoubtFinder {
    /** Explanations whose costs differ by no more than this are equally good. */
    private static final double EQUALLY_GOOD = 0.45;

    private static final double EQUALLY_GOOD_AFTER_ONE_EXAMPLE = 0.6;
    /** Conditions that cost more than this often fit the examples by chance. */
    private static final double INTRICATE = 15;

    private static final int MAX_WORDS = 50;

    /** Lines with the same doubt would teach the same. */
    private record Doubt(Reason reason, String pattern) {}

    private final List<Line> lines;
    private final Map<FieldKey, List<Explanation>> explanations;
    private final Map<FieldKey, Set<String>> commonWords = new HashMap<>();
    private final Map<FieldKey, Set<String>> shownKinds = new HashMap<>();
    private final Map<FieldKey, Set<Long>> shownResults = new HashMap<>();

    /** {@code explanations} has, for each changed field, the chosen one and then the others that fit. */
    DoubtFinder(List<Line> lines, Map<FieldKey, List<Explanation>> explanations) {
        this.lines = lines;
        this.explanations = explanations;
        explanations.forEach((key, fitting) -> shownKinds.put(
                key,
                lines.stream()
                        .filter(Line::isExample)
                        .map(line -> kind(key, fitting.getFirst(), line.before()))
                        .collect(Collectors.toSet())));
        explanations
                .keySet()
                .forEach(key -> shownResults.put(
                        key,
                        lines.stream()
                                .map(Line::after)
                                .filter(Objects::nonNull)
                                .map(after -> characterKinds(key, after))
                                .collect(Collectors.toSet())));
    }

    /** One line of each doubt in turn, so that the first few differ: the weightiest doubts first, and then the commonest. */
    List<Unsure> unsure(List<JsonNode> results) {
        Map<Doubt, List<Integer>> byDoubt = new LinkedHashMap<>();
        for (int index = 0; index < lines.size(); index++) {
            Doubt doubt =
                    lines.get(index).isExample() ? null : doubt(lines.get(index).before(), results.get(index));
            if (doubt != null) {
                byDoubt.computeIfAbsent(doubt, _ -> new ArrayList<>()).add(index);
            }
        }
        List<List<Unsure>> turns = new ArrayList<>();
        byDoubt.entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<Doubt, List<Integer>> group) ->
                                group.getKey().reason())
                        .thenComparingInt(group -> -group.getValue().size()))
                .forEach(group -> {
                    for (int turn = 0; turn < group.getValue().size(); turn++) {
                        if (turn == turns.size()) {
                            turns.add(new ArrayList<>());
                        }
                        turns.get(turn)
                                .add(new Unsure(
                                        group.getValue().get(turn),
                                        group.getKey().reason()));
                    }
                });
        return turns.stream().flatMap(List::stream).toList();
    }

    private @Nullable Doubt doubt(ObjectNode record, JsonNode result) {
        var kinds = new StringBuilder();
        var dissent = new StringBuilder();
        boolean unlike = false;
        for (Map.Entry<FieldKey, List<Explanation>> field : explanations.entrySet()) {
            Explanation chosen = field.getValue().getFirst();
            String kind = kind(field.getKey(), chosen, record);
            kinds.append(kind);
            unlike |= !Objects.requireNonNull(shownKinds.get(field.getKey())).contains(kind)
                    || !Objects.requireNonNull(shownResults.get(field.getKey()))
                            .contains(characterKinds(field.getKey(), result))
                    || isGuess(chosen, chosen.branchFor(record))
                    || isIntricate(chosen, chosen.branchFor(record));
            double margin = chosen.branchFor(record).support() > 1 ? EQUALLY_GOOD : EQUALLY_GOOD_AFTER_ONE_EXAMPLE;

            String value = chosen.evaluate(field.getKey(), record);

            for (int rank = 1; rank < field.getValue().size(); rank++) {
                Explanation other = field.getValue().get(rank);
                String otherValue =
                        other.cost() <= chosen.cost() + margin ? other.evaluate(field.getKey(), record) : null;

                if (otherValue != null && !otherValue.equals(value)) {
                    dissent.append(field.getKey()).append(rank);
                }
            }
        }
        if (result.isNull()) {
            return new Doubt(Reason.STEPS_FAIL, kinds.toString());
        }
        if (!dissent.isEmpty()) {
            return new Doubt(Reason.EXPLANATIONS_DISAGREE, dissent.toString());
        }
        return unlike ? new Doubt(Reason.UNLIKE_EXAMPLES, kinds.toString()) : null;
    }

    /** One example does not show that a value or a digit is the same in other records, nor what a factor is. */
    private static boolean isGuess(Explanation explanation, Explanation.Branch branch) {
        return branch.support() == 1
                && switch (branch.program()) {
                    case Program.Constant(JsonNode value) ->
                        !value.isMissingNode()
                                && (branch.check() == null || !branch.check().isOfOneValue());
                    case Program.Concatenation program ->
                        explanation.branches().size() > 2
                                || String.join("", program.literals()).chars().anyMatch(Character::isDigit)
                                || program.terms().stream()
                                        .flatMap(term -> term.operations().stream())
                                        .anyMatch(DoubtFinder::isFitted);
                    default -> false;
                };
    }

    /** A map's branches set constants, and are as sure as their examples. */
    private static boolean isIntricate(Explanation explanation, Explanation.Branch branch) {
        return explanation.branches().size() > 1
                && explanation.cost() > INTRICATE
                && branch.support() < 3
                && !(branch.program() instanceof Program.Constant);
    }

    /** A number may gain a fraction or a sign and still be of the examples' kind. */
    private static long characterKinds(FieldKey key, JsonNode record) {
        return Shapes.characterKinds(key.read(record).isNumber() ? "0" : FieldTask.text(key, record));
    }

    private static boolean isFitted(ValueOperation operation) {
        return operation instanceof Arithmetic.Scale scale
                && Stream.of(scale.times(), scale.dividedBy(), scale.plus())
                        .anyMatch(number ->
                                number != null && number.stripTrailingZeros().precision() > 1);
    }

    /** The record's branch, and the shapes and common words of the fields that are read, so that 5 lb is unlike 5 kg. */
    private String kind(FieldKey key, Explanation explanation, ObjectNode record) {
        Explanation.Branch branch = explanation.branchFor(record);
        var kind = new StringBuilder().append(explanation.branches().indexOf(branch));
        String result = Shapes.lower(Objects.requireNonNullElse(explanation.evaluate(key, record), ""));
        boolean readsTime = branch.program() instanceof Program.Concatenation program
                && program.terms().stream()
                        .flatMap(term -> term.operations().stream())
                        .anyMatch(RewriteTime.class::isInstance);
        for (FieldKey field : explanation.fields()) {
            String text = FieldTask.text(field, record);
            kind.append('\n').append(branch.support() == 0 ? text : Shapes.characterKinds(Shapes.lower(text)));
            List<String> words = words(text);
            boolean quantity = words.size() <= 2 && text.chars().anyMatch(Character::isDigit);
            words.stream()
                    .filter(word -> !readsTime
                            && !result.contains(word)
                            && (quantity || commonWords(field).contains(word)))
                    .forEach(word -> kind.append(' ').append(word));
        }
        return kind.toString();
    }

    private Set<String> commonWords(FieldKey field) {
        return commonWords.computeIfAbsent(field, _ -> {
            Map<String, Integer> counts = new HashMap<>();
            lines.forEach(line ->
                    words(FieldTask.text(field, line.before())).forEach(word -> counts.merge(word, 1, Integer::sum)));
            counts.values().removeIf(count -> count < 3 || count * 2 < lines.size());
            return counts.keySet();
        });
    }

    private static List<String> words(String text) {
        return PartKind.LETTERS.find(Shapes.lower(text)).texts().stream()
                .distinct()
                .limit(MAX_WORDS)
                .toList();
    }
}
