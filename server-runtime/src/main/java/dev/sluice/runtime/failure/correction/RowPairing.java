package dev.sluice.runtime.failure.correction;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * Finds known records among the rows of a file, where some of their values may differ. All records are added first, and then
 * every row is offered. A row <em>resembles</em> a record if half of the columns that both have agree. It <em>is</em> that
 * record if no other row agrees as well, and either all those columns agree or one of them identifies the row. Time grows
 * with the rows, and memory is bounded. Not thread-safe.
 *
 * @param <R> what the caller knows a row by
 */
public final class RowPairing<R> {
    /** Records beyond this many values are unsure. */
    private static final int MOST_CELLS = 1_000_000;
    /** A value that more records share leads to none of them. */
    private static final int MOST_SHARING = 32;
    /** A column identifies rows if it repeats no value in so many of them. */
    private static final int SAMPLE_ROWS = 10_000;

    private static final long EMPTY = 0;
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,40}\\.[0-9]{1,40}");
    private static final Pattern MIDNIGHT = Pattern.compile("[0-9-]{10}T00:00:00(\\.0+)?Z");

    private final List<Known> records = new ArrayList<>();
    private final Map<Long, Holders> byCell = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();
    private final Map<String, Set<Long>> sampled = new HashMap<>();
    private final Set<String> repeating = new HashSet<>();
    private int cells;
    private long rows;

    /** What the file has for one record. */
    public sealed interface Finding<R> {}

    /** {@code equal} is whether all the columns that both have agree. */
    public record Paired<R>(R row, boolean equal) implements Finding<R> {}

    /** {@code likeliest} is null if the record has too little of its own to look for. */
    public record Unsure<R>(@Nullable R likeliest) implements Finding<R> {}

    /** No row resembles the record. */
    public record Absent<R>() implements Finding<R> {}

    /** The records that have one value in one column, and how many rows have it. */
    private final class Holders {
        final List<Known> records = new ArrayList<>(1);
        int rows;
    }

    private final class Known {
        final String[] columns;
        final long[] values;
        final boolean whole;
        final BitSet agreeing = new BitSet();

        @Nullable
        R best;

        long bestNumber;
        int compared;
        int firstCompared;
        boolean tied;
        boolean taken;

        Known(Map<String, Long> cells, boolean whole) {
            this.columns = cells.keySet().stream()
                    .map(name -> names.computeIfAbsent(name, _ -> name))
                    .toArray(String[]::new);
            this.values = cells.values().stream().mapToLong(Long::longValue).toArray();
            this.whole = whole;
        }

        void compare(Map<String, Long> cells, R row) {
            var same = new BitSet();
            var both = new BitSet();
            for (int i = 0; i < columns.length; i++) {
                Long value = cells.get(columns[i]);
                if (value != null && (value != EMPTY || values[i] != EMPTY)) {
                    both.set(i);
                    same.set(i, value == values[i]);
                }
            }
            if (same.cardinality() * 2 >= both.cardinality() && same.cardinality() >= agreeing.cardinality()) {
                tied = same.cardinality() == agreeing.cardinality();
                if (!tied) {
                    agreeing.clear();
                    agreeing.or(same);
                    compared = both.cardinality();
                    firstCompared = both.nextSetBit(0);
                    best = row;
                    bestNumber = rows;
                }
            }
        }

        boolean isEqualTo(Map<String, Long> cells) {
            return IntStream.range(0, columns.length)
                    .allMatch(i -> cells.getOrDefault(columns[i], values[i]) == values[i]);
        }

        /** With only half of the columns agreeing, a value may be the same by chance, so it must be in the first one. */
        boolean isSure() {
            int agree = agreeing.cardinality();
            return taken
                    || (best != null
                            && !tied
                            && ((agree == compared && agree > 1)
                                    || agreeing.stream()
                                            .anyMatch(i ->
                                                    (agree * 2 > compared || i == firstCompared) && identifies(i))));
        }

        /** Whether a row could resemble it without being compared with it. */
        boolean isHardToFind() {
            long own = Arrays.stream(values)
                    .filter(value -> value != EMPTY && holders(value).records.size() <= MOST_SHARING)
                    .count();
            return own * 2
                    <= Arrays.stream(values).filter(value -> value != EMPTY).count();
        }

        private boolean identifies(int column) {
            return !repeating.contains(columns[column]) && holders(values[column]).rows == 1;
        }
    }

    /**
     * Returns the record's number, from zero.
     *
     * @param whole whether the record lacks no column, so that the first row that equals it is it
     */
    public int add(JsonNode record, boolean whole) {
        cells = Math.min(MOST_CELLS, cells + record.size());
        var known = new Known(cells < MOST_CELLS ? cells(record) : Map.of(), whole);
        records.add(known);
        Arrays.stream(known.values)
                .filter(value -> value != EMPTY)
                .forEach(value -> byCell.computeIfAbsent(value, _ -> new Holders())
                        .records
                        .add(known));
        return records.size() - 1;
    }

    public void offer(JsonNode values, R row) {
        Map<String, Long> offered = count(values);
        List<Known> candidates = offered.values().stream()
                .map(byCell::get)
                .filter(holders -> holders != null && holders.records.size() <= MOST_SHARING)
                .flatMap(holders -> holders.records.stream())
                .filter(known -> !known.taken)
                .distinct()
                .toList();
        candidates.stream()
                .filter(known -> known.whole && known.isEqualTo(offered))
                .findFirst()
                .ifPresentOrElse(
                        known -> take(known, row), () -> candidates.forEach(known -> known.compare(offered, row)));
    }

    /** Instead of {@link #offer}, for a row that the caller knows to be this record. */
    public void pair(int record, JsonNode values, R row) {
        var _ = count(values);
        take(records.get(record), row);
    }

    /** By the records' numbers. No row is paired twice. */
    public List<Finding<R>> findings() {
        Map<Long, Long> claims = records.stream()
                .filter(Known::isSure)
                .collect(Collectors.groupingBy(known -> known.bestNumber, Collectors.counting()));
        boolean anyRowLeft =
                rows > records.stream().filter(known -> known.taken).count();
        return records.stream()
                .<Finding<R>>map(known -> {
                    if (known.isSure() && claims.getOrDefault(known.bestNumber, 0L) == 1) {
                        return new Paired<>(
                                Objects.requireNonNull(known.best),
                                known.taken || known.agreeing.cardinality() == known.compared);
                    }
                    return known.best != null || (anyRowLeft && known.isHardToFind())
                            ? new Unsure<>(known.best)
                            : new Absent<>();
                })
                .toList();
    }

    private void take(Known known, R row) {
        known.taken = true;
        known.best = row;
        known.bestNumber = rows;
    }

    private Map<String, Long> count(JsonNode row) {
        Map<String, Long> offered = cells(row);
        rows++;
        offered.forEach((column, value) -> {
            Holders holders = byCell.get(value);
            if (holders != null) {
                holders.rows = Math.min(2, holders.rows + 1);
            }
            if (rows <= SAMPLE_ROWS
                    && value != EMPTY
                    && !repeating.contains(column)
                    && !sampled.computeIfAbsent(column, _ -> new HashSet<>()).add(value)) {
                repeating.add(column);
                sampled.remove(column);
            }
        });
        return offered;
    }

    private Holders holders(long value) {
        return Objects.requireNonNull(byCell.get(value));
    }

    /** By column, a hash of its name and its value. */
    private static Map<String, Long> cells(JsonNode row) {
        Map<String, Long> cells = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> cell : row.properties()) {
            String column = cell.getKey().toLowerCase(Locale.ROOT);
            String text = plain(Correction.comparable(cell.getValue()));
            cells.put(
                    column,
                    text.isEmpty()
                            ? EMPTY
                            : MurmurHash3.hash128x64((column + "=" + text).getBytes(StandardCharsets.UTF_8))[0]);
        }
        return cells;
    }

    /** A target may give a number more places, and a date a time. */
    private static String plain(String text) {
        if (NUMBER.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return MIDNIGHT.matcher(text).matches() ? text.substring(0, text.indexOf('T')) : text;
    }
}
