package dev.sluice.runtime.destination.postgres;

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
final class Ledger {
    static final String NAME = "sluice_deliveries";

    private Ledger() {}

    static String quoted(String schema) {
        return Sql.quote(schema) + "." + NAME;
    }

    static boolean exists(Sql sql, Table table) throws SQLException {
        return sql.query("SELECT to_regclass(?) IS NOT NULL", row -> row.getBoolean(1), quoted(table.schema()))
                .getFirst();
    }

    /** A table that is {@code fresh} has nothing of what an earlier one of its name was sent. */
    static void create(Sql sql, Table table, boolean fresh) throws SQLException {
        if (!exists(sql, table)) {
            sql.execute(
                    "CREATE TABLE " + quoted(table.schema())
                            + " (target text COLLATE \"C\", key text COLLATE \"C\", arrived text COLLATE \"C\", PRIMARY KEY (target, key))");
        } else if (fresh) {
            sql.query("DELETE FROM " + quoted(table.schema()) + " WHERE target = ?", _ -> true, table.name());
        }
    }

    /** The lines that no earlier delivery has brought, each once. */
    static List<Line> admitNew(Sql sql, Table table, List<Line> lines) throws SQLException {
        Map<String, Stretch> stretches = new LinkedHashMap<>();
        Map<String, Line> alone = new LinkedHashMap<>();
        Stretch current = null;
        for (Line line : lines) {
            if (current == null || !current.add(line)) {
                Stretch empty = Stretch.around(line.delivery());
                current = empty == null ? null : stretches.computeIfAbsent(empty.key(), _ -> empty);
                if (current == null || !current.add(line)) {
                    alone.put(line.key(), line);
                }
            }
        }
        List<Line> admitted = new ArrayList<>(lines.size());
        if (!stretches.isEmpty()) {
            admitStretches(sql, table, stretches, admitted);
        }
        if (!alone.isEmpty()) {
            admitted.addAll(admit(sql, table, alone.values(), _ -> "", "DO NOTHING"));
        }
        return admitted;
    }

    /** For each key the line that arrived last, unless a later record has taken that key. */
    static List<Line> admitNewest(Sql sql, Table table, List<Line> lines) throws SQLException {
        Map<String, Line> newest = new LinkedHashMap<>();
        lines.forEach(line -> newest.merge(
                line.key(),
                line,
                (a, b) -> a.delivery().arrival().compareTo(b.delivery().arrival()) > 0 ? a : b));
        return admit(
                sql,
                table,
                newest.values(),
                line -> line.delivery().arrival(),
                "DO UPDATE SET arrived = excluded.arrived WHERE known.arrived <= excluded.arrived");
    }

    private static List<Line> admit(
            Sql sql, Table table, Collection<Line> lines, Function<Line, String> note, String ifKnown)
            throws SQLException {
        Set<String> keys = new HashSet<>(sql.query(
                insertion(table) + ifKnown + " RETURNING key",
                row -> row.getString(1),
                table.name(),
                lines.stream().map(Line::key).toArray(String[]::new),
                lines.stream().map(note).toArray(String[]::new)));
        return lines.stream().filter(line -> keys.contains(line.key())).toList();
    }

    /** The first statement changes no note. It takes their locks, and reads them as the last holder left them. */
    private static void admitStretches(Sql sql, Table table, Map<String, Stretch> stretches, List<Line> admitted)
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
                stretches.values().stream().map(Stretch::lowest).toArray(String[]::new),
                stretches.values().stream().map(Stretch::highest).toArray(String[]::new),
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
    private static String insertion(Table table) {
        return "INSERT INTO " + quoted(table.schema()) + " AS known SELECT ?, key, arrived"
                + " FROM unnest(?::text[], ?::text[]) AS given (key, arrived) ORDER BY key COLLATE \"C\" ON CONFLICT (target, key) ";
    }
}
