package dev.sluice.domain.repair.learn.piece;

import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A number as a wanted value shows it.
 *
 * @param formats the patterns of {@code format_number} that could have written it
 */
record WrittenNumber(BigDecimal value, List<String> formats) {
    private static final int MAX_NUMBERS = 6;
    private static final List<Pattern> LAYOUTS = List.of(layout("\\.", ",' "), layout(",", ".' "), layout("\\.", "_"));

    private static Pattern layout(String mark, String groups) {
        return Pattern.compile(
                "(?<![\\d])(?<sign>(?<![\\p{L}\\d])[-+])?(?<whole>[1-9]\\d{0,2}(?:(?<group>[%2$s])\\d{3})+(?!\\d)|\\d+|(?<![\\p{L}\\d])(?=\\.\\d))(?:(?<mark>%1$s)(?<decimals>\\d+))?(?:(?<e>[eE])(?<power>[-+]?\\d{1,2})(?!\\d))?"
                        .formatted(mark, groups));
    }

    /** The numbers in the text, by each way to read its points and commas. The usual way comes first. */
    static List<WrittenNumber> findAll(String text) {
        return LAYOUTS.stream()
                .flatMap(layout -> layout.matcher(text).results().limit(MAX_NUMBERS))
                .filter(match -> match.group().length() <= 30)
                .map(WrittenNumber::read)
                .distinct()
                .toList();
    }

    /** The value of the last digit. */
    double unit() {
        return value.ulp().doubleValue();
    }

    /** Whether rounding the other number in some direction could have given this one. */
    boolean isNear(double other) {
        double own = value.doubleValue();
        return Math.abs(other - own) < Math.max(unit(), Math.abs(own) * (value.scale() > 0 ? 1e-12 : 1e-5));
    }

    private static WrittenNumber read(MatchResult match) {
        UnaryOperator<String> part = name -> Objects.requireNonNullElse(match.group(name), "");
        String whole = part.apply("whole");
        String decimals = part.apply("decimals");
        String power = part.apply("power");
        String group = part.apply("group");
        var value = new BigDecimal(
                part.apply("sign") + "0" + whole.replaceAll("\\D", "") + "." + decimals + part.apply("e") + power);
        String start = (part.apply("sign").equals("+") ? "+" : "")
                + (!group.isEmpty()
                        ? "#" + group + "##0"
                        : whole.isEmpty() ? "#" : "0".repeat(whole.startsWith("0") ? whole.length() : 1));
        String end = power.isEmpty()
                ? ""
                : part.apply("e") + (power.startsWith("+") ? "+" : "") + (power.matches("[-+]?0\\d") ? "00" : "0");
        String mark = part.apply("mark");
        int count = decimals.length();
        return new WrittenNumber(
                value,
                Stream.of(
                                "0".repeat(count),
                                "#".repeat(count),
                                count > 1 ? "0" + "#".repeat(count - 1) : "0".repeat(count))
                        .distinct()
                        .map(digits -> start + mark + digits + end)
                        .toList());
    }
}
