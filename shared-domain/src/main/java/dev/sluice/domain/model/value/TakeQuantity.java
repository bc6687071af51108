package dev.sluice.domain.model.value;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads numbers with their units, such as "2 km" or "5 ft 11 in", and gives their sum in one unit. */
public record TakeQuantity(Unit unit) implements ValueOperation {

    private static final int MAX_TEXT = 100;

    /** A number, its unit, and what may stand before the next. */
    private static final Pattern PART = Pattern.compile(
            "\\G([1-9]\\d{0,2}(?:,\\d{3})++(?:\\.\\d++)?|\\d++(?:\\.\\d++)?)\\h*+(\\D+?)\\.?[\\h,-]*(?:and\\h+)?(?=\\d|$)");

    /** Spellings that are clear only if the quantity is known. */
    private static final Map<String, String> SHORT = Map.of(
            "length '",
            "foot",
            "length ’",
            "foot",
            "length ′",
            "foot",
            "length \"",
            "inch",
            "length ”",
            "inch",
            "length ″",
            "inch",
            "length ''",
            "inch",
            "mass st",
            "stone",
            "time m",
            "minute",
            "time d",
            "day");

    /** The units in which a text is written, as far as they are known. */
    public static List<Unit> unitsIn(String text) {
        return text.length() > MAX_TEXT
                ? List.of()
                : PART.matcher(Spaces.strip(text))
                        .results()
                        .flatMap(part -> Stream.of("length", "mass", "time")
                                .flatMap(quantity -> written(part.group(2), quantity).stream()))
                        .distinct()
                        .toList();
    }

    @Override
    public String step() {
        return "take_quantity";
    }

    @Override
    public @Nullable String change(String whole) {
        String text = Spaces.strip(whole);
        Matcher part = PART.matcher(text);
        BigDecimal sum = BigDecimal.ZERO;
        Unit last = null;
        int end = 0;
        while (text.length() <= MAX_TEXT && part.find()) {
            Unit next = written(part.group(2), unit.quantity()).orElse(null);
            // Parts get smaller, so "5 kg - 7 kg" is no sum. Temperatures are never added.
            if (next == null
                    || !next.quantity().equals(unit.quantity())
                    || (last != null
                            && (next.size().compareTo(last.size()) >= 0
                                    || next.offset().signum() != 0))) {
                return null;
            }
            sum = sum.add(new BigDecimal(part.group(1).replace(",", ""))
                    .add(next.offset())
                    .multiply(next.size()));
            last = next;
            end = part.end();
        }
        return last == null || end < text.length()
                ? null
                : NumberOperation.plain(
                        NumberOperation.divide(sum.subtract(unit.offset().multiply(unit.size())), unit.size()));
    }

    @Override
    public String complaint() {
        return "is not a number with a unit of " + unit.quantity();
    }

    @Override
    public boolean givesNumber() {
        return true;
    }

    private static Optional<Unit> written(String spelling, String quantity) {
        return Optional.ofNullable(SHORT.get(quantity + " " + spelling))
                .or(() -> UnitSpellings.of(spelling).map(UnitSpellings::name))
                .flatMap(Unit::named);
    }
}
