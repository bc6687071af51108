package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.control.ListCells;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;

/** Lists whose items lead somewhere. */
final class ClickableLists {
    private ClickableLists() {}

    /** A click, or Enter, opens an item. */
    static <T> void install(ListView<T> list, Function<T, Node> content, Consumer<T> open) {
        list.getStyleClass().add("clickable");
        list.setCellFactory(_ -> {
            ListCell<T> cell = ListCells.of(content);
            cell.setOnMouseClicked(mouse -> {
                if (!cell.isEmpty() && mouse.getButton() == MouseButton.PRIMARY) {
                    open.accept(cell.getItem());
                }
            });
            return cell;
        });
        list.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER && !list.getSelectionModel().isEmpty()) {
                open.accept(list.getSelectionModel().getSelectedItem());
            }
        });
    }
}
