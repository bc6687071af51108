package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.TableColumn;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * When each column of one key's row was last written, so that a record that is delivered late still fills the columns
 * that no later record has. Its text is the key's entry in the delivery log, a stored format: a line for each record
 * that still counts, the newest first, with its arrival, a tab, and the numbers of its columns as a bitmap. A last line
 * may have a {@code #} and the epoch.
 */
final class KeyHistory {
    private static final String EPOCH = "#";

    private final NavigableMap<String, BitSet> writes = new TreeMap<>();
    private String epoch = "";

    /** A line of an earlier release has no bitmap, and stands for {@code allColumns}. */
    static KeyHistory parse(String entry, List<TableColumn> allColumns) {
        var history = new KeyHistory();
        entry.lines().forEach(line -> {
            int tab = line.lastIndexOf('\t');
            if (line.startsWith(EPOCH)) {
                history.epoch = line.substring(EPOCH.length());
            } else if (tab < 0) {
                history.add(line, allColumns);
            } else {
                history.writes.put(
                        line.substring(0, tab), BitSet.valueOf(HexFormat.of().parseHex(line, tab + 1, line.length())));
            }
        });
        return history;
    }

    /**
     * Ties noted writes to this history. A row that is inserted anew starts another, so the old notes no longer count.
     * It is empty until a write is noted.
     */
    String epoch() {
        return epoch;
    }

    void setEpoch(String epoch) {
        this.epoch = epoch;
    }

    /** Notes a record, and returns those of its columns that no later record has written. */
    List<TableColumn> add(String arrival, List<TableColumn> columns) {
        BitSet written = writes.computeIfAbsent(arrival, _ -> new BitSet());
        columns.forEach(column -> written.set(column.number()));
        BitSet later = numbersAfter(arrival);
        return later.isEmpty()
                ? columns
                : columns.stream().filter(column -> !later.get(column.number())).toList();
    }

    /** Takes a record out, and brings back those that it hid, from the history {@code under} it. False if it did not count. */
    boolean remove(String arrival, KeyHistory under) {
        prune();
        if (writes.remove(arrival) == null) {
            return false;
        }
        addAll(under);
        prune();
        return true;
    }

    List<TableColumn> writtenAfter(String arrival, List<TableColumn> columns) {
        BitSet later = numbersAfter(arrival);
        return columns.stream().filter(column -> later.get(column.number())).toList();
    }

    boolean hasAfter(String arrival, Predicate<String> counts) {
        return writes.tailMap(arrival, false).keySet().stream().anyMatch(counts);
    }

    /** Whether a record that arrived then would be the newest, and no repeat. */
    boolean endsBefore(String arrival) {
        return writes.ceilingKey(arrival) == null;
    }

    KeyHistory copy() {
        prune();
        var copy = new KeyHistory();
        copy.epoch = epoch;
        copy.addAll(this);
        return copy;
    }

    String entry() {
        prune();
        var lines = new StringJoiner("\n");
        writes.descendingMap()
                .forEach((arrival, columns) ->
                        lines.add(arrival + "\t" + HexFormat.of().formatHex(columns.toByteArray())));
        return (epoch.isEmpty() ? lines : lines.add(EPOCH + epoch)).toString();
    }

    private void addAll(KeyHistory other) {
        other.writes.forEach((arrival, columns) ->
                writes.computeIfAbsent(arrival, _ -> new BitSet()).or(columns));
    }

    private BitSet numbersAfter(String arrival) {
        var later = new BitSet();
        writes.tailMap(arrival, false).values().forEach(later::or);
        return later;
    }

    private void prune() {
        if (writes.size() > 1) {
            var later = new BitSet();
            writes.descendingMap().values().forEach(columns -> {
                columns.andNot(later);
                later.or(columns);
            });
            writes.values().removeIf(BitSet::isEmpty);
        }
    }
}
