package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.migration.PostgresRowEntriesMigration;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * The table {@code sluice_deliveries}, in the schema of the target's table. It is written in the same transaction as the
 * rows, so a repeated delivery has no effect, whatever columns and indexes the target has. Its row locks also serialise
 * batches that have a key in common.
 */
record DeliveryLog(SqlSession sql, PostgresTable table) {
    static final String NAME = "sluice_deliveries";

    String quoted() {
        return SqlSession.quote(table.schema()) + "." + NAME;
    }

    boolean exists() throws SQLException {
        return sql.query("SELECT to_regclass(?) IS NOT NULL", row -> row.getBoolean(1), quoted())
                .getFirst();
    }

    /** If the target's table is new, the entries of an earlier table with its name are deleted. */
    void create(boolean newTable) throws SQLException {
        if (!exists()) {
            sql.execute(
                    "CREATE TABLE " + quoted()
                            + " (target text COLLATE \"C\", key text COLLATE \"C\", arrived text COLLATE \"C\", PRIMARY KEY (target, key))");
        } else if (newTable) {
            sql.query("DELETE FROM " + quoted() + " WHERE target = ?", _ -> true, table.name());
        }
    }

    /** Records the rows as delivered, and returns those that were not before, each once. Call it first in a transaction. */
    List<CopyRow> recordNew(List<CopyRow> rows) throws SQLException {
        Map<String, DeliveredRowBitmap> bitmaps = new LinkedHashMap<>();
        Map<String, CopyRow> events = new LinkedHashMap<>();
        DeliveredRowBitmap current = null;
        for (CopyRow row : rows) {
            DeliveryId id = row.delivery().deliveryId();
            if (id.message() instanceof MessageId.Row fileRow) {
                if (current == null || !current.covers(id, fileRow)) {
                    var empty = new DeliveredRowBitmap(id, fileRow);
                    current = bitmaps.computeIfAbsent(empty.key(), _ -> empty);
                }
                current.add(fileRow, row);
            } else {
                events.put(id.toString(), row);
            }
        }
        List<CopyRow> fresh = new ArrayList<>(rows.size());
        if (!bitmaps.isEmpty()) {
            new PostgresRowEntriesMigration(sql.connection(), quoted(), table.name()).runOnce();
            // The first statement changes no entry. It locks them, and reads them as the last holder left them.
            Map<String, String> bits = upsert(bitmaps, _ -> "", "DO UPDATE SET arrived = known.arrived");
            bitmaps.forEach((key, bitmap) -> bits.put(key, bitmap.merge(Objects.requireNonNull(bits.get(key)), fresh)));
            upsert(bits, merged -> merged, "DO UPDATE SET arrived = excluded.arrived");
        }
        if (!events.isEmpty()) {
            events.keySet().retainAll(upsert(events, _ -> "", "DO NOTHING").keySet());
            fresh.addAll(events.values());
        }
        return fresh;
    }

    /** Returns the row that arrived last for each key, unless the table has had a later one for that key. */
    List<CopyRow> recordNewest(List<CopyRow> rows) throws SQLException {
        Function<CopyRow, String> arrival = row -> row.delivery().arrivalOrder();
        Map<String, CopyRow> newest = new LinkedHashMap<>();
        rows.forEach(row -> newest.merge(row.key(), row, BinaryOperator.maxBy(Comparator.comparing(arrival))));
        newest.keySet()
                .retainAll(upsert(
                                newest,
                                arrival,
                                "DO UPDATE SET arrived = excluded.arrived WHERE known.arrived <= excluded.arrived")
                        .keySet());
        return List.copyOf(newest.values());
    }

    /** Returns the entries that were written. Keys are locked in sorted order, so that batches cannot deadlock. */
    private <T> Map<String, String> upsert(Map<String, T> entries, Function<T, String> value, String onConflict)
            throws SQLException {
        Map<String, String> written = new HashMap<>();
        sql.query(
                "INSERT INTO " + quoted() + " AS known SELECT ?, key, arrived"
                        + " FROM unnest(?::text[], ?::text[]) AS given (key, arrived) ORDER BY key COLLATE \"C\""
                        + " ON CONFLICT (target, key) " + onConflict + " RETURNING key, arrived",
                row -> written.put(row.getString(1), row.getString(2)),
                table.name(),
                entries.keySet().toArray(String[]::new),
                entries.values().stream().map(value).toArray(String[]::new));
        return written;
    }
}
