package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import javafx.scene.layout.VBox;

/** Shows the question of a {@link QuitViewModel}. */
public final class QuitDialog {
    private QuitDialog() {}

    public static void bind(QuitViewModel model, Dialogs dialogs) {
        model.question.addListener((_, _, question) -> {
            if (question != null) {
                Sheet sheet = sheet(model, question);
                sheet.whenClosed(() -> model.question.set(null));
                dialogs.open(sheet);
            }
        });
    }

    private static Sheet sheet(QuitViewModel model, QuitViewModel.Question question) {
        var lines = new VBox(8);
        question.runtimeWork().forEach(line -> lines.getChildren().add(Labels.toned(Tone.INFO, line)));
        question.consoleWork().forEach(line -> lines.getChildren().add(Labels.paragraph(line)));
        lines.getChildren()
                .add(Labels.paragraph(
                        "Left running, Sluice finishes its work and goes on taking events and files. Stopped, it takes"
                                + " none, loses nothing, and resumes when you next open it.",
                        "muted"));
        return question.stopWanted()
                ? new Sheet("Stop Sluice?", lines, Buttons.primary("Stop Sluice", model::stopRuntime))
                : new Sheet(
                        "Keep Sluice running?",
                        lines,
                        Buttons.plain("Stop Sluice", model::stopRuntime),
                        Buttons.primary("Keep running", model::keepRunning));
    }
}
