package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.MessageId;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The table {@code sluice_deliveries}, in the schema of the target's table. It is written in the same transaction as the
 * rows, so a repeated delivery has no effect, whatever columns and indexes the target has. Its row locks also serialise
 * batches that have a key in common. Sluice may have no permission to delete from it.
 */
record DeliveryLog(SqlSession sql, PostgresTable table) {
    private static final String UNNOTED = "[not noted] ";

    /**
     * @param fresh the rows that were not delivered before, each once
     * @param foreign those that were, and not by their own load
     * @param command the number of the transaction's last command, if any fresh row has a load
     */
    record Recorded(List<TableRow> fresh, List<TableRow> foreign, int command) {}

    String quoted() {
        return SqlSession.quote(table.schema()) + "." + PostgresTable.DELIVERIES;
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

    /** Records the rows as delivered. Call it first in a transaction. */
    Recorded recordNew(List<TableRow> rows) throws SQLException {
        List<DeliveredRowBitmap.Span> spans = DeliveredRowBitmap.spans(rows);
        // An event's entry is complete at once, so a batch of new events takes one statement.
        Map<String, String> initial = new HashMap<>();
        int at = 0;
        for (DeliveredRowBitmap.Span span : spans) {
            TableRow first = rows.get(at);
            boolean event =
                    first.loadId() == null && first.delivery().deliveryId().message() instanceof MessageId.Text;
            initial.putIfAbsent(span.key(), event ? "" : DeliveredRowBitmap.EMPTY);
            at += span.size();
        }
        Map<String, String> known = lock(initial);
        Map<String, DeliveredRowBitmap> bitmaps = new HashMap<>();
        Map<String, DeliveredRowBitmap> changed = new HashMap<>();
        List<TableRow> fresh = new ArrayList<>(rows.size());
        List<TableRow> foreign = new ArrayList<>();
        Iterator<TableRow> remaining = rows.iterator();
        for (DeliveredRowBitmap.Span span : spans) {
            DeliveredRowBitmap bitmap = bitmaps.computeIfAbsent(
                    span.key(), key -> new DeliveredRowBitmap(known.getOrDefault(key, DeliveredRowBitmap.EMPTY)));
            int before = fresh.size();
            for (int bit = span.first(); bit < span.first() + span.size(); bit++) {
                TableRow row = remaining.next();
                if (bitmap.add(bit, row.loadId())) {
                    fresh.add(row);
                } else if (!bitmap.isFrom(bit, row.loadId())) {
                    foreign.add(row);
                }
            }
            if (fresh.size() > before && (known.containsKey(span.key()) || !"".equals(initial.get(span.key())))) {
                changed.put(span.key(), bitmap);
            }
        }
        return new Recorded(fresh, foreign, writeBitmaps(changed));
    }

    /** Lets rows of a load be delivered again. {@code rows} are their bits, by the keys of their blocks. */
    void release(String load, Map<String, BitSet> rows) throws SQLException {
        change(rows, (bitmap, bits) -> bitmap.release(bits, load));
    }

    /** Counts rows of a load as another's. */
    void passOn(String load, String heir, Map<String, BitSet> rows) throws SQLException {
        change(rows, (bitmap, bits) -> bitmap.passOn(bits, load, heir));
    }

    private void change(Map<String, BitSet> rows, BiConsumer<DeliveredRowBitmap, BitSet> change) throws SQLException {
        Map<String, DeliveredRowBitmap> bitmaps = new HashMap<>();
        lock(rows.keySet().stream().collect(Collectors.toMap(key -> key, _ -> DeliveredRowBitmap.EMPTY)))
                .forEach((key, entry) -> {
                    var bitmap = new DeliveredRowBitmap(entry);
                    change.accept(bitmap, Objects.requireNonNull(rows.get(key)));
                    bitmaps.put(key, bitmap);
                });
        writeBitmaps(bitmaps);
    }

    /**
     * A table that was emptied has none of the rows of earlier loads, which may have left no notes to take them back by.
     * Returns whether it ended the transaction. The entries of the rows must be locked.
     */
    boolean clearIfTableIsEmpty(List<TableRow> rows) throws SQLException {
        // A view, a policy or a trigger may put rows where Sluice does not see them.
        if (!table.readable()
                || table.view()
                || table.rowSecurity()
                || table.triggers().compareTo(PostgresTable.Triggers.BEFORE_INSERT) >= 0
                || !isTableEmpty()) {
            return false;
        }
        sql.rollback();
        Map<String, DeliveredRowBitmap> bitmaps = new HashMap<>();
        sql.query(
                "SELECT key, arrived FROM " + quoted()
                        + " WHERE target = ? AND (key ~ '^[^[].*-\\[[0-9]+-[0-9]+]' OR key = ANY (?::text[])) ORDER BY key FOR UPDATE",
                row -> bitmaps.put(row.getString(1), new DeliveredRowBitmap(row.getString(2))),
                table.name(),
                SqlSession.texts(DeliveredRowBitmap.spans(rows), DeliveredRowBitmap.Span::key));
        if (isTableEmpty()) {
            Set<String> loads = rows.stream()
                    .flatMap(row -> Stream.ofNullable(row.loadId()))
                    .collect(Collectors.toSet());
            bitmaps.values().forEach(bitmap -> bitmap.retain(loads));
            writeBitmaps(bitmaps);
        }
        sql.commit();
        return true;
    }

    /** Records that a load wrote rows without notes in the {@link UndoTable}, so that an undo does not take it for empty. */
    void markUnnoted(String scope) throws SQLException {
        sql.update(
                "INSERT INTO " + quoted() + " VALUES (?, ?, '') ON CONFLICT DO NOTHING", table.name(), UNNOTED + scope);
    }

    boolean hasUnnoted(List<String> scopes) throws SQLException {
        return !read(scopes.stream().map(scope -> UNNOTED + scope).toList()).isEmpty();
    }

    /** Adds the entries that are new. Locks the others, and returns them as the last holder left them. */
    Map<String, String> lock(Map<String, String> entries) throws SQLException {
        // A conflict locks its row although it changes nothing.
        Set<String> others = new HashSet<>(entries.keySet());
        upsert(entries, "known.arrived WHERE false RETURNING key", row -> others.remove(row.getString(1)));
        return read(others);
    }

    Map<String, String> read(Collection<String> keys) throws SQLException {
        Map<String, String> entries = new HashMap<>();
        if (!keys.isEmpty()) {
            sql.query(
                    "SELECT wanted, arrived FROM unnest(?::text[]) AS wanted, LATERAL (SELECT arrived FROM " + quoted()
                            + " WHERE target = ? AND key = wanted OFFSET 0) AS entry",
                    row -> entries.put(row.getString(1), row.getString(2)),
                    SqlSession.texts(keys),
                    table.name());
        }
        return entries;
    }

    void write(Map<String, String> entries) throws SQLException {
        upsert(entries, "excluded.arrived", _ -> true);
    }

    /** The SQL for the transactions that last wrote the entries of rows without keys. Its parameter is the table's name. */
    String appendingTransactions() {
        return "SELECT xmin FROM " + quoted() + " WHERE target = ? AND key !~ '^[0-9a-f]{32}$'";
    }

    /** Returns the number of the command in its transaction. */
    private int writeBitmaps(Map<String, DeliveredRowBitmap> bitmaps) throws SQLException {
        return upsert(
                        bitmaps.entrySet().stream()
                                .collect(Collectors.toMap(
                                        Map.Entry::getKey,
                                        entry -> entry.getValue().entry())),
                        "excluded.arrived RETURNING cmin",
                        row -> row.getInt(1))
                .stream()
                .findFirst()
                .orElse(0);
    }

    private boolean isTableEmpty() throws SQLException {
        return sql.query("SELECT FROM " + table.quoted() + " LIMIT 1", _ -> true)
                .isEmpty();
    }

    /** Keys are locked in sorted order, so that batches cannot deadlock. */
    private <T> List<T> upsert(Map<String, String> entries, String onConflict, SqlSession.RowReader<T> reader)
            throws SQLException {
        return entries.isEmpty()
                ? List.of()
                : sql.query(
                        "INSERT INTO " + quoted() + " AS known SELECT ?, key, arrived"
                                + " FROM unnest(?::text[], ?::text[]) AS given (key, arrived) ORDER BY key COLLATE \"C\""
                                + " ON CONFLICT (target, key) DO UPDATE SET arrived = " + onConflict,
                        reader,
                        table.name(),
                        SqlSession.texts(entries.keySet()),
                        SqlSession.texts(entries.values()));
    }
}
