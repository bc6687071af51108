package dev.sluice.runtime.source.database;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Follows the cursor values of one pull, which come in rising order, and works out the next {@link CursorWindow}. */
final class WindowTracker {
    // A time without a zone may have been read from any clock on earth, and that clock may be put back by an hour.
    private static final BigDecimal FURTHEST_AHEAD = seconds(Duration.ofHours(14));
    private static final BigDecimal FURTHEST_BEHIND = seconds(Duration.ofHours(12));
    private static final BigDecimal CLOCK_CHANGE = seconds(Duration.ofHours(1));
    // A row such as id 999999 may lie far above the count. So a jump is believed only once many rows have followed it.
    private static final BigDecimal JUMP = BigDecimal.valueOf(1_000);
    private static final int ROWS_AFTER_JUMP = 1_000;
    private static final BigDecimal MARKS_IN_OVERLAP = BigDecimal.valueOf(100);

    private final CursorScale scale;
    private final CursorWindow before;
    private final BigDecimal now;
    private final BigDecimal latestTime;
    private final Deque<Jump> jumps = new ArrayDeque<>();
    private @Nullable BigDecimal highest;
    private long rows;

    private record Jump(@Nullable BigDecimal from, long row) {}

    /** {@code now} is the time just before the rows were asked for. */
    WindowTracker(CursorScale scale, CursorWindow before, BigDecimal now) {
        this.scale = scale;
        this.before = before;
        this.now = now;
        this.latestTime = scale == CursorScale.INSTANT ? now : now.add(FURTHEST_AHEAD);
    }

    /** A time in the future says nothing about the rows to come, so it does not move the cursor. */
    void add(BigDecimal position) {
        if (scale == CursorScale.COUNT) {
            BigDecimal last = highest == null ? before.least() : highest;
            if (position.subtract(Objects.requireNonNullElse(last, BigDecimal.ZERO))
                            .compareTo(JUMP)
                    > 0) {
                jumps.addLast(new Jump(last, rows));
            }
            rows++;
            if (!jumps.isEmpty() && rows - jumps.getFirst().row() > ROWS_AFTER_JUMP) {
                jumps.removeFirst();
            }
            highest = position;
        } else if (position.compareTo(latestTime) <= 0) {
            highest = position;
        }
    }

    boolean foundNothing() {
        return highest == null;
    }

    /** {@code elapsed} is how long the pull has taken since {@code now}. */
    CursorWindow next(Duration overlap, Duration elapsed) {
        if (highest == null) {
            return before;
        }
        if (scale == CursorScale.COUNT) {
            return nextCount(seconds(overlap), now.add(seconds(elapsed)));
        }
        BigDecimal reached = scale == CursorScale.INSTANT
                ? highest
                : highest.subtract(CLOCK_CHANGE).min(now.subtract(FURTHEST_BEHIND));
        return new CursorWindow(
                raise(before.least(), scale.floor(reached.subtract(seconds(overlap)))), highest, List.of(), false);
    }

    /** A row that this pull could not see took its number within the overlap, so after any mark that is older. */
    private CursorWindow nextCount(BigDecimal overlap, BigDecimal ended) {
        BigDecimal least = before.least();
        List<CursorWindow.Mark> marks = new ArrayList<>();
        for (CursorWindow.Mark mark : before.marks()) {
            if (mark.value().compareTo(highest) > 0) {
                // The count has started again, or its highest rows are gone.
                continue;
            }
            if (mark.time().add(overlap).compareTo(now) <= 0) {
                least = raise(least, mark.value());
            } else {
                marks.add(mark);
            }
        }
        BigDecimal reached = jumps.isEmpty() ? highest : jumps.getFirst().from();
        boolean due = marks.isEmpty()
                || ended.subtract(marks.getLast().time())
                                .multiply(MARKS_IN_OVERLAP)
                                .compareTo(overlap)
                        >= 0;
        if (reached != null && due) {
            marks.add(new CursorWindow.Mark(ended, reached));
        }
        return new CursorWindow(least, highest, marks, false);
    }

    private static BigDecimal raise(@Nullable BigDecimal least, BigDecimal to) {
        return least == null ? to : least.max(to);
    }

    private static BigDecimal seconds(Duration length) {
        return BigDecimal.valueOf(length.toMillis(), 3);
    }
}
