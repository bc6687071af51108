package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.Row;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The rows that an undo left in one target after another, a page at a time. */
final class KeptRowsViewModel extends ObservableState {
    final List<TargetUndo> targets;
    /** All that have been loaded so far. */
    final Loader<List<Row>> rows;

    private final Workspace workspace;
    private final String runId;
    private TargetUndo target;

    /** The undo must have kept a row. */
    KeptRowsViewModel(Workspace workspace, Undo undo) {
        this.workspace = workspace;
        runId = undo.runId();
        targets = undo.targets().stream().filter(one -> one.kept() > 0).toList();
        target = targets.getFirst();
        rows = workspace.<List<Row>>loader().onValue(_ -> changed());
        rows.load(after(List.of()));
    }

    void choose(TargetUndo next) {
        target = next;
        rows.load(after(List.of()));
        changed();
    }

    boolean hasMore() {
        return rows.value()
                .filter(shown -> !shown.isEmpty() && shown.size() < target.kept())
                .isPresent();
    }

    void showMore() {
        rows.value().ifPresent(shown -> rows.update(after(shown)));
    }

    String summary() {
        String shown = hasMore() ? Formats.count(rows.value().orElseThrow().size()) + " of " : "";
        return shown + Formats.count(target.kept(), "row") + " in " + target.place();
    }

    private Callable<List<Row>> after(List<Row> shown) {
        return workspace.request(
                UndoApi.KEPT,
                new UndoApi.KeptFrom(runId, target.target(), shown.size()),
                page -> Stream.concat(shown.stream(), page.rows().stream()).toList());
    }
}
