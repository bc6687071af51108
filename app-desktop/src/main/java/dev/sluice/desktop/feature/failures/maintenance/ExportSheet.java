package dev.sluice.desktop.feature.failures.maintenance;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.FailureStyles;
import dev.sluice.desktop.feature.failures.common.ProgressRow;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.api.FailureApi;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Saves failures to a file, as CSV to correct or as JSON Lines to keep. */
public final class ExportSheet {
    private final Workspace workspace;
    private final ActionScope subject;
    private final PagedTask<FailureCount> count;
    private final RadioButton csv = new RadioButton("CSV");
    private final RadioButton jsonLines = new RadioButton("JSON Lines");
    private final ProgressRow progress = new ProgressRow();
    private final Callout trouble = new Callout();
    private final Button export = Buttons.primary("Export", this::chooseFile);
    private final Sheet sheet;
    private BackgroundExecutor.Cancellable saving = BackgroundExecutor.Cancellable.NONE;

    public ExportSheet(Workspace workspace, ActionScope subject) {
        this.workspace = workspace;
        this.subject = subject;
        count = FailureCount.newTask(workspace.requests().background());
        new ToggleGroup().getToggles().addAll(csv, jsonLines);
        csv.setSelected(true);
        var content = new VBox(
                12,
                Labels.paragraph(subject.description(), "muted"),
                option(
                        csv,
                        "The records, safe to open in a spreadsheet. Correct them, keep the _failure_id column and drop"
                                + " the file on this pipeline: that resolves these very failures."),
                option(jsonLines, "Each failure's whole log, with its error, stack and source."),
                progress,
                trouble);
        sheet = FailureStyles.apply(new Sheet("Export failures", content, export));
        count.onChange(this::showCount);
        count.start(FailureCount.counting(workspace.api(), subject));
        sheet.whenClosed(() -> {
            count.reset();
            saving.cancel();
        });
    }

    public Sheet open() {
        workspace.dialogs().open(sheet);
        return sheet;
    }

    public boolean isSaving() {
        return count.result().isPresent() && progress.isVisible();
    }

    private void showCount() {
        Optional<Long> total = count.result().map(FailureCount::count);
        export.setText(
                "Export" + total.map(all -> " " + Formats.count(all, "failure")).orElse("") + "…");
        export.setDisable(total.orElse(0L) == 0);
        progress.hide();
        if (count.state() == PagedTask.State.RUNNING) {
            progress.show(
                    "Counting…",
                    count.partialResult()
                            .map(FailureCount::progress)
                            .map(FailureLabels::fraction)
                            .orElse(-1.0));
        }
        count.error()
                .ifPresentOrElse(
                        why -> trouble.show(Tone.DANGER, why.message(), Buttons.small("Try again", count::resume)),
                        trouble::hide);
    }

    private void chooseFile() {
        FailureApi.Format format = csv.isSelected() ? FailureApi.Format.CSV : FailureApi.Format.JSONL;
        String name = FailureLabels.fileName(subject.selection().pipeline()) + "-failures." + format.code();
        workspace.choosers().saveAs("Export failures", name).ifPresent(file -> save(format, file));
    }

    private void save(FailureApi.Format format, Path file) {
        FailureCount all = count.result().orElseThrow();
        BackgroundExecutor background = workspace.requests().background();
        Consumer<Long> written = background.latestOnUiThread(bytes -> {
            if (isSaving()) {
                progress.show("Saving… " + Formats.bytes(bytes), -1);
            }
        });
        export.setDisable(true);
        trouble.hide();
        progress.show("Saving…", -1);
        saving = background.run(
                () -> ExportDownload.save(
                        workspace.api(), new FailureApi.Export(all.selection(), format, null), file, written),
                saved -> {
                    sheet.close();
                    workspace
                            .notices()
                            .success("Exported " + Formats.count(all.count(), "failure") + " to " + saved.getFileName()
                                    + ".");
                },
                why -> {
                    showCount();
                    trouble.show(Tone.DANGER, "Nothing was saved to " + file + ". " + why.message());
                });
    }

    private static Node option(RadioButton button, String meaning) {
        Label words = Labels.paragraph(meaning, "small-print");
        VBox.setMargin(words, new Insets(0, 0, 0, 24));
        return new VBox(3, button, words);
    }
}
