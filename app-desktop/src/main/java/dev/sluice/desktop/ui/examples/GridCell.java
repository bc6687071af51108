package dev.sluice.desktop.ui.examples;

import dev.sluice.domain.model.record.FieldKey;
import org.jspecify.annotations.Nullable;

/**
 * What one cell shows.
 *
 * @param before the value as it arrived; null if it is unchanged
 * @param note a sentence that explains the state
 */
public record GridCell(State state, @Nullable String before, String value, String note) {
    public enum State {
        PLAIN,
        /** Hidden because it is sensitive, or a list or an object. */
        LOCKED,
        WRONG,
        /** Changed by the steps before the learned ones. */
        CHANGED,
        PROPOSED,
        UNSURE,
        TYPED
    }

    /** Where a cell is. */
    public record Position(String rowId, FieldKey field) {}
}
