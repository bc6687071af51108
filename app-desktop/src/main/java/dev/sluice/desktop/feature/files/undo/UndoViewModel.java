package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import java.util.List;

/** The preview of a run's undo, and its start. Nothing changes until {@link #start}. */
final class UndoViewModel extends ObservableState {
    final Loader<Undo> preview;
    final Submission submission;

    private final Workspace workspace;
    private final RunApi.OfRun run;

    UndoViewModel(Workspace workspace, String runId) {
        this.workspace = workspace;
        run = new RunApi.OfRun(runId);
        submission = new Submission(workspace);
        submission.busy.subscribe(_ -> changed());
        preview = workspace.<Undo>loader().onValue(_ -> changed());
        preview.load(workspace.request(UndoApi.PREVIEW, run));
    }

    /** False until the user has seen the preview, and for a run of which nothing can be taken back. */
    boolean canStart() {
        return !submission.busy.get()
                && preview.value()
                        .filter(undo -> undo.notUndone() == 0
                                || undo.removed() + undo.restored() + undo.kept() + undo.archived() > 0
                                || undo.targets().stream().anyMatch(target -> target.gone() > 0))
                        .isPresent();
    }

    /** The targets that have rows to show. A user who may not see a target gets none of its rows. */
    List<TargetUndo> withRows() {
        return preview.value().stream()
                .flatMap(undo -> undo.targets().stream())
                .filter(target -> !target.rows().isEmpty())
                .toList();
    }

    void start(Runnable onStarted) {
        if (canStart()) {
            submission.send(workspace.request(UndoApi.START, run), _ -> onStarted.run());
        }
    }
}
