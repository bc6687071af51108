package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import javafx.scene.control.Button;

/** Asks the user something, over the window's content. Nothing blocks: the answer comes as a callback. */
public interface Dialogs {
    /** Shows the sheet until it is closed. */
    void open(Sheet sheet);

    /** {@code verb} names the button that agrees, such as "Replay 12 records". */
    default void confirm(String title, String message, String verb, Runnable ifAgreed) {
        ask(title, message, Buttons.primary(verb, () -> {}), ifAgreed);
    }

    /** As {@link #confirm}, for what loses something: Enter does not agree. */
    default void confirmLoss(String title, String message, String verb, Runnable ifAgreed) {
        ask(title, message, Buttons.danger(verb, () -> {}), ifAgreed);
    }

    private void ask(String title, String message, Button agree, Runnable ifAgreed) {
        var sheet = new Sheet(title, Labels.paragraph(message), agree);
        agree.setOnAction(_ -> {
            sheet.close();
            ifAgreed.run();
        });
        open(sheet);
    }
}
