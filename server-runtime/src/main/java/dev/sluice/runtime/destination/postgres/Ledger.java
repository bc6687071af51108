package dev.sluice.runtime.destination.postgres;

import java.sql.SQLException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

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

    /** The keys of the rows that are to be written: new ones, and for an upsert those that no later record has taken. */
    static Set<String> admit(Sql sql, Table table, Collection<Line> lines, boolean upsert) throws SQLException {
        return new HashSet<>(sql.query(
                "INSERT INTO " + quoted(table.schema()) + " AS known SELECT ?, key, arrived"
                        + " FROM unnest(?::text[], ?::text[]) AS given (key, arrived) ORDER BY key COLLATE \"C\" ON CONFLICT (target, key) "
                        + (upsert
                                ? "DO UPDATE SET arrived = excluded.arrived WHERE known.arrived <= excluded.arrived"
                                : "DO NOTHING")
                        + " RETURNING key",
                row -> row.getString(1),
                table.name(),
                lines.stream().map(Line::key).toArray(String[]::new),
                lines.stream()
                        .map(line -> upsert ? line.delivery().arrival() : "")
                        .toArray(String[]::new)));
    }
}
