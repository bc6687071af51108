package dev.sluice.desktop.ui.catalog;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** A dialog that asks for one line of text and sends it. A refusal shows beside the text, which stays as typed. */
public final class Question {
    private final Workspace workspace;
    private final String title;
    private final TextField answer;
    private final VBox field;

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
        var form = new FormSheet(workspace, title, verb, field);
        form.open(() -> {
            String text = answer.getText().strip();
            form.send(() -> request.apply(text), onDone);
        });
    }
}
