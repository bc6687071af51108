package dev.sluice.desktop.ui.control;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/** List cells that show a node made from their item. */
public final class ListCells {
    private ListCells() {}

    /** The node is as wide as the list, so long text is cut short and never scrolls sideways. */
    public static <T> ListCell<T> of(Function<T, Node> content) {
        ListCell<T> cell = new ListCell<>() {
            @Override
            protected void updateItem(T item, boolean empty) {
                super.updateItem(item, empty);
                setGraphic(empty || item == null ? null : content.apply(item));
                setAccessibleText(words(getGraphic()).collect(Collectors.joining(", ")));
            }

            @Override
            protected void layoutChildren() {
                Node graphic = getGraphic();
                if (graphic == null) {
                    super.layoutChildren();
                } else {
                    graphic.resizeRelocate(
                            snappedLeftInset(),
                            snappedTopInset(),
                            getWidth() - snappedLeftInset() - snappedRightInset(),
                            getHeight() - snappedTopInset() - snappedBottomInset());
                }
            }
        };
        cell.setPrefWidth(0);
        return cell;
    }

    /** Makes a list whose items lead somewhere. A click, or Enter, opens an item. */
    public static <T> void clickable(ListView<T> list, Function<T, Node> content, Consumer<T> open) {
        list.getStyleClass().add("clickable");
        list.setCellFactory(_ -> {
            ListCell<T> cell = of(content);
            cell.setOnMouseClicked(mouse -> {
                if (!cell.isEmpty() && mouse.getButton() == MouseButton.PRIMARY) {
                    open.accept(cell.getItem());
                }
            });
            return cell;
        });
        Keys.onPressed(list, KeyCode.ENTER, list.getSelectionModel(), open);
    }

    /** What a screen reader says for the cell. */
    private static Stream<String> words(@Nullable Node node) {
        return switch (node) {
            case Label label -> Stream.ofNullable(label.getText()).filter(text -> !text.isEmpty());
            case Pane pane -> pane.getChildren().stream().flatMap(ListCells::words);
            case null, default -> Stream.empty();
        };
    }
}
