package dev.sluice.domain.repair.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads percentages among plain numbers. The valid values decide whether 5% is 5 or 0.05. */
final class Percentages {
    private Percentages() {}

    static boolean isPercentage(QuantityText quantity) {
        return quantity.before().isEmpty() && quantity.after().equals("%");
    }

    static List<Candidate> propose(FieldEvidence evidence, List<WrongValue> open) {
        List<QuantityText> found = evidence.type().isNumber() ? percentages(evidence, open) : List.of();
        if (found.isEmpty()) {
            return List.of();
        }
        DecimalMarks marks = evidence.marks();
        List<String> numbers = QuantityText.numbers(found);
        List<Double> sizes = QuantityText.values(percentages(evidence, evidence.wrong()), marks);
        Candidate asNumber = reading(evidence, marks, numbers, "number", "Remove the percent sign, so that 5% is 5");
        Candidate asFraction =
                reading(evidence, marks, numbers, "fraction", "Read percentages as fractions, so that 5% is 0.05");
        Optional<ValidRange> range = ValidRange.of(evidence);
        if (range.filter(valid -> decides(valid, sizes, 1, 0.01)).isPresent()) {
            return List.of(asNumber);
        }
        if (range.filter(valid -> decides(valid, sizes, 0.01, 1)).isPresent()) {
            return List.of(asFraction);
        }
        boolean fractionFirst = range.filter(valid -> valid.suits(sizes, 0.01) && !valid.suits(sizes, 1))
                .isPresent();
        return (fractionFirst ? Stream.of(asFraction, asNumber) : Stream.of(asNumber, asFraction))
                .map(reading -> reading.guessing("The valid values do not show which scale is meant.")
                        .oneOf("percent"))
                .toList();
    }

    /** Whether the values suit one scale and not the other, and not even one of them speaks for the other. */
    private static boolean decides(ValidRange valid, List<Double> sizes, double factor, double other) {
        return valid.suits(sizes, factor)
                && !valid.suits(sizes, other)
                && sizes.stream().noneMatch(size -> valid.holds(size * other) && !valid.isNear(size * factor));
    }

    private static Candidate reading(
            FieldEvidence evidence, DecimalMarks marks, List<String> numbers, String scale, String title) {
        List<ObjectNode> steps = marks.patterns(numbers).entrySet().stream()
                .map(mark -> StepJson.stepFor(
                        StepJson.whole("[-+]?" + mark.getValue() + "[\\s\\pZ]*%"),
                        "cast",
                        evidence.key(),
                        "type",
                        "decimal",
                        "format",
                        mark.getKey().code() + "; percent=" + scale))
                .toList();
        return Candidate.safe(title, steps).guessing(marks.doubt(numbers));
    }

    private static List<QuantityText> percentages(FieldEvidence evidence, List<WrongValue> values) {
        return evidence.quantities(WrongValue.texts(values)).stream()
                .filter(Percentages::isPercentage)
                .toList();
    }
}
