package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks the user something, over the window's content. Nothing blocks: the answer comes as a callback. */
public interface Dialogs {
    /** Shows the sheet until it is closed. */
    void open(Sheet sheet);

    /** Asks before something is lost. Enter does not confirm; only the button named {@code verb} does. */
    default void confirmLoss(String title, String message, String verb, Runnable ifAgreed) {
        Button agree = Buttons.danger(verb, ifAgreed);
        open(new Sheet(title, Labels.paragraph(message), agree).closingOn(agree));
    }

    /** Asks as {@link #confirmLoss} does if there is something to lose, and otherwise goes ahead at once. */
    default void confirmLossIf(boolean loses, String title, String message, String verb, Runnable proceed) {
        if (loses) {
            confirmLoss(title, message, verb, proceed);
        } else {
            proceed.run();
        }
    }

    /** Shows a form that sends one request. It closes when the request succeeds; after a refusal, what was typed stays. */
    default Sheet openForm(Submission submission, String title, String verb, Runnable onSubmit, Node... fields) {
        Button send = Buttons.primary(verb, onSubmit);
        send.disableProperty().bind(submission.busy);
        var content = new VBox(12, fields);
        content.getChildren().add(new Callout().bind(submission.message));
        var sheet = new Sheet(title, content, send);
        submission.onAccepted(sheet::close);
        open(sheet);
        return sheet;
    }

    /** {@code onSubmit} gets the text without its outer spaces. The dialog stays until the submission succeeds. */
    default void askText(TextPrompt prompt, Submission submission, Consumer<String> onSubmit) {
        var answer = new TextField(prompt.initial());
        Node field = Layouts.field(prompt.caption(), answer, prompt.help());
        openForm(
                submission,
                prompt.title(),
                prompt.verb(),
                () -> onSubmit.accept(answer.getText().strip()),
                field);
    }
}
