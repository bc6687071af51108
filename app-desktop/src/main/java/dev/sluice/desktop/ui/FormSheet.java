package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Sheet;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** The dialog of a {@link Submission}. It closes when the request succeeds; after a refusal, what was typed stays. */
public final class FormSheet {
    private final Sheet sheet;

    public FormSheet(Submission submission, String title, String verb, Runnable onSubmit, Node... fields) {
        Button send = Buttons.primary(verb, () -> {
            submission.show(null);
            onSubmit.run();
        });
        send.disableProperty().bind(submission.busy());
        var content = new VBox(12, fields);
        content.getChildren().add(new Callout().bind(submission.message()));
        sheet = new Sheet(title, content, send);
        submission.onAccepted(sheet::close);
    }

    public Sheet open(Dialogs dialogs) {
        dialogs.open(sheet);
        return sheet;
    }
}
