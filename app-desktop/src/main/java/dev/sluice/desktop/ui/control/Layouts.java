package dev.sluice.desktop.ui.control;

import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The small layouts that many views use. */
public final class Layouts {
    private static final double GAP = 8;

    private Layouts() {}

    public static HBox row(Node... children) {
        var row = new HBox(GAP, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Pushes what follows it in a row to the right. */
    public static Region spacer() {
        var spacer = new Region();
        HBox.setHgrow(spacer, Priority.ALWAYS);
        return spacer;
    }

    /** A control under its caption, which a screen reader also reads for it. */
    public static VBox field(String caption, Node control) {
        var label = Labels.of(caption, "field-label");
        label.setLabelFor(control);
        var field = new VBox(4, label, control);
        HBox.setHgrow(field, Priority.ALWAYS);
        return field;
    }

    /** A control under its caption, with a line of help below it. */
    public static VBox field(String caption, Node control, String help) {
        VBox field = field(caption, control);
        field.getChildren().add(Labels.paragraph(help, "small-print"));
        return field;
    }

    /** A scroll pane without a border, whose content is as wide as the pane. */
    public static ScrollPane scrolling(Node content) {
        var pane = new ScrollPane(content);
        pane.getStyleClass().add("plain");
        pane.setFitToWidth(true);
        return pane;
    }

    /** The nodes within this one at which the Tab key stops, in order. */
    public static Stream<Node> inputs(Node node) {
        if (!node.isVisible() || node.isDisabled()) {
            return Stream.empty();
        }
        if (node.isFocusTraversable()) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Layouts::inputs)
                : Stream.empty();
    }

    /** A node that is not shown takes no room. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    public static void showWhen(Node node, ObservableValue<Boolean> shown) {
        node.visibleProperty().bind(shown);
        node.managedProperty().bind(node.visibleProperty());
    }
}
