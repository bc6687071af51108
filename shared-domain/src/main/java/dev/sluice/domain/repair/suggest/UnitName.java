package dev.sluice.domain.repair.suggest;

import com.google.re2j.Pattern;
import dev.sluice.domain.model.schema.Currencies;
import dev.sluice.domain.model.value.Unit;
import dev.sluice.domain.model.value.UnitSpellings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways to write one unit, currency or multiple.
 *
 * @param name as {@link Unit} has it, if it can be converted
 * @param times what a word such as million multiplies by; null for a unit
 */
record UnitName(
        String name,
        List<String> spellings,
        boolean isCurrency,
        @Nullable Long times) {
    private static final Map<String, Long> MULTIPLES =
            Map.of("dozen", 12L, "hundred", 100L, "thousand", 1_000L, "million", 1_000_000L, "billion", 1_000_000_000L);

    private static final int MOST_WORDS = 2;

    /** A unit as one text writes it, and the words after it. */
    record Written(UnitName unit, String spelling, String rest) {}

    /** The unit that stands before or after the number. */
    static Optional<Written> in(QuantityText quantity) {
        if (!quantity.before().isEmpty()) {
            return currency(quantity.before()).map(unit -> new Written(unit, quantity.before(), quantity.after()));
        }
        List<String> words = List.of(quantity.after().split(" ", -1));
        for (int count = Math.min(MOST_WORDS, words.size()); count > 0; count--) {
            String written = String.join(" ", words.subList(0, count));
            String spelling = written.endsWith(".") ? written.substring(0, written.length() - 1) : written;
            Optional<UnitName> unit = spelled(spelling).or(() -> currency(spelling));
            if (unit.isPresent()) {
                return Optional.of(
                        new Written(unit.get(), spelling, String.join(" ", words.subList(count, words.size()))));
            }
        }
        return Optional.empty();
    }

    /** The unit that a field's name ends in, as weight_kg does. A name such as price_per_kg has none. */
    static Optional<UnitName> ofName(List<String> words) {
        List<String> named = words.stream().filter(word -> !word.isEmpty()).toList();
        if (named.isEmpty()
                || named.contains("per")
                || List.of("in", "min", "s", "t").contains(named.getLast())) {
            return Optional.empty();
        }
        return among(List.of(named.getLast())).findFirst();
    }

    /** The units that the words of a field's name may stand for. */
    static Stream<UnitName> among(List<String> words) {
        return words.stream()
                .flatMap(word -> spelled(word)
                        .or(() -> List.of("usd", "eur", "gbp", "chf", "jpy").contains(word)
                                ? currency(word.toUpperCase(Locale.ROOT))
                                : Optional.empty())
                        .stream());
    }

    static Optional<UnitName> currency(String spelling) {
        return Optional.ofNullable(Currencies.named(spelling)).map(name -> new UnitName(name, List.of(), true, null));
    }

    /** Whether a number can be converted from this unit to the other. */
    boolean convertsTo(UnitName other) {
        Optional<String> quantity = Unit.named(name).map(Unit::quantity);
        return quantity.isPresent() && quantity.equals(Unit.named(other.name).map(Unit::quantity));
    }

    /** A pattern for every spelling. A currency has those that were {@code seen}. */
    String pattern(Collection<String> seen) {
        if (isCurrency) {
            return StepJson.anyText(new TreeSet<>(seen));
        }
        Map<Boolean, List<String>> byCase = spellings.stream()
                .collect(Collectors.partitioningBy(
                        UnitSpellings::keepsCase, Collectors.mapping(Pattern::quote, Collectors.toList())));
        List<String> patterns = new ArrayList<>(byCase.getOrDefault(true, List.of()));
        patterns.add("(?i:" + String.join("|", byCase.getOrDefault(false, List.of())) + ")");
        // Without its own group, RE2/J merges the first letters of alternatives that differ in whether case counts.
        return patterns.size() == 1
                ? patterns.getFirst()
                : StepJson.anyOf(patterns.stream().map(each -> "(" + each + ")").toList());
    }

    private static Optional<UnitName> spelled(String spelling) {
        return UnitSpellings.of(spelling)
                .map(unit -> new UnitName(unit.name(), unit.spellings(), false, MULTIPLES.get(unit.name())));
    }
}
