package dev.sluice.desktop.feature.files.undo;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.CountsGrid;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UndoApi.TargetUndo;
import dev.sluice.domain.api.UndoApi.Undo;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A run's latest undo, on its receipt: how far it has come, why it has paused, or what it did. */
public final class UndoStateView extends VBox {
    private final Callout state = new Callout();
    private final ProgressBar progress = new ProgressBar();
    private final CountsGrid counts = new CountsGrid();
    private final Button goOn;
    private final Button kept;
    private @Nullable Undo shown;

    /** {@code resume} goes on with a paused undo. */
    public UndoStateView(Workspace workspace, Runnable resume) {
        super(8);
        goOn = Buttons.primary("Go on with the undo", resume);
        kept = Buttons.plain("", () -> KeptRowsSheet.open(workspace, Objects.requireNonNull(shown)));
        progress.setAccessibleText("How much has been taken back");
        progress.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(state, goOn, progress, counts, kept);
        Layouts.show(this, false);
    }

    public void show(@Nullable Undo undo) {
        Layouts.show(this, undo != null);
        if (undo == null || undo.equals(shown)) {
            return;
        }
        shown = undo;
        Message message = UndoLabels.state(undo);
        state.show(message.tone(), message.text());
        long done = undo.removed() + undo.restored() + undo.kept();
        progress.setProgress(done == 0 ? 0 : (double) done / (done + undo.remaining()));
        Layouts.show(progress, undo.endedAt() == null);
        Layouts.show(goOn, undo.status() == UndoApi.Status.PAUSED);
        UndoLabels.show(undo, counts, TargetUndo::target);
        kept.setText("Show " + Formats.count(undo.kept(), "kept row"));
        Layouts.show(kept, undo.kept() > 0 && undo.endedAt() != null);
    }
}
