package dev.sluice.domain.repair.learn.piece;

import dev.sluice.domain.model.value.ChangeZone;
import dev.sluice.domain.model.value.PartialTime;
import dev.sluice.domain.model.value.RewriteTime;
import dev.sluice.domain.model.value.TimePattern;
import dev.sluice.domain.model.value.TimeReader;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A term, and a way to read its values as dates or times. */
public record TimeSource(Term term, @Nullable TimeReader reader, List<Optional<PartialTime>> times, double cost) {
    private static final int MAX_TERMS = 150;
    private static final TimeReader MONTH_FIRST = TimeReader.MONTH_FIRST;
    private static final TimeReader DAY_FIRST = TimeReader.DAY_FIRST;
    private static final TimeReader YEAR_FIRST = new TimeReader("ymd");

    /** The layouts that only a pattern can read, by their shape. */
    private static final Map<Pattern, List<TimeReader>> BY_SHAPE = byShape(
            "\\d{8}", "yyyyMMdd MMddyyyy ddMMyyyy",
            "\\d{6}", "yyMMdd MMddyy ddMMyy HHmmss yyyyMM MMyyyy",
            "\\d{3,4}", "Hmm",
            "\\d{1,2}", "M H",
            "\\d{12}", "yyyyMMddHHmm",
            "\\d{14}", "yyyyMMddHHmmss",
            "\\d{8}T\\d{6}Z?", "yyyyMMdd'T'HHmmss yyyyMMdd'T'HHmmss'Z'",
            "\\d{8}_\\d{6}", "yyyyMMdd_HHmmss",
            "\\d{9,10}", "epochSeconds",
            "\\d{12,13}", "epochMillis",
            "\\d{4}-?\\d{3}", "yyyy-DDD yyyyDDD",
            "\\d{1,2}[.h]\\d\\d", "H.mm H'h'mm",
            "\\d{3,4}[AaPp][Mm]", "hmma",
            "\\d{1,2}[-/]\\d\\d", "M/yy M-yy",
            "\\p{L}{3}[- ]\\d\\d", "MMM-yy");

    /** The cheapest source for each way to read the task's rows. */
    public static List<TimeSource> findAll(FieldTask task, List<Term> terms) {
        Map<List<Optional<PartialTime>>, TimeSource> byTimes = new LinkedHashMap<>();
        Map<List<Object>, Optional<PartialTime>> read = new HashMap<>();
        for (Term term : Stream.concat(terms.stream().limit(MAX_TERMS), inUtc(task, terms))
                .toList()) {
            BiFunction<TimeReader, Integer, Optional<PartialTime>> time =
                    (reader, row) -> read.computeIfAbsent(List.of(reader, term.text(row)), _ -> {
                        task.budget().spend(3);
                        return Optional.ofNullable(reader.read(term.text(row)));
                    });
            List<TimeSource> found = new ArrayList<>();
            readers(task, term).forEach((reader, cost) -> {
                if (task.examples().stream()
                        .anyMatch(example -> time.apply(reader, example).isPresent())) {
                    List<Optional<PartialTime>> times = IntStream.range(
                                    0, task.rows().size())
                            .mapToObj(row -> time.apply(reader, row))
                            .toList();
                    // Any four digits could be a year.
                    boolean onlyYears = times.stream()
                            .flatMap(Optional::stream)
                            .noneMatch(each -> each.hasMonth() || each.hasTime());
                    found.add(new TimeSource(term, reader, times, cost + (onlyYears ? 1 : 0)));
                }
            });
            for (TimeSource source : found) {
                // Where no row shows an order of day and month, none is assumed.
                boolean orderless = found.stream()
                                .filter(other -> other.times.equals(source.times)
                                        && List.of(MONTH_FIRST, DAY_FIRST).contains(other.reader))
                                .count()
                        == 2;
                TimeSource plain = orderless || TimeReader.ANY.equals(source.reader)
                        ? new TimeSource(term, null, source.times, source.cost - (orderless ? 0.1 : 0))
                        : source;
                byTimes.merge(source.times, plain, (old, other) -> other.totalCost() < old.totalCost() ? other : old);
            }
        }
        return byTimes.values().stream()
                .sorted(Comparator.comparingDouble(TimeSource::totalCost))
                .toList();
    }

    /** The time, written by a pattern. */
    public Term written(String pattern) {
        return term.then(new RewriteTime(new TimePattern(pattern), reader, null, null, null), cost + 0.6);
    }

    /** The fields that name a zone, moved to UTC. Any other fixed zone is a shift from there. */
    private static Stream<Term> inUtc(FieldTask task, List<Term> terms) {
        return terms.stream()
                .filter(term -> term.depth() == 0)
                .flatMap(term -> Stream.of(null, MONTH_FIRST, DAY_FIRST)
                        .map(reader -> term.then(new ChangeZone(ZoneId.of("UTC"), reader), reader == null ? 0.6 : 0.7)))
                .filter(term -> task.examples().stream()
                        .anyMatch(example -> !term.text(example).isEmpty()));
    }

    double totalCost() {
        return term.cost() + cost;
    }

    private static Map<TimeReader, Double> readers(FieldTask task, Term term) {
        Map<TimeReader, Double> readers = new LinkedHashMap<>();
        readers.put(MONTH_FIRST, 0.1);
        readers.put(DAY_FIRST, 0.12);
        readers.put(TimeReader.ANY, 0.4);
        readers.put(YEAR_FIRST, 0.5);
        BY_SHAPE.forEach((shape, fitting) -> {
            if (task.examples().stream()
                    .anyMatch(example -> shape.matcher(term.text(example)).matches())) {
                fitting.forEach(reader -> readers.put(
                        reader, (reader.toString().length() < 3 ? 1.4 : 0.7) + 0.02 * fitting.indexOf(reader)));
            }
        });
        return readers;
    }

    private static Map<Pattern, List<TimeReader>> byShape(String... pairs) {
        Map<Pattern, List<TimeReader>> readers = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            readers.put(
                    Pattern.compile(pairs[i]),
                    Stream.of(pairs[i + 1].split(" ", -1)).map(TimeReader::new).toList());
        }
        return Collections.unmodifiableMap(readers);
    }
}
