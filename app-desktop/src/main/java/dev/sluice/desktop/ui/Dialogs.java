package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;

/** Asks the user something, over the window's content. Nothing blocks: the answer comes as a callback. */
public interface Dialogs {
    /** Shows the sheet until it is closed. */
    void open(Sheet sheet);

    /** Asks before something is lost. Enter does not confirm; only the button named {@code verb} does. */
    default void confirmLoss(String title, String message, String verb, Runnable ifAgreed) {
        Button agree = Buttons.danger(verb, ifAgreed);
        open(new Sheet(title, Labels.paragraph(message), agree).closingOn(agree));
    }

    /** {@code onSubmit} gets the text without its outer spaces. The dialog stays until the submission succeeds. */
    default void askText(TextPrompt prompt, Submission submission, Consumer<String> onSubmit) {
        var answer = new TextField(prompt.initial());
        Node field = Layouts.field(prompt.caption(), answer, prompt.help());
        Runnable submit = () -> onSubmit.accept(answer.getText().strip());
        new FormSheet(submission, prompt.title(), prompt.verb(), submit, field).open(this);
    }
}
