package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.feature.files.undo.UndoStateView;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.CountsGrid;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.ReadingNotes;
import dev.sluice.desktop.ui.question.ReadingNotesView;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** One receipt: what became of the records and at each target, why, and what can be done next. */
final class ReceiptView {
    private static final PseudoClass MILLIONS = PseudoClass.getPseudoClass("millions");

    @FXML
    StatePane states;

    @FXML
    VBox content;

    @FXML
    Label name;

    @FXML
    StackPane status;

    @FXML
    Button failures;

    @FXML
    HBox figures;

    @FXML
    Label read;

    @FXML
    Label delivered;

    @FXML
    Label filtered;

    @FXML
    Label failed;

    @FXML
    Label stillOpen;

    @FXML
    ProgressBar progress;

    @FXML
    Callout state;

    @FXML
    CountsGrid targets;

    @FXML
    Callout notes;

    @FXML
    ReadingNotesView readingNotes;

    private final ReceiptButtons buttons;
    private final UndoStateView undo;
    private final HoldView hold;
    private final ReceiptFacts facts;
    private final FileLinesView files;
    private final Button replacement;

    ReceiptView(Workspace workspace, ReceiptsViewModel model, Consumer<List<Transfer>> upload) {
        Fxml.load(this);
        buttons = new ReceiptButtons(workspace, model, upload);
        undo = new UndoStateView(workspace, () -> model.open.value().ifPresent(model::resumeUndo));
        hold = new HoldView(workspace, model);
        facts = new ReceiptFacts(workspace, model);
        files = new FileLinesView(model::showAllFiles);
        replacement = Buttons.small(
                "Show that run",
                () -> model.open.value().map(Receipt::replacedBy).ifPresent(model::openReceipt));
        failures.setOnAction(_ -> model.open.value().ifPresent(model::showFailures));

        List<Node> parts = content.getChildren();
        parts.addAll(parts.indexOf(figures), List.of(buttons, undo));
        parts.add(parts.indexOf(targets), hold);
        parts.addAll(List.of(facts.facts, files));
        states.watch(model.open, "the receipt");
        model.open.onValue(this::show);
    }

    private void show(Receipt receipt) {
        name.setText(RunLabels.name(receipt));
        status.getChildren().setAll(RunLabels.badge(receipt));
        failures.setText("Show " + Formats.count(receipt.open(), "open failure"));
        Layouts.show(failures, receipt.open() > 0 && receipt.pipeline() != null);
        buttons.show(receipt);
        undo.show(receipt.undo());
        showFigures(receipt);
        Message message = HoldView.asks(receipt) ? null : RunLabels.state(receipt);
        if (message == null) {
            state.hide();
        } else if (receipt.replacedBy() != null) {
            state.show(message.tone(), message.text(), replacement);
        } else {
            state.show(message.tone(), message.text());
        }
        hold.show(receipt);
        showTargets(receipt);
        notes.showIfAny(Tone.INFO, String.join("\n", receipt.notes()));
        readingNotes.show(readingNotes(receipt));
        facts.show(receipt);
        files.show(receipt);
    }

    private void showFigures(Receipt receipt) {
        figures.pseudoClassStateChanged(MILLIONS, receipt.read() >= 1_000_000);
        read.setText(Formats.count(receipt.read()));
        delivered.setText(Formats.count(receipt.delivered()));
        filtered.setText(Formats.count(receipt.filtered()));
        failed.setText(Formats.count(receipt.failed()));
        stillOpen.setText(receipt.open() == 0 ? "None open" : Formats.count(receipt.open()) + " still open");
        Layouts.show(stillOpen, receipt.failed() + receipt.open() > 0);
        (receipt.open() > 0 ? Tone.DANGER : Tone.NEUTRAL).applyTo(failed);
        boolean inTargets = receipt.delivered() > 0
                && receipt.status() != Status.HELD
                && !RunLabels.isTakenBack(receipt)
                && receipt.phase() != RunApi.Phase.CHECK;
        (inTargets ? Tone.SUCCESS : Tone.NEUTRAL).applyTo(delivered);
        Layouts.show(progress, receipt.status().isActive());
        progress.setProgress(receipt.bytes() == 0 ? 0 : (double) receipt.bytesRead() / receipt.bytes());
    }

    private void showTargets(Receipt receipt) {
        Layouts.show(targets, !receipt.targets().isEmpty() && !RunLabels.isTakenBack(receipt));
        targets.reset(List.of("Target", "Inserted", "Replaced", "Skipped"));
        receipt.targets().forEach((target, counts) -> {
            targets.addCounts(target, counts.inserted(), counts.replaced(), counts.skipped());
            if (counts.skipped() > 0) {
                targets.addRemark("Skipped at " + target + ": " + counts.describeSkips() + ".");
            }
        });
        if (receipt.targets().values().stream().anyMatch(counts -> counts.replaced() > 0)) {
            targets.addRemark("A record replaces the row that has its key, also one from the same file.");
        }
    }

    private static ReadingNotes readingNotes(Receipt receipt) {
        boolean one = RunLabels.isOneFile(receipt);
        return ReadingNotes.ofAll(receipt.files().stream()
                .map(line -> ReadingNotes.of(
                        one ? "" : RunLabels.name(line),
                        line.leftOut(),
                        line.newColumns(),
                        line.absentColumns(),
                        line.unreadParts()))
                .toList());
    }
}
