package dev.sluice.runtime.source.database;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a table that the next pull must read: every row that may still appear has a cursor value from {@code least}
 * on. A stored format. Values are {@link CursorScale} positions, and times are seconds by the database's clock.
 *
 * @param least null for the whole table. It never falls, because the rows below it are forgotten
 * @param highest the cursor as people see it
 * @param marks for a cursor that counts, where it stood during the overlap, oldest first
 * @param setByHand whether a person has set the cursor, and no row has been read since
 */
record CursorWindow(@Nullable BigDecimal least, @Nullable BigDecimal highest, List<Mark> marks, boolean setByHand) {
    static final CursorWindow WHOLE = new CursorWindow(null, null, List.of(), false);

    boolean startsWith(CursorWindow other) {
        return Comparator.nullsFirst(BigDecimal::compareTo).compare(least, other.least) == 0;
    }

    /** The count had reached {@code value} by {@code time}. */
    record Mark(BigDecimal time, BigDecimal value) {}
}
