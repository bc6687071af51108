package dev.sluice.domain.repair.suggest;

import dev.sluice.domain.model.schema.DecimalMark;
import dev.sluice.domain.model.schema.FormatCode;
import dev.sluice.domain.model.schema.ValueFormat;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a field's numbers are written.
 *
 * @param usual the mark by which to read a number that either mark can read, such as 1,234
 * @param shown whether the schema or the values show that mark, and none shows the other
 * @param contradicted whether some value shows the other mark
 */
record DecimalMarks(DecimalMark usual, boolean shown, boolean contradicted) {
    static DecimalMarks of(FieldEvidence evidence) {
        Map<DecimalMark, Long> votes = new TreeMap<>();
        evidence.quantities(evidence.allTexts()).stream()
                .flatMap(quantity -> onlyMark(quantity.number()).stream())
                .forEach(mark -> votes.merge(mark, 1L, Long::sum));
        Stream.concat(
                        Stream.ofNullable(
                                evidence.field.format() instanceof ValueFormat.Numeric own ? own.mark() : null),
                        evidence.wrong().stream()
                                .map(value -> value.input.columnFormats().getOrDefault(evidence.field.name(), ""))
                                .distinct()
                                .map(code -> FormatCode.parse(code).established())
                                .distinct()
                                .flatMap(code -> Stream.of(DecimalMark.values())
                                        .filter(mark -> mark.code().equals(code))))
                .forEach(mark -> votes.merge(mark, (long) Integer.MAX_VALUE, Long::sum));
        boolean commaLikely = votes.isEmpty()
                && evidence.wrong().stream()
                        .anyMatch(value -> value.input.columnFormats().containsKey(DecimalMark.COMMA_LIKELY));
        return new DecimalMarks(
                votes.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .orElse(DecimalMark.POINT),
                votes.size() == 1,
                votes.size() > 1 || commaLikely);
    }

    /** The mark of a number that only one mark can read. */
    static Optional<DecimalMark> onlyMark(String number) {
        List<DecimalMark> marks = Stream.of(DecimalMark.values())
                .filter(mark -> mark.read(number) != null)
                .toList();
        return marks.size() == 1 ? Optional.of(marks.getFirst()) : Optional.empty();
    }

    DecimalMark of(String number) {
        return onlyMark(number).orElse(usual);
    }

    /** Null if the text is no number. */
    @Nullable
    BigDecimal read(String number) {
        return of(number).read(number);
    }

    /** With nothing for or against, 1.234 is the plain number that it is everywhere else. */
    boolean isUnclear(String number) {
        boolean separated = number.contains(",") || (number.contains(".") && contradicted);
        return separated && !shown && read(number) != null && onlyMark(number).isEmpty();
    }

    /** Null unless one of the numbers is unclear. */
    @Nullable
    String doubt(List<String> numbers) {
        return numbers.stream().anyMatch(this::isUnclear)
                ? "Nothing shows whether the mark before three digits is a decimal mark or stands between thousands."
                : null;
    }

    /** For each mark that the numbers need, the usual one first, a pattern for such numbers without their sign. */
    Map<DecimalMark, String> patterns(List<String> numbers) {
        Map<DecimalMark, String> patterns = new LinkedHashMap<>();
        Stream.concat(Stream.of(usual), numbers.stream().map(this::of))
                .distinct()
                .forEach(mark -> {
                    String decimal = mark == DecimalMark.POINT ? "\\." : ",";
                    String separators = (mark == DecimalMark.POINT ? "," : ".") + "' \u00A0\u202F";
                    boolean grouped = numbers.stream()
                            .anyMatch(number ->
                                    of(number) == mark && number.chars().anyMatch(c -> separators.indexOf(c) >= 0));
                    patterns.put(
                            mark,
                            grouped
                                    ? "(?:[1-9]\\d{0,2}(?:[" + separators + "]\\d{3})+|\\d+)(?:" + decimal + "\\d+)?"
                                    : "\\d*" + decimal + "?\\d+");
                });
        return patterns;
    }
}
