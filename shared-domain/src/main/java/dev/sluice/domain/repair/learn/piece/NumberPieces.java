package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.Arithmetic.Round;
import dev.sluice.domain.model.value.Arithmetic.Scale;
import dev.sluice.domain.model.value.ConvertNotation;
import dev.sluice.domain.model.value.ConvertNotation.Notation;
import dev.sluice.domain.model.value.FormatNumber;
import dev.sluice.domain.model.value.NumberOperation;
import dev.sluice.domain.model.value.PartKind;
import dev.sluice.domain.model.value.Rounding;
import dev.sluice.domain.model.value.TakeQuantity;
import dev.sluice.domain.model.value.TextParts;
import dev.sluice.domain.model.value.Unit;
import dev.sluice.domain.model.value.ValueOperation;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Offers pieces that scale, round and format a number. Doubles tell quickly which operations are worth running. */
public final class NumberPieces {
    private static final int MAX_SOURCES = 8;
    private static final int MAX_FORMATS = 10;
    private static final List<BigDecimal> MULTIPLES = Stream.of(
                    "1 10 100 1000 0.1 0.01 5 50 0.5 500 10000 25 0.25 0.05 20 1000000 100000 0.001 250 2 200 5000 15 0.2 30"
                            .split(" ", -1))
            .map(BigDecimal::new)
            .toList();

    private static final List<BigDecimal> DIVISORS =
            Stream.of(12, 60, 16, 14, 24, 7).map(BigDecimal::valueOf).toList();
    private static final Pattern ORDINAL = Pattern.compile("\\d(?:st|nd|rd|th)\\b");
    /** Writes a whole number with no fraction, and keeps the fraction of another. */
    private static final FormatNumber ANY_FRACTION =
            new FormatNumber(FormatNumber.Layout.parse("0.######").orElseThrow());

    private final Pieces pieces;
    private final List<List<WrittenNumber>> wanted;
    private final Map<ValueOperation, Double> formats = new LinkedHashMap<>();
    private final Set<Integer> digitCounts = new TreeSet<>();

    private NumberPieces(Pieces pieces) {
        this.pieces = pieces;
        wanted = pieces.wanted().stream().map(WrittenNumber::findAll).toList();
        for (WrittenNumber number : wanted.stream().flatMap(List::stream).toList()) {
            digitCounts.add(number.value().precision());
            for (String format : number.formats()) {
                double cost = 0.8 + 0.1 * number.formats().indexOf(format) + 0.01 * format.length();
                FormatNumber.Layout.parse(format)
                        .filter(_ -> formats.size() < MAX_FORMATS)
                        .ifPresent(layout -> formats.merge(new FormatNumber(layout), cost, Math::min));
            }
        }
        if (wanted.stream()
                .flatMap(List::stream)
                .allMatch(number -> number.value().scale() <= 0)) {
            formats.putIfAbsent(ANY_FRACTION, 1.0);
        }
        if (pieces.wantedInLowerCase().stream()
                .allMatch(text -> ORDINAL.matcher(text).find())) {
            formats.put(new ConvertNotation(Notation.DECIMAL, Notation.ORDINAL), 1.2);
        }
    }

    public static void offer(List<Term> terms, Pieces pieces) {
        var search = new NumberPieces(pieces);
        List<Term> numbers = search.cheapestNumbers(terms.stream());
        numbers.forEach(search::offerInOtherNotations);
        if (search.wanted.stream().noneMatch(List::isEmpty)) {
            Stream<Term> decoded = terms.stream()
                    .filter(term -> pieces.hasAllExamples() || term.depth() == 0)
                    .limit(MAX_SOURCES)
                    .flatMap(term -> Stream.of(Notation.values())
                            .skip(1)
                            .map(from -> term.then(new ConvertNotation(from, Notation.DECIMAL), cost(from))));
            Stream.concat(
                            numbers.stream(),
                            search.cheapestNumbers(decoded).stream().limit(MAX_SOURCES / 2))
                    .takeWhile(_ -> !pieces.budget().isUsedUp())
                    .forEach(search::offerCalculations);
            terms.stream().filter(term -> term.depth() == 0).limit(MAX_SOURCES).forEach(field -> {
                search.offerQuantities(field);
                search.offerCounts(field);
            });
            if (search.wanted.stream().allMatch(written -> written.size() > 1)) {
                numbers.stream().limit(2).forEach(search::offerDivisions);
            }
        }
    }

    /** At most two for each reading of the examples, so that other readings get their turn. */
    private List<Term> cheapestNumbers(Stream<Term> terms) {
        Map<List<String>, Integer> counts = new HashMap<>();
        return terms.filter(term -> !takesInitial(term))
                .filter(term -> pieces.examples().stream()
                        .allMatch(example -> NumberOperation.parse(term.text(example)) != null))
                .filter(term ->
                        counts.merge(pieces.examples().stream().map(term::text).toList(), 1, Integer::sum) <= 2)
                .limit(MAX_SOURCES)
                .toList();
    }

    /** The first digits of numbers are no quantity. */
    private static boolean takesInitial(Term term) {
        return term.lastOperation() instanceof TextParts.Take take && take.kind() == PartKind.INITIAL;
    }

    private void offerInOtherNotations(Term number) {
        for (Notation into : Notation.values()) {
            var conversion = new ConvertNotation(Notation.DECIMAL, into);
            if (into != Notation.DECIMAL) {
                pieces.offer(number.then(conversion, cost(into)));
            }
            if (into.isDuration()) {
                for (String unit : List.of("minute", "hour", "millisecond")) {
                    var toSeconds = new Arithmetic.ConvertUnit(
                            Unit.named(unit).orElseThrow(), Unit.named("second").orElseThrow());
                    pieces.offer(number.then(toSeconds, 1).then(conversion, cost(into)));
                }
            }
        }
    }

    /** Reads the field in each unit that gives a wanted number. */
    private void offerQuantities(Term field) {
        Set<String> quantities = TakeQuantity.unitsIn(
                        field.text(pieces.examples().getFirst()))
                .stream()
                .map(Unit::quantity)
                .collect(Collectors.toSet());
        for (Unit unit : Unit.ALL) {
            Term read = field.then(new TakeQuantity(unit), 2.7);
            if (quantities.contains(unit.quantity())
                    && pieces.examples().stream().allMatch(example -> NumberOperation.parse(read.text(example)) != null)
                    && evidence(
                                    inputs(read).stream()
                                            .mapToDouble(BigDecimal::doubleValue)
                                            .toArray(),
                                    1,
                                    0)
                            > 0) {
                offerWritten(read, false);
            }
        }
    }

    /** A small number often equals some count by chance, so a count must be the only number that is wanted. */
    private void offerCounts(Term field) {
        if (pieces.hasAllExamples() && pieces.wanted().stream().allMatch(text -> text.matches("\\D*+\\d{1,4}\\D*+"))) {
            pieces.offer(field.then(new TextParts.Count(null, null), 2.6));
            Stream.of(TextParts.Counted.values())
                    .skip(1)
                    .forEach(kind -> pieces.offer(field.then(
                            new TextParts.Count(kind, null), kind == TextParts.Counted.CHARACTERS ? 2.6 : 3)));
            Stream.of(",", ";", "|", "/")
                    .forEach(separator -> pieces.offer(field.then(new TextParts.Count(null, separator), 2.8)));
        }
    }

    /** Offers the two parts of a compound unit, such as feet and inches. */
    private void offerDivisions(Term number) {
        for (BigDecimal divisor : DIVISORS) {
            pieces.offer(
                    number.then(new Scale(null, divisor, null), 1.6).then(new Round(null, Rounding.DOWN, null), 1.2));
            pieces.offer(number.then(new Arithmetic.Remainder(divisor), 2.8));
        }
    }

    private void offerCalculations(Term number) {
        List<BigDecimal> inputs = inputs(number);
        double[] xs = inputs.stream().mapToDouble(BigDecimal::doubleValue).toArray();
        if (evidence(xs, 1, 0) >= 0) {
            offerWritten(number, true);
        }
        offerRounded(number, xs);
        for (Scaling scaling : Scaling.candidates(inputs, wanted)) {
            pieces.budget().spend(1);
            // A calculation must explain more digits than it could match by chance. A first example can only suggest
            // one.
            int spare = !pieces.hasAllExamples() ? 2 : xs.length > 1 ? 1 : 0;
            if (evidence(xs, scaling.times(), scaling.plus())
                    >= (scaling.digits() == 0 ? 1 : scaling.digits() + spare)) {
                offerWritten(number.then(scaling.operation(), scaling.cost()), scaling.digits() <= 1);
            }
        }
    }

    /** The ends of a range are a rounded number, and that number plus a little. */
    private void offerRounded(Term number, double[] xs) {
        for (int rank = 0; rank < MULTIPLES.size(); rank++) {
            BigDecimal multiple = MULTIPLES.get(rank);
            double size = multiple.doubleValue();
            for (Rounding direction : Rounding.values()) {
                var round =
                        new Round(rank == 0 ? null : multiple, direction == Rounding.NEAREST ? null : direction, null);
                Term rounded = number.then(
                        round,
                        1.1
                                + 0.02 * rank
                                + (direction == Rounding.NEAREST ? 0 : direction == Rounding.DOWN ? 0.1 : 0.2));
                double first = Double.parseDouble(rounded.text(pieces.examples().getFirst()));
                for (WrittenNumber written : wanted.getFirst()) {
                    BigDecimal offset = written.value().subtract(BigDecimal.valueOf(first));
                    double distance = offset.abs().doubleValue();
                    boolean usual = Stream.of(0.0, size, size / 2, written.unit(), size - written.unit())
                            .anyMatch(known -> distance <= size && Math.abs(known - distance) < 1e-9);
                    if (usual && Math.abs(xs[0]) * 100 >= size) {
                        offerFormatted(
                                offset.signum() == 0
                                        ? rounded
                                        : rounded.then(new Scale(null, null, Scaling.tidy(offset)), 0.9));
                    }
                }
            }
        }
    }

    private void offerWritten(Term term, boolean inAnyDirection) {
        offerFormatted(term);
        for (int digits : digitCounts) {
            offerFormatted(term.then(new Round(null, null, digits), 1.3));
        }
        wanted.getFirst().stream()
                .filter(_ -> inAnyDirection)
                .map(written -> Scaling.tidy(written.value().ulp()))
                .distinct()
                .forEach(unit -> {
                    offerFormatted(term.then(new Round(unit, Rounding.DOWN, null), 1.3));
                    offerFormatted(term.then(new Round(unit, Rounding.UP, null), 1.4));
                });
    }

    private void offerFormatted(Term term) {
        pieces.offer(term);
        formats.forEach((format, cost) -> pieces.offer(term.then(format, cost)));
    }

    /** How many digits of the wanted values the calculation explains, or -1 if it misses in an example. */
    private int evidence(double[] xs, double times, double plus) {
        int sum = 0;
        for (int i = 0; i < xs.length; i++) {
            int digits = -1;
            for (WrittenNumber written : wanted.get(i)) {
                if (written.isNear(xs[i] * times + plus)) {
                    digits = Math.max(
                            digits,
                            written.value().signum() == 0 ? 0 : written.value().precision());
                }
            }
            if (digits < 0) {
                return -1;
            }
            sum += digits;
        }
        return sum;
    }

    private List<BigDecimal> inputs(Term number) {
        return pieces.examples().stream()
                .map(example -> Objects.requireNonNull(NumberOperation.parse(number.text(example))))
                .toList();
    }

    private static double cost(Notation notation) {
        return notation.isDuration() ? 1.6 : 2.4;
    }
}
