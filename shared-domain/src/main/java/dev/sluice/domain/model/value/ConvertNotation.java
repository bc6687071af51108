package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.sluice.domain.json.LowerCaseCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a whole number, or a duration, in another notation. A duration as a decimal counts seconds. */
public record ConvertNotation(Notation from, Notation into) implements ValueOperation {
    private static final List<String> NUMERALS =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");
    private static final List<Integer> NUMERAL_VALUES = List.of(1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);
    private static final BigDecimal SIXTY = BigDecimal.valueOf(60);
    private static final Pattern CLOCK = Pattern.compile("\\d+(:[0-5]?\\d){1,2}(\\.\\d+)?");
    private static final Pattern WORDS = Pattern.compile(
            "(?i)(?=.*\\d)P?(?:([\\d.]+) ?d(?:ays?)?[, ]*)?T?(?:([\\d.]+) ?h(?:(?:ou)?rs?)?[, ]*)?(?:([\\d.]+) ?m(?:in(?:ute)?s?)?[, ]*)?(?:([\\d.]+) ?s(?:ec(?:ond)?s?)?)?");

    public enum Notation implements LowerCaseCode {
        DECIMAL("decimal", 10),
        HEXADECIMAL("hexadecimal", 16),
        OCTAL("octal", 8),
        BINARY("binary", 2),
        ROMAN("roman", 0),
        ORDINAL("ordinal", 0),
        HOURS_MINUTES_SECONDS("h:mm:ss", 0),
        HOURS_MINUTES("h:mm", 0),
        MINUTES_SECONDS("m:ss", 0),
        DURATION_WORDS("1h 30m", 0);

        private final String code;
        private final int radix;

        Notation(String code, int radix) {
            this.code = code;
            this.radix = radix;
        }

        @JsonValue
        @Override
        public String code() {
            return code;
        }

        public boolean isDuration() {
            return radix == 0 && this != ROMAN && this != ORDINAL;
        }
    }

    @Override
    public String step() {
        return "convert_notation";
    }

    @Override
    public @Nullable String change(String text) {
        BigDecimal number = text.length() > NumberOperation.MAX_DIGITS ? null : read(Spaces.strip(text));
        return number == null ? null : write(number);
    }

    @Override
    public String complaint() {
        return "cannot be converted from " + from.code() + " into " + into.code();
    }

    @Override
    public boolean givesNumber() {
        return into == Notation.DECIMAL;
    }

    private @Nullable BigDecimal read(String text) {
        return switch (from) {
            case DECIMAL -> NumberOperation.parse(text);
            case HEXADECIMAL, OCTAL, BINARY ->
                !text.isEmpty() && text.chars().allMatch(c -> Character.digit(c, from.radix) >= 0)
                        ? new BigDecimal(new BigInteger(text, from.radix))
                        : null;
            case ROMAN -> readRoman(text.toUpperCase(Locale.ROOT));
            case ORDINAL ->
                text.matches("(?i)\\d+(st|nd|rd|th)") ? new BigDecimal(text.substring(0, text.length() - 2)) : null;
            case HOURS_MINUTES_SECONDS -> readClock(text, 3);
            case MINUTES_SECONDS -> readClock(text, 2);
            case HOURS_MINUTES -> readClock(text + ":00", 3);
            case DURATION_WORDS -> readWords(text);
        };
    }

    private @Nullable String write(BigDecimal number) {
        if (into == Notation.DECIMAL) {
            return NumberOperation.plain(number);
        }
        if (number.signum() < 0
                || (!into.isDuration() && number.stripTrailingZeros().scale() > 0)) {
            return null;
        }
        BigInteger whole = number.setScale(0, RoundingMode.HALF_UP).toBigInteger();
        if (into.radix > 0) {
            return whole.toString(into.radix).toUpperCase(Locale.ROOT);
        }
        if (whole.bitLength() >= Long.SIZE) {
            return null;
        }
        long count = whole.longValue();
        return switch (into) {
            case HOURS_MINUTES_SECONDS -> count / 3600 + sixtieths(count / 60) + sixtieths(count);
            case HOURS_MINUTES -> count / 3600 + sixtieths(count / 60);
            case MINUTES_SECONDS -> count / 60 + sixtieths(count);
            case DURATION_WORDS ->
                count / 3600 + "h " + count / 60 % 60 + "m" + (count % 60 == 0 ? "" : " " + count % 60 + "s");
            case ORDINAL -> ordinal(count);
            default -> count == 0 || count >= 4000 ? null : roman(count);
        };
    }

    static String ordinal(long count) {
        return count
                + (count / 10 % 10 == 1 || count % 10 > 3
                        ? "th"
                        : List.of("th", "st", "nd", "rd").get((int) (count % 10)));
    }

    private static String sixtieths(long count) {
        return (count % 60 < 10 ? ":0" : ":") + count % 60;
    }

    private static @Nullable BigDecimal readClock(String text, int parts) {
        Spans spans = Spans.split(text, ":");
        return spans.count() == parts && CLOCK.matcher(text).matches()
                ? spans.texts().stream()
                        .map(BigDecimal::new)
                        .reduce(
                                BigDecimal.ZERO,
                                (sum, part) -> sum.multiply(SIXTY).add(part))
                : null;
    }

    private static @Nullable BigDecimal readWords(String text) {
        Matcher match = WORDS.matcher(text);
        if (!match.matches()) {
            return null;
        }
        BigDecimal sum = BigDecimal.ZERO;
        for (int group = 1; group <= 4; group++) {
            BigDecimal part = NumberOperation.parse(Objects.requireNonNullElse(match.group(group), "0"));
            if (part == null) {
                return null;
            }
            sum = sum.multiply(group == 2 ? BigDecimal.valueOf(24) : SIXTY).add(part);
        }
        return sum;
    }

    private static @Nullable BigDecimal readRoman(String text) {
        int sum = 0;
        int at = 0;
        for (int i = 0; i < NUMERALS.size(); i++) {
            for (; text.startsWith(NUMERALS.get(i), at); at += NUMERALS.get(i).length()) {
                sum += NUMERAL_VALUES.get(i);
            }
        }
        return sum > 0 && roman(sum).equals(text) ? BigDecimal.valueOf(sum) : null;
    }

    private static String roman(long number) {
        var text = new StringBuilder();
        long rest = number;
        for (int i = 0; i < NUMERALS.size(); i++) {
            text.repeat(NUMERALS.get(i), (int) (rest / NUMERAL_VALUES.get(i)));
            rest %= NUMERAL_VALUES.get(i);
        }
        return text.toString();
    }
}
