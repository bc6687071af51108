package dev.sluice.runtime.target.postgres;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * When each column of one key's row was last written, so that a record that is delivered late still fills the columns
 * that no later record has. Its text is the key's entry in the delivery log, a stored format: a line for each record
 * that still counts, the newest first, with its arrival, a tab, and the numbers of its columns as a bitmap.
 */
final class KeyHistory {
    private final NavigableMap<String, BitSet> writes = new TreeMap<>();

    /** A line of an earlier release has no bitmap, and stands for {@code allColumns}. */
    static KeyHistory parse(String entry, List<TableColumn> allColumns) {
        var history = new KeyHistory();
        entry.lines().forEach(line -> {
            int tab = line.lastIndexOf('\t');
            if (tab < 0) {
                history.add(line, allColumns);
            } else {
                history.writes.put(
                        line.substring(0, tab), BitSet.valueOf(HexFormat.of().parseHex(line, tab + 1, line.length())));
            }
        });
        return history;
    }

    /** Notes a record, and returns those of its columns that no later record has written. */
    List<TableColumn> add(TableRow row) {
        return add(row.delivery().arrivalOrder(), row.columns());
    }

    private List<TableColumn> add(String arrival, List<TableColumn> columns) {
        BitSet written = writes.computeIfAbsent(arrival, _ -> new BitSet());
        columns.forEach(column -> written.set(column.number()));
        var later = new BitSet();
        writes.tailMap(arrival, false).values().forEach(later::or);
        return later.isEmpty()
                ? columns
                : columns.stream().filter(column -> !later.get(column.number())).toList();
    }

    String entry() {
        var lines = new StringJoiner("\n");
        var later = new BitSet();
        writes.descendingMap().forEach((arrival, columns) -> {
            columns.andNot(later);
            later.or(columns);
            if (!columns.isEmpty()) {
                lines.add(arrival + "\t" + HexFormat.of().formatHex(columns.toByteArray()));
            }
        });
        return lines.toString();
    }
}
