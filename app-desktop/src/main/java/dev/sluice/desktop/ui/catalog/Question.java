package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.Action;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** A dialog that asks for one line of text and sends it. A refusal shows beside the text, which stays as typed. */
public final class Question {
    private final Workspace workspace;
    private final String title;
    private final TextField answer;
    private final VBox field;
    private final Callout message = new Callout();

    public Question(Workspace workspace, String title, String caption, String initial) {
        this.workspace = workspace;
        this.title = title;
        answer = new TextField(initial);
        field = Layouts.field(caption, answer);
    }

    public Question explain(String text) {
        field.getChildren().add(Labels.paragraph(text, "small-print"));
        return this;
    }

    /** {@code request} runs off the UI thread, and gets the text without its outer spaces. */
    public <T> void ask(String verb, Function<String, T> request, Consumer<T> onDone) {
        Action sending = workspace.requests().action();
        Button send = Buttons.primary(verb, () -> {});
        send.disableProperty().bind(sending.busy());
        var sheet = new Sheet(title, new VBox(12, field, message), send);
        send.setOnAction(_ -> {
            String text = answer.getText().strip();
            sending.run(
                    () -> request.apply(text),
                    result -> {
                        sheet.close();
                        onDone.accept(result);
                    },
                    why -> message.show(Tone.DANGER, why.message()));
        });
        workspace.dialogs().open(sheet);
    }
}
