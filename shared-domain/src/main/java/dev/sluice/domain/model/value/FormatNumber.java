package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a number by a pattern. A half is rounded away from zero. */
public record FormatNumber(Layout format) implements ValueOperation {
    private static final Pattern SYNTAX = Pattern.compile(
            "(\\+?)(?:#([,.' ])(?=[#0]{3}))?#{0,3}(0{0,30})(?:([.,])(0{0,30})(#{0,30}))?(?:([Ee])(\\+?)(0{1,3}))?");

    /** A pattern such as {@code #,##0.00}, {@code #.##0,0#}, {@code 000} or {@code 0.0E+00}. */
    public record Layout(
            @JsonValue String pattern,
            boolean plus,
            String group,
            int wholeDigits,
            String mark,
            int leastDecimals,
            int mostDecimals,
            String exponent,
            boolean exponentPlus,
            int exponentDigits) {
        public static Optional<Layout> parse(String pattern) {
            Matcher match = SYNTAX.matcher(pattern);
            if (!match.matches() || !(pattern.contains("0") || pattern.contains("#"))) {
                return Optional.empty();
            }
            List<String> parts = IntStream.rangeClosed(0, match.groupCount())
                    .mapToObj(group -> Objects.requireNonNullElse(match.group(group), ""))
                    .toList();
            // In #.### the point is a decimal mark, as no zero shows where the whole number ends.
            if (parts.get(2).equals(".")
                    && parts.get(3).isEmpty()
                    && parts.get(4).isEmpty()) {
                return Optional.of(new Layout(pattern, !parts.get(1).isEmpty(), "", 0, ".", 0, 3, "", false, 0));
            }
            return Optional.of(new Layout(
                    pattern,
                    !parts.get(1).isEmpty(),
                    parts.get(2),
                    parts.get(3).length(),
                    parts.get(4),
                    parts.get(5).length(),
                    parts.get(5).length() + parts.get(6).length(),
                    parts.get(7),
                    !parts.get(8).isEmpty(),
                    parts.get(9).length()));
        }

        public String write(BigDecimal number) {
            if (exponent.isEmpty()) {
                return digits(number);
            }
            BigDecimal rounded = number.round(new MathContext(mostDecimals + 1, RoundingMode.HALF_UP));
            int power = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
            return digits(rounded.movePointLeft(power))
                    + exponent
                    + sign(power, exponentPlus)
                    + padded(String.valueOf(Math.abs(power)), exponentDigits);
        }

        private String digits(BigDecimal number) {
            BigDecimal rounded =
                    number.setScale(mostDecimals, RoundingMode.HALF_UP).stripTrailingZeros();
            String plain = rounded.setScale(Math.max(leastDecimals, rounded.scale()), RoundingMode.UNNECESSARY)
                    .abs()
                    .toPlainString();
            int point = plain.indexOf('.');
            String whole = point < 0 ? plain : plain.substring(0, point);
            var text = new StringBuilder(padded(point > 0 && whole.equals("0") ? "" : whole, wholeDigits));
            for (int at = text.length() - 3; at > 0; at -= 3) {
                text.insert(at, group);
            }
            return sign(rounded.signum(), plus) + text + (point < 0 ? "" : mark + plain.substring(point + 1));
        }

        private static String sign(int number, boolean showsPlus) {
            return number < 0 ? "-" : showsPlus ? "+" : "";
        }

        private static String padded(String digits, int width) {
            return "0".repeat(Math.max(0, width - digits.length())) + digits;
        }
    }

    @Override
    public String step() {
        return "format_number";
    }

    @Override
    public @Nullable String change(String text) {
        BigDecimal number = NumberOperation.parse(text);
        return number == null ? null : format.write(number);
    }

    @Override
    public String complaint() {
        return "is not a plain number";
    }
}
