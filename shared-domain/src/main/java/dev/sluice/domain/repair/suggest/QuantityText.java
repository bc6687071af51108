package dev.sluice.domain.repair.suggest;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * A text with one number in it.
 *
 * @param before what stands before the number, without its sign
 * @param number the digits with their separators
 */
record QuantityText(String before, boolean negative, String number, String after) {
    private static final java.util.regex.Pattern PARTS = java.util.regex.Pattern.compile(
            "\\h*([-+]?)(\\D*?)\\h*([-+]?)(\\d(?:[\\d.,'\\h]*\\d)?|(?<![\\p{L}.])\\.\\d+)\\h*(\\D*?)\\h*");

    static Optional<QuantityText> of(String text) {
        var parts = PARTS.matcher(text.strip());
        return parts.matches()
                ? Optional.of(new QuantityText(
                        parts.group(2), (parts.group(1) + parts.group(3)).equals("-"), parts.group(4), parts.group(5)))
                : Optional.empty();
    }

    static List<String> numbers(List<QuantityText> quantities) {
        return quantities.stream().map(QuantityText::number).toList();
    }

    static List<Double> values(List<QuantityText> quantities, DecimalMarks marks) {
        return quantities.stream()
                .flatMap(quantity ->
                        Optional.ofNullable(marks.read(quantity.number)).map(BigDecimal::doubleValue).stream())
                .toList();
    }
}
