package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.MessageId;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

    /** If the target's table is new, the entries of an earlier table with its name are deleted. */
    void create(boolean newTable) throws SQLException {
        if (!table.hasLog()) {
            sql.execute(
                    "CREATE TABLE " + quoted()
                            + " (target text COLLATE \"C\", key text COLLATE \"C\", arrived text COLLATE \"C\", PRIMARY KEY (target, key))");
        } else if (newTable) {
            sql.query("DELETE FROM " + quoted() + " WHERE target = ?", _ -> true, table.name());
        }
    }

    /** Records the rows as delivered, and returns those that were not before, each once. Call it first in a transaction. */
    List<TableRow> recordNew(List<TableRow> rows) throws SQLException {
        Map<String, DeliveredRowBitmap> bitmaps = new LinkedHashMap<>();
        Map<String, TableRow> events = new LinkedHashMap<>();
        DeliveredRowBitmap current = null;
        for (TableRow row : rows) {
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
        List<TableRow> fresh = new ArrayList<>(rows.size());
        if (!bitmaps.isEmpty()) {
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

    /**
     * Records the rows, which are in the order of their arrival, under their {@code keys}. Returns for each row the columns
     * that no record has written which arrived later and was delivered before.
     */
    List<List<TableColumn>> recordWrites(List<String> keys, List<TableRow> rows) throws SQLException {
        Map<String, KeyHistory> histories = new HashMap<>();
        List<List<TableColumn>> changed = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            changed.add(histories
                    .computeIfAbsent(keys.get(i), _ -> new KeyHistory())
                    .add(rows.get(i)));
        }
        // The first statement completes the entries of new keys. It locks the others, and reads them.
        Map<String, KeyHistory> known = new HashMap<>();
        upsert(histories, KeyHistory::entry, "DO UPDATE SET arrived = known.arrived")
                .forEach((key, entry) -> {
                    if (!entry.equals(Objects.requireNonNull(histories.get(key)).entry())) {
                        known.put(key, KeyHistory.parse(entry, table.columns()));
                    }
                });
        for (int i = 0; i < rows.size(); i++) {
            KeyHistory history = known.get(keys.get(i));
            if (history != null) {
                changed.set(i, history.add(rows.get(i)));
            }
        }
        if (!known.isEmpty()) {
            upsert(known, KeyHistory::entry, "DO UPDATE SET arrived = excluded.arrived");
        }
        return changed;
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
