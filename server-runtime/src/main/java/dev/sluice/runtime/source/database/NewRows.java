package dev.sluice.runtime.source.database;

import dev.sluice.runtime.source.database.seen.Fingerprint;
import dev.sluice.runtime.source.database.seen.FingerprintCounts;
import dev.sluice.runtime.source.database.seen.FingerprintSpool;
import dev.sluice.runtime.source.database.sql.SourceDatabase;
import dev.sluice.runtime.source.spi.PullException;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a window, and gives the rows that were not there before. It notes every row that it reads. */
final class NewRows implements Closeable {
    private final SourceDatabase.Rows rows;
    private final RowShape shape;
    private final RowShape earlierShape;
    private final RowHasher hasher;
    private final RowHasher earlierHasher;
    private final boolean sameShape;
    private final int cursor;
    private final FingerprintCounts seen;
    private final @Nullable BigDecimal againFrom;
    private final Consumer<BigDecimal> positions;
    private final FingerprintSpool spool = new FingerprintSpool();
    private long matched;

    /**
     * @param seen made under {@code earlierShape}
     * @param againFrom the position from which rows count as new although they were seen
     * @param positions hears each cursor value
     */
    NewRows(
            SourceDatabase.Rows rows,
            RowShape shape,
            RowShape earlierShape,
            FingerprintCounts seen,
            @Nullable BigDecimal againFrom,
            Consumer<BigDecimal> positions)
            throws IOException {
        this.rows = rows;
        this.shape = shape;
        this.earlierShape = earlierShape;
        this.seen = seen;
        this.againFrom = againFrom;
        this.positions = positions;
        hasher = new RowHasher(shape, shape);
        earlierHasher = new RowHasher(earlierShape, shape);
        sameShape = shape.equals(earlierShape);
        cursor = shape.cursor() == null ? -1 : shape.indexOf(shape.cursor());
    }

    /** Null after the last. */
    @Nullable
    List<@Nullable String> next() throws IOException, PullException, InterruptedException {
        for (List<@Nullable String> row = rows.next(); row != null; row = rows.next()) {
            BigDecimal position = shape.scale() == null ? null : shape.scale().position(row.get(cursor));
            Fingerprint fingerprint = hasher.of(row, position);
            spool.add(fingerprint, position);
            if (position != null) {
                positions.accept(position);
            }
            boolean again = position != null && againFrom != null && position.compareTo(againFrom) >= 0;
            if (again || !wasSeen(sameShape ? fingerprint : earlierHasher.of(row, position))) {
                return row;
            }
        }
        return null;
    }

    /** How many rows had been seen before. */
    long matched() {
        return matched;
    }

    FingerprintSpool spool() {
        return spool;
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }

    private boolean wasSeen(Fingerprint row) throws PullException {
        FingerprintCounts.Match match = seen.take(row);
        if (match == FingerprintCounts.Match.USED_UP && !shape.hasColumnsOf(earlierShape)) {
            throw TablePull.undecided("The source has lost a column, and no key tells its rows apart");
        }
        matched += match == FingerprintCounts.Match.TAKEN ? 1 : 0;
        return match == FingerprintCounts.Match.TAKEN;
    }
}
