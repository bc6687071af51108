package dev.sluice.desktop.ui.control;

import java.util.List;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.Styleable;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** The small layouts that many views use. */
public final class Layouts {
    private static final double GAP = 8;

    private Layouts() {}

    public static HBox row(Node... children) {
        var row = new HBox(GAP, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Lines of text that take the room that a row has left, and are cut short if that is too little. */
    public static VBox lines(double spacing, Node... lines) {
        var box = new VBox(spacing, lines);
        box.setAlignment(Pos.CENTER_LEFT);
        box.setMinWidth(0);
        HBox.setHgrow(box, Priority.ALWAYS);
        return box;
    }

    /** One of a row's columns of equal width. Its last part takes the height that is left. */
    public static VBox column(double spacing, Node... parts) {
        var column = new VBox(spacing, parts);
        column.setPrefWidth(0);
        column.setMinSize(0, 0);
        VBox.setVgrow(parts[parts.length - 1], Priority.ALWAYS);
        HBox.setHgrow(column, Priority.ALWAYS);
        return column;
    }

    /**
     * A row of columns of equal width that may hold wrapped text. An {@code HBox} will not do: it measures a child's height
     * at the child's preferred width, so text in a child that prefers no width counts as one letter on each line.
     */
    public static GridPane equalColumns(double gap, List<? extends Node> columns) {
        var row = new GridPane(gap, 0);
        for (Node column : columns) {
            var share = new ColumnConstraints();
            share.setPercentWidth(100.0 / columns.size());
            row.add(column, row.getColumnConstraints().size(), 0);
            row.getColumnConstraints().add(share);
        }
        return row;
    }

    /** An icon on a coloured plate. */
    public static Node symbol(Ikon icon) {
        return styled(new StackPane(new FontIcon(icon)), "symbol");
    }

    /** Adds style classes, and returns the node. */
    public static <T extends Styleable> T styled(T node, String... styles) {
        node.getStyleClass().addAll(styles);
        return node;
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

    /**
     * Whether the node is in a scene. Unlike {@code sceneProperty().isNotNull()}, which the node holds only weakly, it
     * and its listeners live as long as the node.
     */
    public static ObservableValue<Boolean> inScene(Node node) {
        return node.sceneProperty().map(_ -> true).orElse(false);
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
