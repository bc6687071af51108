package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.target.Target;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.List;
import java.util.Set;

/**
 * A table, a collection or a folder where some loads may have rows.
 *
 * @param targetIds the targets that write there, in any of the loads' versions of the pipeline; the newest first
 * @param version the newest of those versions
 */
public record LoadPlace(List<String> targetIds, Target target, UndoLog log, Set<String> loads, int version) {
    /** The target under which the place is reported. */
    String targetId() {
        return targetIds.getFirst();
    }

    /** Whether both are one table, collection or folder, written by the same keys. */
    public boolean isSameAs(LoadPlace other) {
        return target.connector().equals(other.target.connector())
                && log.place().equals(other.log.place())
                && target.options().keys().equals(other.target.options().keys());
    }

    public boolean isKeyed() {
        return !target.options().keys().isEmpty();
    }
}
