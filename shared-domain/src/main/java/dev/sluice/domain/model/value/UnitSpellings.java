package dev.sluice.domain.model.value;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to write one unit, or a multiple such as a million. {@code name} is as {@link Unit} has it, if it does. */
public record UnitSpellings(String name, List<String> spellings) {

    /** A star stands for an s that may be there. */
    private static final Map<String, UnitSpellings> BY_SPELLING = """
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
            pieces: pc*, piece*
            dozen: dozen*, doz
            hundred: hundred*
            thousand: k, thousand*, tsd
            million: M, MM, mn, mio, mln, million*
            billion: B, bn, billion*""".lines()
            .map(UnitSpellings::parse)
            .flatMap(unit -> unit.spellings.stream().map(spelling -> Map.entry(spelling, unit)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    public static Optional<UnitSpellings> of(String spelling) {
        String lower = spelling.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(BY_SPELLING.get(spelling))
                .or(() -> Optional.ofNullable(keepsCase(lower) ? null : BY_SPELLING.get(lower)));
    }

    /** Whether the spelling is matched in its own letter case only. */
    public static boolean keepsCase(String spelling) {
        return List.of("m", "mm", "t").contains(spelling) || !spelling.equals(spelling.toLowerCase(Locale.ROOT));
    }

    private static UnitSpellings parse(String line) {
        int colon = line.indexOf(": ");
        return new UnitSpellings(
                line.substring(0, colon),
                Stream.of(line.substring(colon + 2).split(", ", -1))
                        .flatMap(word -> Stream.of(word.replace("*", ""), word.replace("*", "s")))
                        .distinct()
                        .toList());
    }
}
