package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.postgres.sql.ForeignKeys;
import dev.sluice.runtime.target.postgres.sql.GuardedChanges;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.spi.UndoLog;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/** Takes loads back at one table. Each step is one transaction, which also stores its counts. {@code name} is the connector's. */
record PostgresUndoLog(ConnectionPools pools, String name, PostgresConnector connector, PostgresTarget target)
        implements UndoLog {
    /** The way out for a user that cannot keep notes. */
    static final String HOW_TO_NOTE = "Grant the user CREATE on the schema, or SELECT, INSERT, UPDATE and DELETE on "
            + PostgresTable.NOTES + " if that exists. With keyFields it also needs SELECT on the whole table.";

    private static final Duration STEP = Duration.ofSeconds(2);
    private static final Duration LONGEST_STATEMENT = Duration.ofMinutes(30);
    private static final int CHUNK_ROWS = 10_000;
    // Rows that refer to each other can go only in one statement.
    private static final int LINKED_CHUNK_ROWS = 50_000;
    // Finding appended rows reads the whole table, so it is done for many at once, and a step lasts several times as
    // long.
    private static final int LEAST_FOUND_ROWS = 250_000;
    private static final int MOST_SEARCHES = 8;
    private static final int STEP_TO_SEARCH = 4;
    private static final int HEAP_BYTES_FOR_ROW = 1024;

    @FunctionalInterface
    private interface Work<T> {
        T run(UndoTable notes) throws SQLException, InterruptedException;
    }

    @Override
    public String place() {
        return (target.schema() == null ? "" : target.schema() + ".") + target.table();
    }

    @Override
    public String scope() {
        return place() + " " + target.keyFields();
    }

    @Override
    public int referenceDepth() throws InterruptedException {
        return with(notes -> ForeignKeys.depth(notes.sql(), notes.table()));
    }

    @Override
    public Result preview(Set<String> loads) throws InterruptedException {
        return with(notes -> {
            UndoTally total = soFar(notes, loads);
            if (hasNotes(notes, loads)) {
                var changes = new GuardedChanges(notes.sql(), notes.table(), notes.transactions(loads));
                takeBack(notes, loads, changes, (_, tally) -> total.add(tally.result(0)));
                if (target.keyFields().isEmpty() && notes.remaining(loads) > 0) {
                    requireDelete(notes);
                }
            }
            return total.result(0);
        });
    }

    @Override
    public Result takeBack(Set<String> loads) throws InterruptedException {
        return with(notes -> {
            boolean noted = hasNotes(notes, loads);
            if (noted) {
                lock(notes);
                notes.sql().execute("SET CONSTRAINTS ALL IMMEDIATE");
                takeBack(notes, loads, new GuardedChanges(notes.sql(), notes.table(), null), notes::addResult);
            }
            Result result = soFar(notes, loads).result(noted ? notes.remaining(loads) : 0);
            notes.sql().commit();
            return result;
        });
    }

    @Override
    public List<UndoApi.Row> kept(Set<String> loads, int from, int limit) throws InterruptedException {
        return with(notes -> hasNotes(notes, loads) ? notes.kept(loads, from, (long) from + limit) : List.of());
    }

    @Override
    public void passOnKept(Set<String> loads, String heir) throws InterruptedException {
        with(notes -> {
            if (hasNotes(notes, loads)) {
                lock(notes);
                for (UndoTable.Batch batch : notes.allBatches(loads)) {
                    new DeliveryLog(notes.sql(), notes.table())
                            .passOn(batch.load(), heir, DeliveredRowBitmap.blocks(notes.marks(batch), _ -> true));
                    notes.passOn(batch, heir);
                }
                notes.deleteResults(loads);
            }
            notes.sql().commit();
            return true;
        });
    }

    @Override
    public void forget(Set<String> loads) throws InterruptedException {
        with(notes -> {
            if (hasNotes(notes, loads)) {
                for (UndoTable.Batch batch : notes.allBatches(loads)) {
                    lock(notes);
                    if (!target.keyFields().isEmpty()) {
                        KeyedUndo.forget(notes, batch);
                    }
                    notes.delete(batch);
                    notes.sql().commit();
                }
                notes.deleteResults(loads);
            }

            notes.sql().commit();
            return true;
        });
    }

    @FunctionalInterface
    private interface Results {
        void add(String load, UndoTally tally) throws SQLException;
    }

    @FunctionalInterface
    private interface ChunkWork<T> {
        void run(List<T> chunk, Function<String, UndoTally> tallies) throws SQLException;
    }

    /** Does one step, or for a preview all of them. */
    private void takeBack(UndoTable notes, Set<String> loads, GuardedChanges changes, Results results)
            throws SQLException, InterruptedException {
        int chunkRows = changes.foreignKeys().includeOwn() ? LINKED_CHUNK_ROWS : CHUNK_ROWS;
        if (!target.keyFields().isEmpty()) {
            var keyed = new KeyedUndo(notes, loads, changes);
            // A step is one chunk, because it locks its keys in the order in which deliveries do.
            List<UndoTable.Batch> batches = notes.openBatches(loads, changes.isPreview() ? Long.MAX_VALUE : chunkRows);
            for (List<UndoTable.Batch> chunk : split(batches, UndoTable.Batch::size, chunkRows)) {
                run(chunk, keyed::takeBack, results);
            }
            return;
        }
        long foundRows = Math.min(
                Math.max(
                        LEAST_FOUND_ROWS,
                        (notes.remaining(loads) + soFar(notes, loads).result(0).removed()) / MOST_SEARCHES),
                Math.min(RowMatcher.MAX_ROWS, Runtime.getRuntime().maxMemory() / HEAP_BYTES_FOR_ROW));
        var undo = new AppendedUndo(notes, changes);
        for (List<UndoTable.Batch> batches : split(
                notes.openBatches(loads, changes.isPreview() ? Long.MAX_VALUE : foundRows),
                UndoTable.Batch::size,
                foundRows)) {
            long start = System.nanoTime();
            List<AppendedRowFinder.Found> found = undo.find(batches);
            long deadline = start + Math.max(STEP.toNanos(), (System.nanoTime() - start) * STEP_TO_SEARCH);
            // Each statement on a view reads all of it.
            for (List<AppendedRowFinder.Found> chunk :
                    split(found, each -> each.batch.size(), notes.table().view() ? foundRows : chunkRows)) {
                run(chunk, undo::takeBack, results);
                if (!changes.isPreview() && System.nanoTime() - deadline > 0) {
                    return;
                }
            }
        }
    }

    private static <T> void run(List<T> chunk, ChunkWork<T> work, Results results)
            throws SQLException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Map<String, UndoTally> tallies = new TreeMap<>();
        work.run(chunk, load -> tallies.computeIfAbsent(load, _ -> new UndoTally()));
        for (Map.Entry<String, UndoTally> tally : tallies.entrySet()) {
            results.add(tally.getKey(), tally.getValue());
        }
    }

    /** Each part but the last has at least that many rows. */
    private static <T> List<List<T>> split(List<T> batches, ToIntFunction<T> size, long rows) {
        List<List<T>> parts = new ArrayList<>();
        long filled = rows;
        for (T batch : batches) {
            if (filled >= rows) {
                parts.add(new ArrayList<>());
                filled = 0;
            }
            parts.getLast().add(batch);
            filled += size.applyAsInt(batch);
        }
        return parts;
    }

    private static UndoTally soFar(UndoTable notes, Set<String> loads) throws SQLException {
        var total = new UndoTally();
        if (hasUnnoted(notes, loads)) {
            total.unnoted("Sluice had no permission to note what it wrote to "
                    + notes.table().name()
                    + ", so those rows can only be removed in the table itself. For later loads: " + HOW_TO_NOTE);
        }
        if (hasNotes(notes, loads)) {
            notes.results(loads).forEach(total::add);
        }
        return total;
    }

    private static boolean hasUnnoted(UndoTable notes, Set<String> loads) throws SQLException {
        return notes.table().hasLog()
                && new DeliveryLog(notes.sql(), notes.table())
                        .hasUnnoted(loads.stream().map(notes::scope).toList());
    }

    /** Notes that the user may not use are asked for all the same, and so refused, unless the loads are known to have none. */
    private static boolean hasNotes(UndoTable notes, Set<String> loads) throws SQLException {
        return switch (notes.table().notes()) {
            case USABLE -> true;
            case DENIED -> !hasUnnoted(notes, loads);
            case CREATABLE, NOT_CREATABLE -> false;
        };
    }

    /** A preview deletes nothing, so the server would not tell. */
    private static void requireDelete(UndoTable notes) throws SQLException {
        PostgresTable table = notes.table();
        if (table.exists()
                && !notes.sql()
                        .query(
                                "SELECT has_table_privilege(?::text, 'DELETE')",
                                row -> row.getBoolean(1),
                                table.quoted())
                        .getFirst()) {
            throw new SQLException("permission denied for table " + table.name(), "42501");
        }
    }

    /** Steps at one table take turns. */
    private static void lock(UndoTable notes) throws SQLException {
        notes.sql()
                .query(
                        "SELECT pg_advisory_xact_lock(hashtext('sluice undo'), hashtext(?))",
                        _ -> true,
                        notes.table().quoted());
    }

    private <T> T with(Work<T> work) throws InterruptedException {
        try (SqlSession sql = pools.borrow(connector)) {
            // Rows are looked up one by one. With its usual costs, the server would rather read a large table for each
            // chunk.
            sql.execute("SET LOCAL random_page_cost = 0.1; SET LOCAL jit = off; SET LOCAL lock_timeout = "
                    + connector.connection().timeout().toMillis());
            Optional<PostgresTable> found = PostgresTable.find(sql, target);
            PostgresTable table = found.isPresent() ? found.get() : PostgresTable.missing(sql, target);
            sql.connection().setNetworkTimeout(Runnable::run, (int) LONGEST_STATEMENT.toMillis());
            return work.run(new UndoTable(sql, table, target.keyFields()));
        } catch (SQLException e) {
            throw new ProblemException(PostgresProblems.ofUndo(name, target.table(), e));
        }
    }
}
