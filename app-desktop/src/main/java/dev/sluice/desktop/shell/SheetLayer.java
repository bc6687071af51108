package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows sheets over the window's content, and keeps the keyboard inside the topmost. */
public final class SheetLayer extends StackPane implements Dialogs {
    public SheetLayer() {
        setVisible(false);
        sceneProperty()
                .flatMap(Scene::focusOwnerProperty)
                .addListener((_, _, owner) -> Platform.runLater(this::keepFocus));
        addEventFilter(KeyEvent.KEY_PRESSED, this::wrapBackwards);
    }

    @Override
    public void open(Sheet sheet) {
        Node focused = getScene().getFocusOwner();
        var scrim = Layouts.styled(new StackPane(sheet), "scrim");
        scrim.setMinSize(0, 0);
        getChildren().add(scrim);
        setVisible(true);
        sheet.whenClosed(() -> {
            getChildren().remove(scrim);
            setVisible(!getChildren().isEmpty());
            if (focused != null) {
                focused.requestFocus();
            }
        });
        applyCss();
        layout();
        keepFocus();
    }

    boolean isOpen() {
        return !getChildren().isEmpty();
    }

    private void keepFocus() {
        if (isOpen() && !isInside(getScene().getFocusOwner(), getChildren().getLast())) {
            Layouts.inputs(getChildren().getLast()).findFirst().ifPresent(Node::requestFocus);
        }
    }

    private void wrapBackwards(KeyEvent key) {
        if (key.getCode() == KeyCode.TAB && key.isShiftDown() && isOpen()) {
            List<Node> focusStops = Layouts.inputs(getChildren().getLast()).toList();
            if (!focusStops.isEmpty() && focusStops.getFirst().isFocused()) {
                focusStops.getLast().requestFocus();
                key.consume();
            }
        }
    }

    private static boolean isInside(@Nullable Node node, Node ancestor) {
        return node != null && (node.equals(ancestor) || isInside(node.getParent(), ancestor));
    }
}
