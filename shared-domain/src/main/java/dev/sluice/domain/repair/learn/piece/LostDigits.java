package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.value.FormatNumber;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.TakeNumber;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the terms that drop a part of a number, though no example drops any. That {@code 12.0 oz.} is 12 should not teach
 * to cut or round {@code 8.4 oz.}.
 */
final class LostDigits {
    private static final List<TakeNumber> READERS = List.of(new TakeNumber("."), new TakeNumber(","));

    private final FieldTask task;
    private final List<Integer> examples;
    /** For each row, the one number in the field's text, as either decimal mark reads it. */
    private final Map<FieldKey, List<List<BigDecimal>>> readings = new HashMap<>();

    LostDigits(FieldTask task, List<Integer> examples) {
        this.task = task;
        this.examples = examples;
    }

    /** A row of the sample counts only if it has a weight. */
    boolean areLostBy(Term term, double[] weights) {
        if (!examples.stream().allMatch(example -> keepsNumber(term, example))
                || (givesFraction(term) && isCalculated(term))) {
            return false;
        }
        boolean cutsAtMark = !isCalculated(term)
                && !givesFraction(term)
                && examples.stream()
                        .anyMatch(example -> numbers(term, example).stream().allMatch(number -> number.scale() > 0));
        return cutsAtMark
                || IntStream.range(task.exampleCount(), weights.length)
                        .filter(row -> weights[row] > 0 && !numbers(term, row).isEmpty())
                        .anyMatch(row -> NumberOperation.parse(term.text(row)) != null && !keepsNumber(term, row));
    }

    private static boolean isCalculated(Term term) {
        return term.operations().stream()
                .anyMatch(operation -> operation instanceof FormatNumber || operation.givesNumber());
    }

    /** An example such as 5.00 does show how to round. */
    private boolean givesFraction(Term term) {
        return examples.stream().anyMatch(example -> term.text(example).contains("."));
    }

    private boolean keepsNumber(Term term, int row) {
        BigDecimal value = NumberOperation.parse(term.text(row));
        return value != null && numbers(term, row).stream().anyMatch(number -> number.compareTo(value) == 0);
    }

    private List<BigDecimal> numbers(Term term, int row) {
        return readings.computeIfAbsent(
                        term.field(),
                        field -> task.rows().stream()
                                .map(record -> FieldTask.text(field, record))
                                .map(text -> READERS.stream()
                                        .flatMap(reader -> Stream.ofNullable(reader.change(text)))
                                        .map(NumberOperation::parse)
                                        .filter(Objects::nonNull)
                                        .toList())
                                .toList())
                .get(row);
    }
}
