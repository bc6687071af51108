package dev.sluice.runtime.target.spi;

import dev.sluice.domain.api.UndoApi;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one target has noted about the {@link Load}s that wrote to it, and the means to take them back. It is cheap to
 * open and thread-safe. Each method takes load ids, treats those loads as one, and throws a {@code ProblemException} if
 * the target cannot be reached or denies the access. A load that it does not know counts as empty.
 *
 * <p>A key's row is the result of its writes in the order of their arrival, whatever the order of their delivery. Taking
 * a load back removes its writes from that history, so overlapping loads can be taken back in any order. A row that no
 * longer has the values which the history gives was changed by someone else, and is kept.
 */
public interface UndoLog {
    /**
     * Counts of rows. A key that the loads wrote several times is one row.
     *
     * @param gone rows that were no longer there, and that stay away
     * @param remaining about how many rows have not been dealt with; zero exactly when none are left
     * @param rows up to ten of each action
     * @param unnoted set if the loads wrote rows that the target could not note, and that stay uncounted: why, and the way out
     */
    record Result(
            long removed,
            long restored,
            long kept,
            long gone,
            long remaining,
            List<UndoApi.Row> rows,
            @Nullable String unnoted) {
        public Result(long removed, long restored, long kept, long gone, long remaining, List<UndoApi.Row> rows) {
            this(removed, restored, kept, gone, remaining, rows, null);
        }
    }

    /** Where the rows are, for people. */
    String place();

    /** Logs of one pipeline and one connector have the same notes exactly if this is equal. */
    default String scope() {
        return place();
    }

    /** Rows that are referred to are kept, so of a run's places those with the higher number are taken back first. */
    default int referenceDepth() throws InterruptedException {
        return 0;
    }

    /** What {@link #takeBack} would end with now. It changes nothing in the target. */
    Result preview(Set<String> loads) throws InterruptedException;

    /**
     * Takes back some rows, in about two seconds where the target allows that, and returns the counts of all calls so
     * far. It may be broken off at any point, and repeated or run twice at once, and still counts each row once. A
     * delivery whose row is removed or gone can be delivered again afterwards; one whose row is kept is still a repeat.
     */
    Result takeBack(Set<String> loads) throws InterruptedException;

    /** The rows that {@link #takeBack} has kept, in a fixed order. */
    List<UndoApi.Row> kept(Set<String> loads, int from, int limit) throws InterruptedException;

    /**
     * For a place without keys, where the loads have been taken back. The rows that were kept become those of {@code heir},
     * as they were first written, so that taking it back judges them anew. The loads are forgotten. It can be repeated.
     */
    void passOnKept(Set<String> loads, String heir) throws InterruptedException;

    /** Deletes the notes and the earlier values. The loads' rows stay, and count as those of events from then on. */
    void forget(Set<String> loads) throws InterruptedException;
}
