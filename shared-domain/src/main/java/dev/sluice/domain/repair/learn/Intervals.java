package dev.sluice.domain.repair.learn;

import com.fasterxml.jackson.databind.node.MissingNode;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.value.Arithmetic;
import dev.sluice.domain.model.value.PartialTime;
import dev.sluice.domain.model.value.TimeBetween;
import dev.sluice.domain.repair.learn.piece.Term;
import dev.sluice.domain.repair.learn.piece.TimeSource;
import dev.sluice.domain.repair.learn.task.FieldTask;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the programs that count the days, or other units, between two dates or times of a record. */
final class Intervals {

    private static final int MAX_SOURCES = 8;
    private static final int MAX_KEPT = 6;
    private static final double COST = 3;

    /** Counting both the first day and the last. */
    private static final Arithmetic.Scale PLUS_ONE = new Arithmetic.Scale(null, null, BigDecimal.ONE);

    private static final Pattern COUNT = Pattern.compile("(\\D*?)(-?\\d++)(\\D*+)");

    private Intervals() {}

    static List<Explanation> explanations(
            FieldTask task, List<Integer> examples, List<TimeSource> all, FieldType type) {
        int first = examples.getFirst();
        Matcher wanted = COUNT.matcher(task.wantedText(first));
        if (!wanted.matches()) {
            return List.of();
        }
        List<TimeSource> sources = all.stream()
                .filter(source -> examples.stream()
                        .allMatch(example -> source.times()
                                .get(example)
                                .filter(time -> time.hasDate() || time.isTimeOfDay())
                                .isPresent()))
                .limit(MAX_SOURCES)
                .toList();
        List<Explanation> found = new ArrayList<>();
        for (TimeSource start : sources) {
            for (TimeSource end : sources) {
                // Two readings of one text are not two times.
                if (start.term().text(first).equals(end.term().text(first))) {
                    continue;
                }
                double cost = COST + (Objects.equals(start.reader(), end.reader()) ? 0 : 0.3);
                for (TimeBetween.TimeUnit unit : TimeBetween.TimeUnit.values()) {
                    cost += 0.05;
                    task.budget().spend(1);
                    var between = new TimeBetween(unit, null);
                    String count = between.between(time(start, first), time(end, first));
                    boolean exact = wanted.group(2).equals(count);
                    if (exact
                            || (count != null
                                    && unit == TimeBetween.TimeUnit.DAYS
                                    && wanted.group(2).equals(PLUS_ONE.apply(count)))) {
                        Term from = iso(start, first);
                        Term to = iso(end, first);
                        var program = new Program.Interval(
                                new Program.Concatenation(
                                        List.of("", TimeBetween.SEPARATOR, ""), List.of(from, to), FieldType.STRING),
                                exact ? List.of(between) : List.of(between, PLUS_ONE),
                                wanted.group(1),
                                wanted.group(3),
                                type);
                        task.budget().spend(20L * task.rows().size());
                        if (examples.stream()
                                .allMatch(example -> task.wantedText(example).equals(run(program, example)))) {
                            long failing = IntStream.range(0, task.rows().size())
                                    .filter(row -> run(program, row) == null)
                                    .count();
                            found.add(Explanation.of(
                                    program,
                                    examples.size(),
                                    cost
                                            + (from.cost() + to.cost()) / 2
                                            + (exact ? 0 : 0.5)
                                            + 2.5 * failing / task.rows().size()));
                        }
                    }
                }
            }
        }
        return found.stream().sorted(Explanation.CHEAPEST_FIRST).limit(MAX_KEPT).toList();
    }

    private static @Nullable String run(Program program, int row) {
        return program.run(MissingNode.getInstance(), term -> term.value(row));
    }

    private static PartialTime time(TimeSource source, int row) {
        return source.times().get(row).orElseThrow();
    }

    private static Term iso(TimeSource source, int row) {
        PartialTime time = time(source, row);
        return source.written(time.isTimeOfDay() ? "HH:mm:ss" : time.hasTime() ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd");
    }
}
