package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.spi.UndoLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * The table {@code sluice_undo}, in the schema of the target's table, which is written in the same transaction as the
 * rows. It has a row for each batch of a load and for each step of an undo, which this class keeps, and one for each
 * write of a key, which {@link KeyWriteStore} keeps. All are stored formats.
 *
 * @param keyFields targets of one table share their notes exactly if these are equal
 */
record UndoTable(SqlSession sql, PostgresTable table, List<String> keyFields) {
    private static final int FAST_COMPRESSION = -3;
    private static final String BATCH = "[batch] ";
    private static final String RESULT = "[result] ";
    private static final String ROW = " WHERE target = ? AND key = ? AND arrived = ?";
    private static final String OF_LOADS = " WHERE target = ? AND key = ANY (?::text[])";
    private static final String READS_ALL_ROWS =
            "(has_table_privilege(grantee, other.oid, 'SELECT') AND (NOT other.relrowsecurity"
                    + " OR (SELECT rolbypassrls FROM pg_roles WHERE oid = grantee)))";

    // A dump and restore gives rows new transaction ids, and the ids in rows repeat after 2^32.
    private static final String XID_HOLDS =
            "xmin::text::bigint = xid % 4294967296 AND txid_snapshot_xmax(txid_current_snapshot()) - xid < 1e9";
    // A note that is rewritten gets a new xid, by which the test above goes, and keeps that of its rows in "earlier".
    private static final String ROWS_TXID = "coalesce(earlier::bigint, xid)";
    private static final String ROWS_XID = "(" + ROWS_TXID + " % 4294967296)::text::xid";
    private static final String REWRITTEN =
            "earlier = " + ROWS_TXID + ", xid = CASE WHEN " + XID_HOLDS + " THEN txid_current() END";

    /**
     * The note of the rows that one statement appended, or of the keys that one transaction wrote.
     *
     * @param xid the {@code xmin} of its rows, or null if that no longer tells them from others
     */
    record Batch(String load, String id, @Nullable String xid, int size, String note) {}

    String quoted() {
        return SqlSession.quote(table.schema()) + "." + PostgresTable.NOTES;
    }

    /**
     * The notes hold values of the targets' rows, so the schema's default privileges must not apply to them. A role that can
     * read every other table of the schema may read them, as its {@code pg_dump} would otherwise fail from now on.
     */
    void create() throws SQLException {
        sql.execute("""
                CREATE TABLE %1$s (target text COLLATE "C", key text COLLATE "C", arrived text COLLATE "C", load text,
                  done boolean, xid bigint, size int, note text, earlier text, written text, content bytea,
                  PRIMARY KEY (target, key, arrived));
                ALTER TABLE %1$s ALTER content SET STORAGE EXTERNAL""".formatted(quoted()));
        for (String role : sql.query("""
                SELECT DISTINCT CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
                FROM pg_class, aclexplode(relacl) WHERE oid = to_regclass(?) AND grantee <> relowner""", row -> row.getString(1), quoted())) {
            sql.execute("REVOKE ALL ON " + quoted() + " FROM " + role);
        }
        for (String role : sql.query(
                """
                SELECT DISTINCT grantee::regrole::text FROM pg_class log, aclexplode(relacl)
                WHERE log.oid = to_regclass(?) AND grantee NOT IN (0, relowner) AND NOT EXISTS (
                  SELECT FROM pg_class other WHERE relnamespace = log.relnamespace AND relkind IN ('r', 'p') AND relname <> ? AND NOT %s)""".formatted(READS_ALL_ROWS),
                row -> row.getString(1),
                SqlSession.quote(table.schema()) + "." + PostgresTable.DELIVERIES,
                PostgresTable.NOTES)) {
            sql.execute("GRANT SELECT ON " + quoted() + " TO " + role);
        }
    }

    /** Takes the notes from roles that only read them and may not read this table, before its rows go into them. */
    void revokeFromOutsiders() throws SQLException {
        for (String role :
                sql.query("""
                SELECT grantee::regrole::text FROM pg_class notes, aclexplode(notes.relacl), pg_class other
                WHERE notes.oid = to_regclass(?) AND pg_has_role(notes.relowner, 'USAGE') AND other.oid = to_regclass(?)
                  AND grantee <> 0 AND NOT has_table_privilege(grantee, notes.oid, 'INSERT') AND NOT %s""".formatted(READS_ALL_ROWS), row -> row.getString(1), quoted(), table.quoted())) {
            sql.execute(
                    "SELECT pg_advisory_xact_lock(hashtext('sluice')); REVOKE SELECT ON " + quoted() + " FROM " + role);
            sql.commit();
        }
    }

    /** Returns the number of this command in its transaction. {@code first} is the batch's earliest arrival. */
    int addBatch(String load, String first, int size, String note, String marks, byte[] content) throws SQLException {
        return sql.query(
                        "INSERT INTO " + quoted()
                                + " (target, key, arrived, load, done, xid, size, note, written, content)"
                                + " VALUES (?, ?, ? || ' ' || txid_current(), ?, false, txid_current(), ?, ?, ?, ?) RETURNING cmin",
                        row -> row.getInt(1),
                        table.name(),
                        BATCH + scope(load),
                        first,
                        load,
                        size,
                        note,
                        marks,
                        compress(content))
                .getFirst();
    }

    /** The batches that are not taken back, the last first, so that a row comes before those that it may refer to. */
    List<Batch> openBatches(Set<String> loads, long rows) throws SQLException {
        return batches(loads, " AND NOT done", rows);
    }

    List<Batch> allBatches(Set<String> loads) throws SQLException {
        return batches(loads, "", Long.MAX_VALUE);
    }

    long remaining(Set<String> loads) throws SQLException {
        return sql.query(
                        "SELECT sum(size) FROM " + quoted() + OF_LOADS + " AND NOT done",
                        row -> row.getLong(1),
                        table.name(),
                        keys(BATCH, loads))
                .getFirst();
    }

    /** No write of the loads arrived before this. Null if they have none. */
    @Nullable
    String firstArrival(Set<String> loads) throws SQLException {
        return sql.query(
                        "SELECT min((SELECT regexp_replace(min(arrived), ' [0-9]+$', '') FROM " + quoted()
                                + " WHERE target = ? AND key = scope)) FROM unnest(?::text[]) AS scope",
                        row -> Optional.ofNullable(row.getString(1)),
                        table.name(),
                        keys(BATCH, loads))
                .getFirst()
                .orElse(null);
    }

    /** The transactions that wrote the loads' rows, in any table of the schema. */
    List<String> transactions(Set<String> loads) throws SQLException {
        return sql.query(
                """
                WITH RECURSIVE tables (name) AS (
                  SELECT min(target) FROM %1$s UNION ALL
                  SELECT (SELECT min(target) FROM %1$s WHERE target > name) FROM tables WHERE name IS NOT NULL)
                SELECT id FROM tables, unnest(?::text[]) AS prefix, LATERAL (
                  SELECT xmin FROM %1$s WHERE target = name AND key > prefix || ' ' AND key < prefix || '!' AND %2$s OFFSET 0) AS batches (id)""".formatted(quoted(), XID_HOLDS),
                row -> row.getString(1),
                SqlSession.texts(loads, load -> BATCH + load));
    }

    /** The SQL for the transactions that appended rows to the table. Its parameter is the table's name. */
    String appendingTransactions() {
        return "SELECT " + ROWS_XID + " FROM " + quoted() + " WHERE target = ? AND key LIKE '" + BATCH + "% []' AND "
                + XID_HOLDS;
    }

    /** The rows that a batch appended, or its keys. */
    byte[] content(Batch batch) throws SQLException {
        return sql.query(
                        "SELECT content FROM " + quoted() + ROW,
                        row -> decompress(row.getBytes(1)),
                        table.name(),
                        BATCH + scope(batch.load()),
                        batch.id())
                .getFirst();
    }

    /** Where the {@link DeliveryLog} has the rows that a batch appended. */
    String marks(Batch batch) throws SQLException {
        return sql.query(
                        "SELECT written FROM " + quoted() + ROW,
                        row -> row.getString(1),
                        table.name(),
                        BATCH + scope(batch.load()),
                        batch.id())
                .getFirst();
    }

    void markDone(Batch batch) throws SQLException {
        sql.update(
                "UPDATE " + quoted() + " SET done = true" + ROW, table.name(), BATCH + scope(batch.load()), batch.id());
    }

    /** Ends a batch of appended rows of which some stay. The marks and the content are of those alone. */
    void keep(Batch batch, int size, String marks, byte[] content) throws SQLException {
        sql.update(
                "UPDATE " + quoted() + " SET done = true, size = ?, written = ?, content = ?, " + REWRITTEN + ROW,
                size,
                marks,
                compress(content),
                table.name(),
                BATCH + scope(batch.load()),
                batch.id());
    }

    /** Makes a batch of appended rows an open one of another load. */
    void passOn(Batch batch, String heir) throws SQLException {
        sql.update(
                "UPDATE " + quoted() + " SET done = false, key = ?, load = ?, " + REWRITTEN + ROW,
                BATCH + scope(heir),
                heir,
                table.name(),
                BATCH + scope(batch.load()),
                batch.id());
    }

    void delete(Batch batch) throws SQLException {
        sql.update("DELETE FROM " + quoted() + ROW, table.name(), BATCH + scope(batch.load()), batch.id());
    }

    void addResult(String load, UndoTally tally) throws SQLException {
        sql.update(
                "INSERT INTO " + quoted() + " (target, key, arrived, size, note, content)"
                        + " VALUES (?, ?, lpad(txid_current()::text, 20, '0') || ' ' || clock_timestamp(), ?, ?, ?)",
                table.name(),
                RESULT + scope(load),
                tally.kept().size(),
                Json.text(tally.result(0)),
                compress(Json.bytes(tally.kept())));
    }

    List<UndoLog.Result> results(Set<String> loads) throws SQLException {
        return sql.query(
                "SELECT note FROM " + quoted() + OF_LOADS + " ORDER BY arrived, key",
                row -> Json.read(row.getString(1), UndoLog.Result.class),
                table.name(),
                keys(RESULT, loads));
    }

    List<UndoApi.Row> kept(Set<String> loads, long from, long to) throws SQLException {
        List<UndoApi.Row> kept = new ArrayList<>();
        sql.query(
                "SELECT content, total - size FROM (SELECT content, size, sum(size) OVER (ORDER BY arrived, key) AS total FROM "
                        + quoted() + OF_LOADS
                        + " AND size > 0) AS results WHERE total > ? AND total - size < ? ORDER BY total",
                row -> kept.addAll(Stream.of(Json.read(decompress(row.getBytes(1)), UndoApi.Row[].class))
                        .limit(to - row.getLong(2))
                        .skip(Math.max(0, from - row.getLong(2)))
                        .toList()),
                table.name(),
                keys(RESULT, loads),
                from,
                to);
        return kept;
    }

    void deleteResults(Set<String> loads) throws SQLException {
        sql.update("DELETE FROM " + quoted() + OF_LOADS, table.name(), keys(RESULT, loads));
    }

    /** Names one load at this place. */
    String scope(String load) {
        return load + " " + Json.text(keyFields);
    }

    /** As many batches as it takes to have that many rows. */
    private List<Batch> batches(Set<String> loads, String condition, long rows) throws SQLException {
        return sql.query(
                "SELECT * FROM (SELECT load, arrived, CASE WHEN " + XID_HOLDS
                        + " AND txid_snapshot_xmax(txid_current_snapshot()) - " + ROWS_TXID + " < 1e9 THEN " + ROWS_XID
                        + " END, size, note,"
                        + " sum(size) OVER (ORDER BY " + ROWS_TXID + " DESC, arrived DESC, key) AS total FROM "
                        + quoted() + OF_LOADS
                        + condition
                        + ") AS batches WHERE total - size < ? ORDER BY total",
                row -> new Batch(row.getString(1), row.getString(2), row.getString(3), row.getInt(4), row.getString(5)),
                table.name(),
                keys(BATCH, loads),
                rows);
    }

    private Object keys(String kind, Set<String> loads) {
        return SqlSession.texts(loads, load -> kind + scope(load));
    }

    private static byte[] compress(byte[] bytes) {
        var packed = new ByteArrayOutputStream();
        try (var out = ZstdCompressorOutputStream.builder()
                .setOutputStream(packed)
                .setLevel(FAST_COMPRESSION)
                .get()) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    private static byte[] decompress(byte[] bytes) {
        try (var in = new ZstdCompressorInputStream(new ByteArrayInputStream(bytes))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
