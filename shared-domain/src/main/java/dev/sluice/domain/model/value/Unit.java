package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A unit of measure, by its exact definition. Gallons, pints and the like are those of the United States.
 *
 * @param size how many of its quantity's base unit it is
 * @param offset how far its zero lies above the base unit's, which only temperatures do
 */
public record Unit(@JsonValue String name, String quantity, BigDecimal size, BigDecimal offset) {
    public static final List<Unit> ALL = Stream.of(
                    of(
                            "length",
                            "mm 0.001, cm 0.01, m 1, km 1000, inch 0.0254, foot 0.3048, yard 0.9144, mile 1609.344, nautical-mile 1852"),
                    of(
                            "mass",
                            "mg 0.001, g 1, kg 1000, tonne 1000000, oz 28.349523125, lb 453.59237, stone 6350.29318"),
                    of(
                            "volume",
                            "ml 1, litre 1000, m3 1000000, teaspoon 4.92892159375, tablespoon 14.78676478125, fl-oz 29.5735295625, cup 236.5882365, pint 473.176473, quart 946.352946, gallon 3785.411784"),
                    of(
                            "area",
                            "m2 1, hectare 10000, km2 1000000, square-foot 0.09290304, square-yard 0.83612736, acre 4046.8564224, square-mile 2589988.110336"),
                    of("speed", "km/h 1, m/s 3.6, mph 1.609344, knot 1.852"),
                    of("time", "millisecond 0.001, second 1, minute 60, hour 3600, day 86400, week 604800"),
                    of("data", "bit 0.125, byte 1, KiB 1024, MiB 1048576, GiB 1073741824, TiB 1099511627776"),
                    of("pressure", "Pa 1, kPa 1000, bar 100000, atm 101325, psi 6894.757293168361"),
                    of("energy", "J 1, kJ 1000, kcal 4184, kWh 3600000"),
                    of("temperature", "celsius 9 273.15, fahrenheit 5 459.67, kelvin 9"))
            .flatMap(units -> units)
            .toList();

    public static List<String> names() {
        return ALL.stream().map(Unit::name).toList();
    }

    public static Optional<Unit> named(String name) {
        return ALL.stream().filter(unit -> unit.name.equals(name)).findFirst();
    }

    private static Stream<Unit> of(String quantity, String units) {
        return Stream.of(units.split(", ", -1))
                .map(unit -> (unit + " 0").split(" ", -1))
                .map(words -> new Unit(words[0], quantity, new BigDecimal(words[1]), new BigDecimal(words[2])));
    }
}
