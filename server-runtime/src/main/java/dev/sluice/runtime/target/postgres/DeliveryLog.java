package dev.sluice.runtime.target.postgres;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The table {@code sluice_deliveries}, beside the target's own. Written in the same transaction as the rows, it makes a
 * repeated delivery do nothing, whatever columns and indexes the target has. Its row locks also put batches that race
 * for one key in line.
 */
final class DeliveryLog {
    static final String NAME = "sluice_deliveries";

    private DeliveryLog() {}

    static String quoted(String schema) {
        return SqlSession.quote(schema) + "." + NAME;
    }

    static boolean exists(SqlSession sql, PostgresTable table) throws SQLException {
        return sql.query("SELECT to_regclass(?) IS NOT NULL", row -> row.getBoolean(1), quoted(table.schema()))
                .getFirst();
    }

    /** A table that is {@code fresh} has nothing of what an earlier one of its name was sent. */
    static void create(SqlSession sql, PostgresTable table, boolean fresh) throws SQLException {
        if (!exists(sql, table)) {
            sql.execute(
                    "CREATE TABLE " + quoted(table.schema())
                            + " (target text COLLATE \"C\", key text COLLATE \"C\", arrived text COLLATE \"C\", PRIMARY KEY (target, key))");
        } else if (fresh) {
            sql.query("DELETE FROM " + quoted(table.schema()) + " WHERE target = ?", _ -> true, table.name());
        }
    }

    /** The lines that no earlier delivery has brought, each once. */
    static List<CopyRow> recordNew(SqlSession sql, PostgresTable table, List<CopyRow> lines) throws SQLException {
        Map<String, DeliveredRowBitmap> stretches = new LinkedHashMap<>();
        Map<String, CopyRow> alone = new LinkedHashMap<>();
        DeliveredRowBitmap current = null;
        for (CopyRow line : lines) {
            if (current == null || !current.add(line)) {
                DeliveredRowBitmap empty = DeliveredRowBitmap.around(line.delivery());
                current = empty == null ? null : stretches.computeIfAbsent(empty.key(), _ -> empty);
                if (current == null || !current.add(line)) {
                    alone.put(line.key(), line);
                }
            }
        }
        List<CopyRow> admitted = new ArrayList<>(lines.size());
        if (!stretches.isEmpty()) {
            admitStretches(sql, table, stretches, admitted);
        }
        if (!alone.isEmpty()) {
            admitted.addAll(admit(sql, table, alone.values(), _ -> "", "DO NOTHING"));
        }
        return admitted;
    }

    /** For each key the line that arrived last, unless a later record has taken that key. */
    static List<CopyRow> recordNewest(SqlSession sql, PostgresTable table, List<CopyRow> lines) throws SQLException {
        Map<String, CopyRow> newest = new LinkedHashMap<>();
        lines.forEach(line -> newest.merge(
                line.key(),
                line,
                (a, b) -> a.delivery().arrivalOrder().compareTo(b.delivery().arrivalOrder()) > 0 ? a : b));
        return admit(
                sql,
                table,
                newest.values(),
                line -> line.delivery().arrivalOrder(),
                "DO UPDATE SET arrived = excluded.arrived WHERE known.arrived <= excluded.arrived");
    }

    private static List<CopyRow> admit(
            SqlSession sql,
            PostgresTable table,
            Collection<CopyRow> lines,
            Function<CopyRow, String> note,
            String ifKnown)
            throws SQLException {
        Set<String> keys = new HashSet<>(sql.query(
                insertion(table) + ifKnown + " RETURNING key",
                row -> row.getString(1),
                table.name(),
                lines.stream().map(CopyRow::key).toArray(String[]::new),
                lines.stream().map(note).toArray(String[]::new)));
        return lines.stream().filter(line -> keys.contains(line.key())).toList();
    }

    /** The first statement changes no note. It takes their locks, and reads them as the last holder left them. */
    private static void admitStretches(
            SqlSession sql, PostgresTable table, Map<String, DeliveredRowBitmap> stretches, List<CopyRow> admitted)
            throws SQLException {
        String[] keys = stretches.keySet().toArray(String[]::new);
        Map<String, String> notes = new HashMap<>();
        sql.query(
                insertion(table) + "DO UPDATE SET arrived = known.arrived RETURNING key, arrived",
                row -> notes.put(row.getString(1), row.getString(2)),
                table.name(),
                keys,
                Stream.of(keys).map(_ -> "").toArray(String[]::new));
        // The offset keeps the planner from any join but a look at the index for each stretch.
        Set<String> notedAlone = Set.copyOf(sql.query(
                "SELECT key FROM unnest(?::text[], ?::text[]) AS stretch (lowest, highest), LATERAL (SELECT key FROM "
                        + quoted(table.schema())
                        + " WHERE target = ? AND key BETWEEN lowest AND highest OFFSET 0) AS noted",
                row -> row.getString(1),
                stretches.values().stream().map(DeliveredRowBitmap::lowest).toArray(String[]::new),
                stretches.values().stream().map(DeliveredRowBitmap::highest).toArray(String[]::new),
                table.name()));
        List<String> changed = new ArrayList<>();
        stretches.forEach((key, stretch) ->
                changed.add(stretch.admit(Objects.requireNonNull(notes.get(key)), notedAlone, admitted)));
        sql.query(
                insertion(table) + "DO UPDATE SET arrived = excluded.arrived",
                _ -> true,
                table.name(),
                keys,
                changed.toArray(String[]::new));
    }

    /** Keys are locked in one order, so that batches that race cannot wait for each other. */
    private static String insertion(PostgresTable table) {
        return "INSERT INTO " + quoted(table.schema()) + " AS known SELECT ?, key, arrived"
                + " FROM unnest(?::text[], ?::text[]) AS given (key, arrived) ORDER BY key COLLATE \"C\" ON CONFLICT (target, key) ";
    }
}
