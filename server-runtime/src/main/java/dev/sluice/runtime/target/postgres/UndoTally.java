package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Action;
import dev.sluice.runtime.target.spi.UndoLog;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts what an undo does, and collects the rows that it shows. */
final class UndoTally {
    private static final int SHOWN = 10;

    private final List<UndoApi.Row> shown = new ArrayList<>();
    private final Map<Action, Integer> shownCounts = new EnumMap<>(Action.class);
    private final List<UndoApi.Row> keptRows = new ArrayList<>();
    private long removed;
    private long restored;
    private long kept;
    private long gone;
    private @Nullable String unnoted;

    /** Makes a row to be shown, which is done for few of them. */
    @FunctionalInterface
    interface RowSupplier {
        UndoApi.Row get() throws SQLException;
    }

    void removed(RowSupplier row) throws SQLException {
        removed++;
        if (shows(Action.REMOVED)) {
            show(row.get());
        }
    }

    void restored(RowSupplier row) throws SQLException {
        restored++;
        if (shows(Action.RESTORED)) {
            show(row.get());
        }
    }

    void kept(UndoApi.Row row) {
        kept++;
        keptRows.add(row);
        show(row);
    }

    /** The rows that were kept, but for those of the results that were added. */
    List<UndoApi.Row> kept() {
        return keptRows;
    }

    void gone() {
        gone++;
    }

    void unnoted(String reason) {
        unnoted = reason;
    }

    void add(UndoLog.Result result) {
        removed += result.removed();
        restored += result.restored();
        kept += result.kept();
        gone += result.gone();
        result.rows().forEach(this::show);
    }

    UndoLog.Result result(long remaining) {
        return new UndoLog.Result(removed, restored, kept, gone, remaining, List.copyOf(shown), unnoted);
    }

    private boolean shows(Action action) {
        return shownCounts.getOrDefault(action, 0) < SHOWN;
    }

    private void show(UndoApi.Row row) {
        if (shows(row.action())) {
            shownCounts.merge(row.action(), 1, Integer::sum);
            shown.add(row);
        }
    }
}
