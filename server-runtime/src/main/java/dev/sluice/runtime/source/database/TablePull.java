package dev.sluice.runtime.source.database;

import dev.sluice.domain.model.name.Digests;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.runtime.source.database.seen.FingerprintCounts;
import dev.sluice.runtime.source.database.seen.SeenRowStore;
import dev.sluice.runtime.source.database.sql.SourceDatabase;
import dev.sluice.runtime.source.database.sql.SourceQuery;
import dev.sluice.runtime.source.spi.Pull;
import dev.sluice.runtime.source.spi.PullException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pull. It reads the window that the last one left, stores the rows that it has not seen there, and commits them with
 * the next window and the rows in it. Without a cursor, the window is the whole table.
 */
final class TablePull {
    private final Pull pull;
    private final SourceDatabase database;
    private final TableSelection source;
    private final SourceQuery query;
    private final TableStateStore states;
    private final SeenRowStore seenRows;
    /** The state of a source that has taken nothing. */
    private final TableState fresh;

    /** {@code againFrom} is the position from which a person wants the rows again. */
    private record Start(TableState state, @Nullable BigDecimal againFrom) {}

    TablePull(
            Pull pull,
            SourceDatabase database,
            String location,
            TableSelection source,
            TableStateStore states,
            SeenRowStore seenRows)
            throws PullException, InterruptedException {
        this.pull = pull;
        this.database = database;
        this.source = source;
        this.states = states;
        this.seenRows = seenRows;
        query = database.describe(source);
        fresh = new TableState(
                0,
                Digests.sha256(location + "\n" + query.from()),
                query.table() == null ? null : query.table().name(),
                RowShape.of(query),
                CursorWindow.WHOLE,
                SeenRowStore.Generation.EMPTY);
    }

    static PullException undecided(String cause) {
        return new PullException(cause + ", so Sluice cannot tell which rows it has already loaded. Set the source's"
                + " cursor to the first value to take, or clear it to take all rows again.");
    }

    void run() throws IOException, PullException, InterruptedException {
        TableState last = states.find(pull.key()).orElse(fresh);
        Start start = pull.cursorWasSet() ? startAt(pull.cursor(), last) : new Start(continued(last), null);
        TableState before = start.state();
        CursorScale scale = fresh.shape().scale();
        long began = System.nanoTime();
        var tracker = new WindowTracker(
                Objects.requireNonNullElse(scale, CursorScale.COUNT), before.window(), database.now());
        try (FingerprintCounts seen = load(before);
                NewRows rows = read(start, seen, tracker::add)) {
            List<Pull.Stored> stored = store(rows);
            if (tracker.foundNothing()) {
                requireRisingCount(before.window());
            }
            CursorWindow window = tracker.next(source.overlap(), Duration.ofNanos(System.nanoTime() - began));
            long revision = last.revision() + 1;
            // With a key, rows that are gone stay known, as they come back when a table is emptied and filled again.
            boolean unchanged = stored.isEmpty()
                    && !pull.cursorWasSet()
                    && before.shape().equals(fresh.shape())
                    && window.startsWith(before.window())
                    && (!fresh.shape().key().isEmpty()
                            || rows.matched() == before.seen().rows());
            SeenRowStore.Generation generation =
                    unchanged ? before.seen() : seenRows.write(pull.key(), revision, rows.spool(), window.least());
            var next = new TableState(revision, fresh.origin(), fresh.table(), fresh.shape(), window, generation);
            pull.commit(
                    stored,
                    scale == null || window.highest() == null ? null : scale.text(window.highest()),
                    session -> states.save(session, pull.key(), next));
            seenRows.keepOnly(pull.key(), revision, generation);
        }
    }

    private List<Pull.Stored> store(NewRows rows) throws IOException, PullException, InterruptedException {
        List<@Nullable String> first = rows.next();
        if (first == null) {
            return List.of();
        }
        var lines = new RowLines(query);
        return List.of(pull.store(lines.fileName(), lines.options(), out -> {
            var buffered = new BufferedOutputStream(out);
            for (List<@Nullable String> row = first; row != null; row = rows.next()) {
                buffered.write(lines.line(row));
            }
            buffered.flush();
        }));
    }

    /** The state to go on from, although the source or its table may have changed since {@code last}. */
    private TableState continued(TableState last) throws IOException, PullException, InterruptedException {
        boolean sameOrigin = last.origin().equals(fresh.origin());
        if (sameOrigin && isComparable(last.shape())) {
            return last;
        }
        boolean tookNothing = last.seen().rows() == 0 && last.window().least() == null;
        if (tookNothing || pull.targetsHaveKeys()) {
            return fresh;
        }
        // A renamed table, an edited query or a moved database shows by its rows that it is the same.
        if (isComparable(last.shape()) && fresh.shape().hasColumnsOf(last.shape()) && hasRowOf(last)) {
            return last;
        }
        if (last.table() != null && fresh.table() != null && !last.table().equals(fresh.table())) {
            return fresh;
        }
        throw undecided(
                !sameOrigin
                        ? "The source's query or database has changed"
                        : fresh.shape().hasCursorOf(last.shape())
                                ? "The source's columns have changed"
                                : "The source's cursor column has changed");
    }

    /** Without a cursor, only its values show that a row has changed, so it must have the same columns. */
    private boolean isComparable(RowShape earlier) {
        RowShape shape = fresh.shape();
        return shape.hasCursorOf(earlier)
                && (shape.cursor() == null ? shape.columns().equals(earlier.columns()) : shape.hasKeyOf(earlier));
    }

    private boolean hasRowOf(TableState last) throws IOException, PullException, InterruptedException {
        try (FingerprintCounts seen = load(last);
                NewRows rows = read(new Start(last, null), seen, _ -> {})) {
            while (rows.next() != null) {
                // The connection takes its next query only once all rows are read.
            }
            return rows.matched() > 0;
        }
    }

    /** Below a cursor that is set back, late rows are still found. Below one that is set forward, rows are passed over. */
    private Start startAt(@Nullable String cursor, TableState last) throws PullException {
        CursorScale scale = fresh.shape().scale();
        if (cursor == null || scale == null) {
            return new Start(fresh, null);
        }
        BigDecimal given = scale.position(cursor.strip());
        if (given == null) {
            throw new PullException("The cursor has been set to a value that the column "
                    + fresh.shape().cursor() + " cannot have. Set it to one like "
                    + scale.text(BigDecimal.valueOf(1_800_000_000)) + ", or clear it.");
        }
        BigDecimal from = scale.floor(given);
        TableState known = last.origin().equals(fresh.origin())
                        && isComparable(last.shape())
                        && fresh.shape().hasColumnsOf(last.shape())
                ? last
                : fresh;
        CursorWindow old = known.window();
        boolean back = old.highest() != null && from.compareTo(old.highest()) <= 0;
        BigDecimal least =
                !back ? from : old.least() == null ? null : old.least().min(from);
        return new Start(
                new TableState(
                        0,
                        known.origin(),
                        known.table(),
                        known.shape(),
                        new CursorWindow(least, from, List.of(), true),
                        known.seen()),
                from);
    }

    /** Emptying a table can restart its count, and every new row would then lie below the window. */
    private void requireRisingCount(CursorWindow window) throws PullException, InterruptedException {
        if (fresh.shape().scale() != CursorScale.COUNT
                || query.table() == null
                || window.least() == null
                || window.setByHand()) {
            return;
        }
        BigDecimal highest = CursorScale.COUNT.position(database.highest(query));
        if (highest != null && highest.compareTo(window.least()) < 0) {
            throw undecided("The highest " + fresh.shape().cursor() + " has fallen below the cursor");
        }
    }

    private FingerprintCounts load(TableState state) throws IOException, PullException {
        return seenRows.load(pull.key(), state.seen(), fresh.shape().hasColumnsOf(state.shape()))
                .orElseThrow(() -> new PullException("The notes of the rows that the source has taken are incomplete."
                        + " Clear its cursor to take all rows again."));
    }

    private NewRows read(Start start, FingerprintCounts seen, Consumer<BigDecimal> positions)
            throws IOException, PullException, InterruptedException {
        CursorScale scale = fresh.shape().scale();
        BigDecimal least = start.state().window().least();
        SourceDatabase.Rows rows = database.read(query, scale == null || least == null ? null : scale.literal(least));
        SourceDatabase.Rows watched = () -> {
            pull.noteProgress();
            return rows.next();
        };
        return new NewRows(watched, fresh.shape(), start.state().shape(), seen, start.againFrom(), positions);
    }
}
