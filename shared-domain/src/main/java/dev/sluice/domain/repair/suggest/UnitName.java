package dev.sluice.domain.repair.suggest;

import com.google.re2j.Pattern;
import dev.sluice.domain.model.schema.Currencies;
import dev.sluice.domain.model.value.Unit;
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
 * @param spellings one that has a capital, or is a lone m or t, is matched in its own case only
 * @param times what a word such as million multiplies by; null for a unit
 */
record UnitName(
        String name,
        List<String> spellings,
        boolean isCurrency,
        @Nullable Long times) {
    private static final List<UnitName> KNOWN = Stream.concat(
                    Stream.of("""
                    mg: mg, milligram*, milligramme*
                    g: g, gr, gm, gms, gram*, gramme*, gramm
                    kg: kg, kgs, kilo*, kilogram*, kilogramme*, kilogramm
                    tonne: t, tonne*
                    oz: oz, ozs, ounce*
                    lb: lb, lbs, pound*
                    stone: stone*
                    mm: mm, millimeter*, millimetre*
                    cm: cm, cms, centimeter*, centimetre*
                    m: m, mtr*, meter*, metre*
                    km: km, kms, kilometer*, kilometre*
                    inch: in, inch, inches
                    foot: ft, foot, feet
                    yard: yd, yds, yard*
                    mile: mi, mile*
                    ml: ml, milliliter*, millilitre*
                    cl: cl, centiliter*, centilitre*
                    litre: l, ltr*, liter*, litre*
                    fl-oz: fl oz, fl. oz, fl.oz, floz, fluid ounce*
                    pint: pint*
                    gallon: gal, gallon*
                    m2: m², sqm, sq m, square meter*, square metre*
                    square-foot: ft², sqft, sq ft, sq. ft, square foot, square feet
                    hectare: ha, hectare*
                    acre: acre*
                    m3: m³, cubic meter*, cubic metre*
                    km/h: km/h, kmh, kph
                    mph: mph
                    m/s: m/s
                    millisecond: ms, msec*, millisecond*
                    second: s, sec*, second*
                    minute: min*, minute*
                    hour: h, hr*, hour*
                    day: day*
                    week: wk*, week*
                    month: month*
                    year: yr*, year*
                    celsius: °c, ° c, ℃, deg c, celsius, degrees celsius
                    fahrenheit: °f, ° f, ℉, deg f, fahrenheit, degrees fahrenheit
                    kWh: kwh, kilowatt hour*
                    kW: kw, kilowatt*
                    W: W, watt*
                    V: V, volt*
                    kcal: kcal, kilocalorie*
                    kJ: kj, kilojoule*
                    bar: bar
                    psi: psi
                    kB: kB, KB, kilobyte*
                    MB: MB, megabyte*
                    GB: GB, gigabyte*
                    TB: TB, terabyte*
                    pieces: pc*, piece*""".split("\n", -1)).map(line -> parse(line, null)),
                    Stream.of(
                            parse("dozen: dozen*, doz", 12L),
                            parse("hundred: hundred*", 100L),
                            parse("thousand: k, thousand*, tsd", 1_000L),
                            parse("million: M, MM, mn, mio, mln, million*", 1_000_000L),
                            parse("billion: B, bn, billion*", 1_000_000_000L)))
            .toList();

    private static final Map<String, UnitName> BY_SPELLING = KNOWN.stream()
            .flatMap(unit -> unit.spellings.stream().map(spelling -> Map.entry(spelling, unit)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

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
                        UnitName::keepsCase, Collectors.mapping(Pattern::quote, Collectors.toList())));
        List<String> patterns = new ArrayList<>(byCase.getOrDefault(true, List.of()));
        patterns.add("(?i:" + String.join("|", byCase.getOrDefault(false, List.of())) + ")");
        // Without its own group, RE2/J merges the first letters of alternatives that differ in whether case counts.
        return patterns.size() == 1
                ? patterns.getFirst()
                : StepJson.anyOf(patterns.stream().map(each -> "(" + each + ")").toList());
    }

    private static Optional<UnitName> spelled(String spelling) {
        String lower = spelling.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(BY_SPELLING.get(spelling))
                .or(() -> Optional.ofNullable(keepsCase(lower) ? null : BY_SPELLING.get(lower)));
    }

    private static boolean keepsCase(String spelling) {
        return List.of("m", "mm", "t").contains(spelling) || !spelling.equals(spelling.toLowerCase(Locale.ROOT));
    }

    /** A star stands for an s that may be there. */
    private static UnitName parse(String line, @Nullable Long times) {
        int colon = line.indexOf(": ");
        List<String> spellings = Stream.of(line.substring(colon + 2).split(", ", -1))
                .flatMap(word -> Stream.of(word.replace("*", ""), word.replace("*", "s")))
                .distinct()
                .toList();
        return new UnitName(line.substring(0, colon), spellings, false, times);
    }
}
