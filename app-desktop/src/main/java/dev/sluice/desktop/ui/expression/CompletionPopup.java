package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Popup;

/** The completions under the caret. Arrows choose, Enter or Tab accepts, and Escape closes. Other keys go to the text. */
final class CompletionPopup {

    private static final int ROW_HEIGHT = 26;
    private static final int MOST_ROWS = 8;

    private final Popup popup = new Popup();
    private final ListView<Completion> list = new ListView<>();
    private final Consumer<Completion> onAccept;

    CompletionPopup(Consumer<Completion> onAccept) {
        this.onAccept = onAccept;
        list.getStyleClass().add("completions");
        list.setAccessibleText("Completions");
        list.setFocusTraversable(false);
        list.setFixedCellSize(ROW_HEIGHT);
        list.setPrefWidth(300);
        ListCells.clickable(
                list,
                offer -> Layouts.row(
                        Labels.of(offer.label(), "mono"), Layouts.spacer(), Labels.of(offer.hint(), "small-print")),
                this::accept);
        // A list that a click had focused would take the keys that are meant for the text.
        list.focusedProperty()
                .addListener((_, _, _) -> popup.getScene().getRoot().requestFocus());
        popup.getContent().add(list);
        popup.setAutoHide(true);
        popup.getScene().addEventFilter(KeyEvent.KEY_PRESSED, this::press);
    }

    /** Hides if there is nothing to offer. {@code caret} is on the screen. */
    void show(List<Completion> offers, Node owner, Bounds caret) {
        list.getItems().setAll(offers);
        list.setPrefHeight(Math.min(offers.size(), MOST_ROWS) * ROW_HEIGHT + 4);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
        if (offers.isEmpty()) {
            hide();
        } else if (!popup.isShowing()) {
            popup.show(owner, caret.getMinX(), caret.getMaxY() + 2);
        }
    }

    void hide() {
        popup.hide();
    }

    private void press(KeyEvent key) {
        switch (key.getCode()) {
            case UP, DOWN -> {
                int step = key.getCode() == KeyCode.UP ? -1 : 1;
                int row = Math.floorMod(
                        list.getSelectionModel().getSelectedIndex() + step,
                        list.getItems().size());
                list.getSelectionModel().select(row);
                list.scrollTo(Math.max(0, row - MOST_ROWS / 2));
                key.consume();
            }
            case ENTER, TAB -> {
                accept(list.getSelectionModel().getSelectedItem());
                key.consume();
            }
            default -> {}
        }
    }

    private void accept(Completion offer) {
        hide();
        onAccept.accept(offer);
    }
}
