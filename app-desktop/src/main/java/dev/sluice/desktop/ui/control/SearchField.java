package dev.sluice.desktop.ui.control;

import javafx.animation.PauseTransition;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.util.Duration;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A search box. Ctrl+F goes to it, Enter searches at once, and Escape clears it. */
public final class SearchField extends CustomTextField {
    private final ReadOnlyStringWrapper query = new ReadOnlyStringWrapper("");
    private final PauseTransition typing = new PauseTransition(Duration.millis(250));

    public SearchField() {
        getStyleClass().add("search-field");
        accessibleTextProperty().bind(promptTextProperty());
        setLeft(new FontIcon(Feather.SEARCH));
        Button clear = Buttons.icon(Feather.X, "Clear the search", () -> search(""));
        clear.setFocusTraversable(false);
        clear.visibleProperty().bind(textProperty().isNotEmpty());
        setRight(clear);
        typing.setOnFinished(_ -> publish());
        textProperty().addListener((_, _, _) -> typing.playFromStart());
        setOnAction(_ -> publish());
        addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE && !getText().isEmpty()) {
                search("");
                key.consume();
            }
        });
    }

    /** The text without its outer spaces, once the typing pauses. */
    public ReadOnlyStringProperty query() {
        return query.getReadOnlyProperty();
    }

    public void search(String text) {
        setText(text);
        publish();
    }

    private void publish() {
        typing.stop();
        query.set(getText().strip());
    }
}
