package dev.sluice.desktop.feature.failures.repair;

import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.Remaining;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Sends records again as they arrived, after saying how many there are and how they would fare. */
public final class ReplaySheet {
    private final Workspace workspace;
    private final Sheet sheet;

    /** {@code repair} is offered for records that would fail again; it is null for someone who may not repair. */
    public ReplaySheet(Workspace workspace, ActionScope subject, Consumer<Job> onStarted, @Nullable Runnable repair) {
        this.workspace = workspace;
        var model = new ReplayViewModel(workspace, subject);
        var rate = new RateLimitField();
        var advice = new Callout();
        Button replay = Buttons.primary("Replay", () -> {});
        Label explanation = Labels.paragraph(
                "Each record goes through the pipeline's current version, to the targets that do not have it yet."
                        + " A few go first, and the replay pauses if they all fail or a target is down.");
        var content = new VBox(
                12, Labels.paragraph(subject.description(), "muted"), explanation, new PreviewSummary(model), advice);
        sheet = FailureStyles.apply(new Sheet("Replay", content, replay));
        sheet.setPrefWidth(540);
        sheet.setNote(rate);
        sheet.whenClosed(model::close);
        replay.setOnAction(_ -> model.start(rate.value(), job -> {
            sheet.close();
            onStarted.accept(job);
        }));
        Node[] waysOut = repair == null ? new Node[0] : new Node[] {instead(repair)};
        model.setChange(RecordChange.NONE);
        model.onChange(() -> {
            replay.setText(model.recordCount()
                    .map(count -> "Replay " + Formats.count(count, "record"))
                    .orElse("Replay"));
            replay.setDisable(!model.canStart());
            advise(advice, model, waysOut);
        });
    }

    public void open() {
        workspace.dialogs().open(sheet);
    }

    private Button instead(Runnable repair) {
        return Buttons.small("Repair instead…", () -> {
            sheet.close();
            repair.run();
        });
    }

    private static void advise(Callout advice, ReplayViewModel model, Node... waysOut) {
        List<Remaining> causes = model.preview().result().map(Preview::causes).orElse(List.of());
        if (model.submitError().isPresent()) {
            advice.show(Tone.DANGER, model.submitError().get());
        } else if (causes.isEmpty()) {
            advice.hide();
        } else {
            Remaining chief = causes.getFirst();
            String others = causes.size() == 1 ? "" : " Others would fail for other causes.";
            advice.show(
                    Tone.WARNING,
                    Formats.count(chief.count(), "record") + " would fail again without a repair: " + chief.title()
                            + "." + others,
                    waysOut);
        }
    }
}
