package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.GraphCard;
import dev.sluice.desktop.feature.pipelines.graph.GraphElement;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws one card: its head, a row for each branch, a handle at each outlet, and its counts along the top. */
final class CardView extends Pane {

    private static final double HANDLE_SIZE = 16;

    private final GraphCard card;
    private final Map<GraphElement, Node> parts = new LinkedHashMap<>();
    private final Map<GraphElement, Node> outletHandles = new LinkedHashMap<>();
    private final HBox counts = new HBox(3);
    private final Label warning = Labels.of(Feather.ALERT_CIRCLE, "", "warning");
    private final Tooltip tip = new Tooltip();
    private CardTraffic traffic = CardTraffic.NONE;

    CardView(GraphCard card) {
        this.card = card;
        getStyleClass().addAll("node-card", "kind-" + card.kind().name().toLowerCase(Locale.ROOT));
        setAccessibleRole(AccessibleRole.BUTTON);
        setAccessibleText("Node " + card.title());
        setAccessibleHelp(card.detail());
        setManaged(false);
        resize(GraphGeometry.WIDTH, GraphGeometry.height(card));
        parts.put(card.element(), this);
        Node head = head();
        Tooltip.install(head, tip);
        put(head, 0, 0, GraphGeometry.WIDTH, GraphGeometry.HEAD_HEIGHT);
        double y = GraphGeometry.HEAD_HEIGHT;
        for (GraphCard.BranchRow branchRow : card.branches()) {
            Node row = row(branchRow);
            parts.put(branchRow.element(), row);
            put(row, 1, y, GraphGeometry.WIDTH - 2, GraphGeometry.BRANCH_HEIGHT - 1);
            y += GraphGeometry.BRANCH_HEIGHT;
        }
        y = card.branches().isEmpty()
                ? GraphGeometry.HEAD_HEIGHT / 2
                : GraphGeometry.HEAD_HEIGHT + GraphGeometry.BRANCH_HEIGHT / 2;
        for (GraphElement outlet : card.outlets()) {
            Node handle = handle(outlet);
            outletHandles.put(outlet, handle);
            put(handle, GraphGeometry.WIDTH - HANDLE_SIZE / 2, y - HANDLE_SIZE / 2, HANDLE_SIZE, HANDLE_SIZE);
            y += GraphGeometry.BRANCH_HEIGHT;
        }
        counts.setAlignment(Pos.CENTER_RIGHT);
        counts.setPickOnBounds(false);
        put(counts, 0, -10, GraphGeometry.WIDTH - 8, 17);
        put(warning, 34, GraphGeometry.height(card) + 4, GraphGeometry.WIDTH - 34, 16);
        showProblems("", List.of());
    }

    GraphCard card() {
        return card;
    }

    /** The view of the card itself, and that of each of its branches. */
    Map<GraphElement, Node> parts() {
        return parts;
    }

    Map<GraphElement, Node> outletHandles() {
        return outletHandles;
    }

    /** {@code summary} is written under the card, and the messages join its tooltip. */
    void showProblems(String summary, List<String> messages) {
        warning.setText(summary);
        warning.setVisible(!summary.isEmpty());
        tip.setText(Stream.concat(Stream.of(card.title(), card.detail()), messages.stream())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    void showTraffic(CardTraffic now, Runnable showFailures) {
        if (now.equals(traffic)) {
            return;
        }
        traffic = now;
        counts.getChildren().clear();
        if (now.passed() > 0) {
            Label passed = Labels.of(Feather.CHECK, Formats.count(now.passed()), "traffic-count");
            passed.setAccessibleText(passed.getText() + " passed " + card.title());
            passed.setTooltip(new Tooltip(passed.getText() + " passed here in the last 24 hours"));
            counts.getChildren().add(passed);
        }
        if (now.failed() > 0) {
            Button failed = Buttons.plain(Formats.count(now.failed()), Feather.X, showFailures);
            failed.getStyleClass().setAll("traffic-count", "failed");
            failed.setFocusTraversable(false);
            failed.setAccessibleText(failed.getText() + " failed at " + card.title());
            failed.setTooltip(new Tooltip(failed.getText() + " failed here in the last 24 hours. Click to see them."));
            counts.getChildren().add(failed);
        }
    }

    private Node head() {
        Node symbol = Layouts.symbol(card.kind().icon());
        VBox words = Layouts.lines(0, Labels.of(card.title(), "title"));
        if (!card.detail().isEmpty()) {
            words.getChildren().add(Labels.of(card.detail(), "detail"));
        }
        return Layouts.styled(new HBox(symbol, words), "head");
    }

    private static Node row(GraphCard.BranchRow branchRow) {
        var row = new VBox(Labels.of(branchRow.element().name(), "name"), Labels.of(branchRow.condition(), "detail"));
        row.getStyleClass().add("branch-row");
        row.setAccessibleText("Branch " + branchRow.element().name());
        Tooltip.install(row, new Tooltip(branchRow.element().name() + ": " + branchRow.condition()));
        return row;
    }

    private Node handle(GraphElement outlet) {
        var handle = Layouts.styled(new StackPane(new FontIcon(Feather.PLUS)), "outlet-handle");
        handle.setAccessibleText(
                "Outlet of " + (outlet instanceof GraphElement.Branch branch ? branch.name() : card.title()));
        Tooltip.install(handle, new Tooltip("Click to add a node here. Drag to connect."));
        return handle;
    }

    private void put(Node part, double x, double y, double width, double height) {
        part.setManaged(false);
        part.resizeRelocate(x, y, width, height);
        getChildren().add(part);
    }
}
