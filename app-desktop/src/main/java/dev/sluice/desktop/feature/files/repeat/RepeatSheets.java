package dev.sluice.desktop.feature.files.repeat;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.form.CollapsibleFileOptions;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.upload.Transfer;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Says what running again or replacing will do, and asks. Both may remove rows, so Enter does not agree. */
public final class RepeatSheets {
    private static final String SAFEGUARDS =
            " Nothing is changed until the whole file has been checked, and records that were corrected and replayed are kept.";

    private RepeatSheets() {}

    public static void runAgain(Workspace workspace, Receipt run, Runnable onStarted) {
        var model = new RepeatViewModel(workspace, run);
        var options = new CollapsibleFileOptions();
        var resend = new CheckBox();
        resend.setMnemonicParsing(false);
        resend.setWrapText(true);
        resend.selectedProperty().bindBidirectional(model.resend);
        resend.textProperty()
                .bind(model.observe(() -> "Send every record to " + Formats.names(model.resendable()) + " again"));
        Layouts.showWhen(resend, model.observe(() -> !model.resendable().isEmpty()));
        Button again = Buttons.plain("Run again", () -> model.runAgain(options.options(), onStarted));
        again.disableProperty().bind(model.observe(() -> !model.isReady()));
        String help = run.status() == Status.REJECTED
                ? "The file is read once more, with the pipeline as it is now."
                : "The targets end up as if the pipeline's current version had loaded this file." + SAFEGUARDS;
        String twice = run.replacedBy() == null
                ? ""
                : " The records of the file that replaced it stay. If you do not want both, undo that run first.";
        open(workspace, model, "Run " + run.name() + " again?", help + twice, again, resend, options);
    }

    /** {@code upload} gets what to send. */
    public static void replace(Workspace workspace, Receipt run, Consumer<List<Transfer>> upload) {
        var model = new RepeatViewModel(workspace, run);
        var options = new CollapsibleFileOptions();
        Button replace = Buttons.plain("Replace", () -> model.replace(options.options(), upload));
        replace.disableProperty()
                .bind(model.observe(() -> !model.isReady() || model.files().isEmpty()));
        Label chosen = Labels.of(
                model.observe(() -> model.files().isEmpty()
                        ? "Drop the corrected file here"
                        : Formats.names(model.files().stream()
                                .map(file -> String.valueOf(file.getFileName()))
                                .toList())),
                "strong");
        Button choose = Buttons.plain(
                "Choose the file…", () -> model.choose(workspace.choosers().openFiles("Choose the corrected file")));
        HBox zone = Layouts.styled(
                Layouts.row(Layouts.symbol(Feather.FILE_TEXT), chosen, Layouts.spacer(), choose), "file-drop");
        String help = "The corrected file is loaded in this run's place, and this run is undone." + SAFEGUARDS;
        Sheet sheet = open(
                workspace, model, "Replace " + run.name() + " with a corrected file", help, replace, zone, options);
        // Anywhere in the window, a drop would otherwise plan an ordinary upload, which loads the rows a second time.
        acceptDrops(sheet.getParent(), model::choose);
    }

    private static void acceptDrops(Node area, Consumer<List<Path>> onDrop) {
        area.setOnDragOver(drag -> {
            if (drag.getDragboard().hasFiles()) {
                drag.acceptTransferModes(TransferMode.COPY);
            }
            drag.consume();
        });
        area.setOnDragDropped(drop -> {
            onDrop.accept(
                    drop.getDragboard().getFiles().stream().map(File::toPath).toList());
            drop.setDropCompleted(true);
            drop.consume();
        });
    }

    private static Sheet open(
            Workspace workspace, RepeatViewModel model, String title, String help, Button action, Node... inputs) {
        var targets = new VBox(6);
        var states = new StatePane(targets);
        states.setMinHeight(Region.USE_PREF_SIZE);
        states.watch(model.plan, "the pipeline's targets");
        model.plan.onValue(plan -> targets.getChildren()
                .setAll(plan.sentences().stream()
                        .map(sentence -> Labels.paragraph("•  " + sentence))
                        .toList()));
        var content = new VBox(12, Labels.paragraph(help), states);
        content.getChildren().addAll(inputs);
        content.getChildren().add(new Callout().bind(model.submission.message));
        var sheet = new Sheet(title, content, action);
        sheet.setPrefWidth(640);
        sheet.whenClosed(model.plan::release);
        model.submission.onAccepted(sheet::close);
        workspace.dialogs().open(sheet);
        return sheet;
    }
}
