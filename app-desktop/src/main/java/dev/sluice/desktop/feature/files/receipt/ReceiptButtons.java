package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.feature.files.repeat.RepeatSheets;
import dev.sluice.desktop.feature.files.undo.UndoSheet;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.form.CollapsibleFileOptions;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What can be done with a run in its present state. */
final class ReceiptButtons extends FlowPane {
    private static final String RESUME_HELP =
            "The run goes on with the pipeline's current version, however many records fail.";
    private static final String PARTITIONS_HELP =
            "The run goes on with the pipeline's current version, however many partitions it makes.";

    private final Workspace workspace;
    private final ReceiptsViewModel model;
    private final Consumer<List<Transfer>> upload;
    private List<Object> madeFor = List.of();

    ReceiptButtons(Workspace workspace, ReceiptsViewModel model, Consumer<List<Transfer>> upload) {
        super(8, 8);
        this.workspace = workspace;
        this.model = model;
        this.upload = upload;
    }

    /** The buttons are rebuilt only when they change, so that a refresh loses no click and no focus. */
    void show(Receipt receipt) {
        List<RunAction> actions = RunAction.of(receipt, workspace.rights());
        if (!actions.equals(madeFor)) {
            madeFor = List.copyOf(actions);
            getChildren()
                    .setAll(actions.stream()
                            .map(action -> Buttons.plain(
                                    action.text, () -> model.open.value().ifPresent(now -> run(action, now))))
                            .toList());
        }
        Layouts.show(this, !actions.isEmpty());
    }

    private void run(RunAction action, Receipt receipt) {
        switch (action) {
            case REPAIR ->
                workspace
                        .navigator()
                        .go(Place.repairOfRun(
                                Objects.requireNonNull(receipt.pipeline()), receipt.runId(), receipt.name()));
            case SEE_RECORDS -> ResultsSheet.open(workspace, Objects.requireNonNull(receipt.pipeline()));
            case OPEN_PIPELINE -> workspace.navigator().go(Place.of(Section.PIPELINES, receipt.pipeline()));
            case RESUME -> askToResume(receipt);
            case REPORT -> model.saveReport(receipt);
            case CANCEL -> model.cancelRun(receipt);
            case CANCEL_UNDO -> model.cancelUndo(receipt);
            case UNDO -> UndoSheet.open(workspace, receipt, model::refresh);
            case RUN_AGAIN -> RepeatSheets.runAgain(workspace, receipt, model::refresh);
            case REPLACE -> RepeatSheets.replace(workspace, receipt, upload);
        }
    }

    private void askToResume(Receipt receipt) {
        var options = new CollapsibleFileOptions();
        var submission = new Submission(workspace);
        Button resume = Buttons.primary("Resume", () -> model.resume(receipt, options.options(), submission));
        resume.disableProperty().bind(submission.busy);
        String help = receipt.hold() == Hold.PARTITIONS ? PARTITIONS_HELP : RESUME_HELP;
        var content = new VBox(12, Labels.paragraph(help), new Callout().bind(submission.message), options);
        var sheet = new Sheet("Resume: " + receipt.name(), content, resume);
        sheet.setPrefWidth(600);
        submission.onAccepted(sheet::close);
        workspace.dialogs().open(sheet);
    }
}
