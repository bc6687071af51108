package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.question.QuestionSheet;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.json.Json;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** What a held run asks of the user: an answer about its file, or what to do with a file that was loaded before or with corrected records. */
final class HoldView extends VBox {
    private final Workspace workspace;
    private final ReceiptsViewModel model;
    private final Label title = Labels.paragraph("", "strong");
    private final Label detail = Labels.paragraph("");
    private final Button answer;
    private final Hyperlink earlier;
    private final FlowPane duplicateChoices;
    private final FlowPane correctionChoices;

    HoldView(Workspace workspace, ReceiptsViewModel model) {
        this.workspace = workspace;
        this.model = model;
        getStyleClass().addAll("callout", "question", "tone-warning");
        answer = Buttons.primary("", withReceipt(this::ask));
        earlier = Buttons.link(
                "Show the earlier run",
                withReceipt(run -> model.openReceipt(Objects.requireNonNull(run.duplicateOf()))));
        duplicateChoices = new FlowPane(
                8,
                8,
                Buttons.primary("Skip it", withReceipt(model::skipDuplicate)),
                Buttons.plain("Load it a second time…", withReceipt(model::loadDuplicate)),
                earlier);
        correctionChoices = new FlowPane(
                8,
                8,
                Buttons.plain("Other records: load both", withReceipt(model::keepCorrections)),
                Buttons.plain("The same: use the file's rows…", withReceipt(model::dropCorrections)));
        disableProperty().bind(model.asking.busy);
        getChildren().addAll(title, detail, answer, duplicateChoices, correctionChoices);
    }

    static boolean asks(Receipt receipt) {
        return RunLabels.question(receipt) != null
                || RunLabels.isDuplicate(receipt)
                || receipt.hold() == Hold.CORRECTIONS;
    }

    void show(Receipt receipt) {
        Question question = RunLabels.question(receipt);
        Layouts.show(this, asks(receipt));
        Layouts.show(answer, question != null);
        Layouts.show(duplicateChoices, RunLabels.isDuplicate(receipt));
        Layouts.show(correctionChoices, receipt.hold() == Hold.CORRECTIONS);
        Layouts.show(earlier, receipt.duplicateOf() != null);
        if (question != null) {
            title.setText(question.title());
            detail.setText(RunLabels.holdDetail(receipt));
            answer.setText(QuestionPrompt.openingVerb(question));
        } else if (receipt.hold() == Hold.CORRECTIONS) {
            title.setText(RunLabels.SAME_RECORDS);
            detail.setText(receipt.reason());
        } else {
            title.setText(RunLabels.LOADED_BEFORE);
            detail.setText(RunLabels.duplicateDetail(receipt));
        }
    }

    private Runnable withReceipt(Consumer<Receipt> action) {
        return () -> model.open.value().ifPresent(action);
    }

    private void ask(Receipt receipt) {
        model.loadQuestion(receipt, prompt -> {
            var submission = new Submission(workspace);
            workspace
                    .dialogs()
                    .open(QuestionSheet.of(
                            prompt, submission, given -> model.resume(receipt, Json.tree(given), submission)));
        });
    }
}
