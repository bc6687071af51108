package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** A dialog that sends one request. A refusal is shown in it, and what was typed stays. */
public final class FormSheet {
    private final Callout message = new Callout();
    private final AsyncAction sending;
    private final Button send;
    private final Sheet sheet;
    private final Dialogs dialogs;

    public FormSheet(Workspace workspace, String title, String verb, Node... fields) {
        dialogs = workspace.dialogs();
        sending = workspace.requests().action();
        send = Buttons.primary(verb, () -> {});
        send.disableProperty().bind(sending.busy());
        var content = new VBox(12, fields);
        content.getChildren().add(message);
        sheet = new Sheet(title, content, send);
    }

    /** {@code onSubmit} checks the fields, and then refuses or sends. */
    public Sheet open(Runnable onSubmit) {
        send.setOnAction(_ -> {
            message.hide();
            onSubmit.run();
        });
        dialogs.open(sheet);
        return sheet;
    }

    public Callout message() {
        return message;
    }

    public void refuse(String reason) {
        message.show(Tone.DANGER, reason);
    }

    public <T> void send(Callable<T> request, Consumer<T> onDone) {
        send(request, onDone, why -> refuse(why.message()));
    }

    public <T> void send(Callable<T> request, Consumer<T> onDone, Consumer<TaskError> onRefused) {
        sending.run(
                request,
                result -> {
                    sheet.close();
                    onDone.accept(result);
                },
                onRefused);
    }
}
