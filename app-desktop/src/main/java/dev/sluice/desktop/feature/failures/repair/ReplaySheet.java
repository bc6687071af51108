package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The dialog that sends records again as they arrived. The dialog that edits one first shares its frame. */
public final class ReplaySheet {
    private ReplaySheet() {}

    /** {@code repair} is offered for records that would fail again; it is null for a user who may not repair. */
    public static Sheet of(ReplayViewModel model, @Nullable Runnable repair) {
        model.setChange(RecordChange.NONE);
        var content = new VBox(
                12,
                Labels.paragraph(model.scope.description(), "muted"),
                Labels.paragraph(
                        "Each record goes through the pipeline's current version, to the targets that do not have it yet."
                                + " A few go first, and the replay pauses if they all fail or a target is down."),
                new VBox(6, PreviewSummary.counts(model), PreviewSummary.progress(model)),
                new Callout().bind(model.observe(() -> model.warning(repair))));
        var rate = new RateLimitField();
        Sheet sheet = frame(model, "Replay", content, replayButton(model, rate));
        sheet.setPrefWidth(540);
        sheet.setNote(rate);
        return sheet;
    }

    /** A sheet that closes with the view model. The last button starts the replay. */
    static Sheet frame(ReplayViewModel model, String title, Node content, Button... buttons) {
        var sheet = new Sheet(title, content, buttons);
        buttons[buttons.length - 1].disableProperty().bind(model.observe(() -> !model.canStart()));
        model.onFinished(sheet::close);
        sheet.whenClosed(model::close);
        return sheet;
    }

    private static Button replayButton(ReplayViewModel model, RateLimitField rate) {
        Button replay = Buttons.primary("", () -> model.start(rate.value()));
        replay.textProperty().bind(model.observe(model::buttonText));
        return replay;
    }
}
