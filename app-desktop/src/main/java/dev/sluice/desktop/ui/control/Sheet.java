package dev.sluice.desktop.ui.control;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Cell;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * A dialog: a title, content, and a row of buttons that starts with Cancel. Enter presses the primary button, and
 * Escape cancels. It is 480 wide unless given another preferred width, and never larger than the window.
 */
public final class Sheet extends VBox {
    private final ReadOnlyBooleanWrapper closed = new ReadOnlyBooleanWrapper();
    private final Button cancel = Buttons.plain("Cancel", this::cancel);
    private final HBox footer = Layouts.row(Layouts.spacer(), cancel);
    private Runnable onCancel = this::close;

    public Sheet(String title, Node content, Button... actions) {
        getStyleClass().add("sheet");
        setAccessibleText(title);
        setPrefWidth(480);
        setMinSize(0, 0);
        setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        var body = Layouts.styled(new StackPane(content), "sheet-body");
        body.setMinHeight(0);
        setVgrow(body, Priority.ALWAYS);
        footer.getStyleClass().add("sheet-footer");
        footer.getChildren().addAll(actions);
        cancel.setText(actions.length == 0 ? "Close" : "Cancel");
        getChildren().addAll(Labels.paragraph(title, "sheet-title"), body, footer);
        // A filter is needed, because a list or a field with a formatter would consume Escape before a handler saw it.
        addEventFilter(KeyEvent.KEY_PRESSED, this::escape);
        addEventHandler(KeyEvent.KEY_PRESSED, key -> enter(key, List.of(actions)));
    }

    /** Shows something at the left of the buttons, such as a summary. */
    public void setNote(Node note) {
        footer.getChildren().addFirst(note);
    }

    /** Replaces what Cancel and Escape do, for a sheet that must ask before it closes. */
    public void setOnCancel(Runnable action) {
        onCancel = action;
    }

    /** Renames the Cancel button, for a sheet that has nothing left to cancel. */
    public void setCancelText(String text) {
        cancel.setText(text);
    }

    /** Makes a press of any of these buttons close the sheet before the button's own action runs. */
    public Sheet closingOn(Button... buttons) {
        for (Button button : buttons) {
            button.addEventFilter(ActionEvent.ACTION, _ -> close());
        }
        return this;
    }

    /** Runs once, however the sheet closes. */
    public void whenClosed(Runnable action) {
        closed.addListener((_, _, _) -> action.run());
    }

    public void close() {
        closed.set(true);
    }

    private void cancel() {
        onCancel.run();
    }

    private void escape(KeyEvent key) {
        boolean clearsSearch = key.getTarget() instanceof SearchField search
                && !search.getText().isEmpty();
        boolean editsCell = key.getTarget() instanceof TextField field && field.getParent() instanceof Cell<?>;
        if (key.getCode() == KeyCode.ESCAPE && !clearsSearch && !editsCell) {
            key.consume();
            cancel();
        }
    }

    private void enter(KeyEvent key, List<Button> actions) {
        if (key.getCode() == KeyCode.ENTER && !(key.getTarget() instanceof Button)) {
            key.consume();
            actions.stream()
                    .filter(button -> button.getStyleClass().contains(Styles.ACCENT))
                    .findFirst()
                    .ifPresent(Button::fire);
        }
    }
}
