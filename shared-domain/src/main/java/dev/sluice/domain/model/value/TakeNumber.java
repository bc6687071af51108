package dev.sluice.domain.model.value;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one number in a text, such as that of "$1,250.50 net" or "2 1/2 cups". A text with more numbers has no result.
 *
 * @param decimalMark a point or a comma. The other one, a space or an apostrophe may part the thousands
 */
public record TakeNumber(String decimalMark) implements ValueOperation {
    private static final int MAX_TEXT = 1000;
    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", ".");

    private static Pattern pattern(String mark, String group) {
        return Pattern.compile(
                "(?<before>\\D*?)(?:(?:(?<whole>\\d+) )?(?<above>\\d+)/(?<below>0*[1-9]\\d*)|(?<digits>(?:(?:[1-9]\\d{0,2}(?:[%2$s'\\h]\\d{3})+|\\d+)(?:%1$s\\d+)?|(?<![\\p{L}.])%1$s\\d+)(?:[eE][-+]?\\d+)?))(?<after>\\D*)"
                        .formatted(mark, group));
    }

    @Override
    public String step() {
        return "take_number";
    }

    @Override
    public @Nullable String change(String text) {
        Matcher match = (decimalMark.equals(",") ? WITH_COMMA : WITH_POINT).matcher(text);
        BigDecimal number = text.length() <= MAX_TEXT && match.matches() ? magnitude(match) : null;
        if (number == null) {
            return null;
        }
        String before = match.group("before").replace('\u2212', '-').strip();
        String after = match.group("after").strip();
        boolean negative = (before.contains("-") && before.matches("-[^-]{0,4}|.*(?<![\\p{L}-])-\\p{Sc}?"))
                || (after.equals("-") && before.isEmpty())
                || (before.startsWith("(") && after.equals(")"));
        return (negative ? number.negate() : number).toPlainString();
    }

    @Override
    public String complaint() {
        return "does not hold exactly one number";
    }

    @Override
    public boolean givesNumber() {
        return true;
    }

    private @Nullable BigDecimal magnitude(Matcher match) {
        String digits = match.group("digits");
        if (digits == null) {
            return NumberOperation.divide(new BigDecimal(match.group("above")), new BigDecimal(match.group("below")))
                    .add(new BigDecimal(Objects.requireNonNullElse(match.group("whole"), "0")));
        }
        var plain = new StringBuilder();
        digits.chars()
                .filter(c -> c == decimalMark.charAt(0) || Character.isLetterOrDigit(c) || c == '-')
                .forEach(c -> plain.append(c == ',' ? '.' : (char) c));
        return NumberOperation.parse(plain.toString());
    }
}
