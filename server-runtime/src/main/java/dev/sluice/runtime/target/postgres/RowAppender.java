package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.postgres.sql.CopyText;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowFormat;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds the rows that were not delivered before, in one transaction. What one statement adds for a load gets one note,
 * which holds the rows as they were sent.
 */
record RowAppender(UndoTable notes) {
    private static final Pattern CONSTANT = Pattern.compile("'([^'\\\\]*+)'::[\\w .\"\\[\\]]+|(-?[0-9.]+|true|false)");

    /**
     * The note of an {@link UndoTable.Batch}.
     *
     * @param command the {@code cmin} of its rows, which tells them from the rows that its triggers changed
     * @param serial the column whose values the server gave, and which make the first line of the batch's content
     * @param implied columns that the rows left out, and in which they all got the {@code impliedCells}
     */
    record Note(
            int command,
            List<RowFormat.Stored> columns,
            RowFormat.@Nullable Stored serial,
            List<RowFormat.Stored> implied,
            List<@Nullable String> impliedCells) {}

    /** Rows that one statement can write. */
    private record Shape(@Nullable String load, List<TableColumn> columns) {}

    void append(List<TableRow> rows, EffectListener effects) throws SQLException {
        var log = new DeliveryLog(notes.sql(), notes.table());
        DeliveryLog.Recorded recorded = log.recordNew(rows);
        if (recorded.foreign().stream().anyMatch(row -> row.delivery().load() != null)
                && log.clearIfTableIsEmpty(rows)) {
            recorded = log.recordNew(rows);
        }
        recorded.foreign().forEach(row -> effects.report(row.delivery(), Effect.ALREADY_THERE));
        Map<Shape, List<TableRow>> shapes = shapes(recorded.fresh());
        // Each statement that writes takes the next command number. Rows of no load go last, as no note follows them.
        int command = recorded.command();
        for (Map.Entry<Shape, List<TableRow>> group : shapes.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().load() == null))
                .toList()) {
            String load = group.getKey().load();
            List<TableRow> some = group.getValue();
            if (load != null && notes.table().notes() == PostgresTable.Notes.USABLE) {
                command = appendNoted(load, some, command + 1);
            } else {
                insert(some, CopyText.write(cells(some)));
                if (load != null) {
                    log.markUnnoted(notes.scope(load));
                }
            }
        }
    }

    private static Map<Shape, List<TableRow>> shapes(List<TableRow> rows) {
        Map<Shape, List<TableRow>> shapes = new LinkedHashMap<>();
        TableRow previous = null;
        List<TableRow> same = new ArrayList<>();
        for (TableRow row : rows) {
            if (previous == null
                    || !Objects.equals(previous.columns(), row.columns())
                    || !Objects.equals(previous.loadId(), row.loadId())) {
                same = shapes.computeIfAbsent(new Shape(row.loadId(), row.columns()), _ -> new ArrayList<>());
            }
            same.add(row);
            previous = row;
        }
        return shapes;
    }

    /** Returns the number of its last command. */
    private int appendNoted(String load, List<TableRow> rows, int command) throws SQLException {
        PostgresTable table = notes.table();
        List<TableColumn> columns = rows.getFirst().columns();
        TableColumn serial = serialKey(columns);
        List<TableColumn> returned = serial == null ? columnsToReadBack(columns) : List.of();
        byte[] text;
        if (serial != null) {
            text = CopyText.write(cells(rows));
            List<@Nullable String> ids = insertNumbered(rows, text, serial, command);
            serial = ids.size() == rows.size() ? serial : null;
            text = serial == null ? text : ArrayUtils.addAll(CopyText.write(List.of(ids)), text);
        } else if (returned.isEmpty()) {
            text = CopyText.write(cells(rows));
            insert(rows, text);
        } else {
            List<List<@Nullable String>> stored = insertReturning(rows, returned);
            // If a trigger has passed over some rows, the others cannot be told apart.
            text = CopyText.write(stored.size() == rows.size() ? stored : cells(rows));
            columns = stored.size() == rows.size() ? returned : columns;
        }
        List<TableColumn> implied = new ArrayList<>();
        List<@Nullable String> impliedCells = new ArrayList<>();
        for (TableColumn column : table.triggers() == PostgresTable.Triggers.NONE && !table.view()
                ? table.columns()
                : List.<TableColumn>of()) {
            Matcher constant = column.fallback() == null ? null : CONSTANT.matcher(column.fallback());
            if (!column.computed() && !columns.contains(column) && (constant == null || constant.matches())) {
                implied.add(column);
                impliedCells.add(
                        constant == null ? null : Objects.requireNonNullElse(constant.group(1), constant.group()));
            }
        }
        return notes.addBatch(
                load,
                rows.getFirst().delivery().arrivalOrder(),
                rows.size(),
                Json.text(new Note(
                        command,
                        RowFormat.Stored.of(columns),
                        serial == null ? null : new RowFormat.Stored(serial.name(), serial.number()),
                        RowFormat.Stored.of(implied),
                        impliedCells)),
                Json.text(DeliveredRowBitmap.spans(rows)),
                text);
    }

    /** The primary key, if it is one column that the server counts up. Such rows can be copied, and found afterwards. */
    private @Nullable TableColumn serialKey(List<TableColumn> sent) {
        List<TableColumn> key =
                notes.table().columns().stream().filter(TableColumn::primary).toList();
        return key.size() == 1
                        && notes.table().isPlain()
                        && notes.table().readable()
                        && !sent.contains(key.getFirst())
                        && key.getFirst().type().startsWith("int")
                        && String.valueOf(key.getFirst().fallback()).matches("(nextval\\(.*\\))?")
                ? key.getFirst()
                : null;
    }

    /** Returns the rows' ids. Some are missing if the table has higher ids than its sequence gives. */
    private List<@Nullable String> insertNumbered(List<TableRow> rows, byte[] text, TableColumn id, int command)
            throws SQLException {
        String table = notes.table().quoted();
        long highest = notes.sql()
                .query("SELECT max(" + id.quoted() + ") FROM " + table, row -> row.getLong(1))
                .getFirst();
        insert(rows, text);
        // With both bounds the server takes the index, also for a table that it has no statistics of.
        return notes.sql()
                .<@Nullable String>query(
                        "SELECT %1$s FROM %2$s WHERE %1$s > ? AND %1$s <= (SELECT max(%1$s) FROM %2$s) AND xmin = (SELECT (txid_current() %% 4294967296)::text::xid) AND cmin = (SELECT ?::text::cid) ORDER BY 1"
                                .formatted(id.quoted(), table),
                        row -> row.getString(1),
                        highest,
                        command);
    }

    /** All columns, if the server gives the rows their primary key or may alter them. Otherwise the sent values will do. */
    private List<TableColumn> columnsToReadBack(List<TableColumn> sent) {
        PostgresTable table = notes.table();
        boolean needed = table.triggers() == PostgresTable.Triggers.BEFORE_INSERT
                || table.columns().stream()
                        .anyMatch(column -> column.primary() && !column.computed() && !sent.contains(column));
        // RETURNING fails under most rules, and for a row that a policy lets the user add but not see.
        return needed
                        && table.readable()
                        && !table.view()
                        && !table.rowSecurity()
                        && table.triggers() != PostgresTable.Triggers.RULES
                ? new RowFormat(table).columns()
                : List.of();
    }

    private void insert(List<TableRow> rows, byte[] text) throws SQLException {
        PostgresTable table = notes.table();
        List<TableColumn> columns = rows.getFirst().columns();
        // COPY refuses views and row-level security.
        if (table.view() || table.rowSecurity()) {
            var statements = new RowStatements(table, List.of(), columns);
            notes.sql().update(statements.insert(), statements.parameters(rows));
        } else {
            notes.sql().copy(table.quoted(), names(columns), text);
        }
    }

    private List<List<@Nullable String>> insertReturning(List<TableRow> rows, List<TableColumn> returned)
            throws SQLException {
        var statements =
                new RowStatements(notes.table(), List.of(), rows.getFirst().columns());
        return notes.sql()
                .query(
                        statements.insert() + " RETURNING " + names(returned),
                        row -> {
                            List<@Nullable String> cells = new ArrayList<>(returned.size());
                            for (int i = 1; i <= returned.size(); i++) {
                                cells.add(row.getString(i));
                            }
                            return cells;
                        },
                        statements.parameters(rows));
    }

    private static List<List<@Nullable String>> cells(List<TableRow> rows) {
        return rows.stream().map(TableRow::cells).toList();
    }

    private static String names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::quoted).collect(Collectors.joining(", "));
    }
}
