package dev.sluice.desktop.feature.pipelines.canvas;

import dev.sluice.desktop.feature.pipelines.graph.Card;
import dev.sluice.desktop.feature.pipelines.graph.Spot;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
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

/** One card: its head, a row for each branch, a knob at each outlet, and its counts along the top. */
final class CardView extends Pane {

    private static final double KNOB = 16;

    private final Card card;
    private final Map<Spot, Node> parts = new LinkedHashMap<>();
    private final Map<Spot, Node> knobs = new LinkedHashMap<>();
    private final HBox counts = new HBox(3);
    private final Label warning = Labels.of("", "warning");
    private final Tooltip tip = new Tooltip();
    private Tally tally = Tally.NONE;

    CardView(Card card) {
        this.card = card;
        getStyleClass().addAll("node-card", "kind-" + card.kind().name().toLowerCase(Locale.ROOT));
        setAccessibleRole(AccessibleRole.BUTTON);
        setAccessibleText("Node " + card.title());
        setAccessibleHelp(card.detail());
        setManaged(false);
        resize(Drawing.WIDTH, Drawing.height(card));
        parts.put(card.spot(), this);
        Node head = head();
        Tooltip.install(head, tip);
        put(head, 0, 0, Drawing.WIDTH, Drawing.HEAD);
        double y = Drawing.HEAD;
        for (Card.Fork fork : card.forks()) {
            Node row = row(fork);
            parts.put(fork.spot(), row);
            put(row, 1, y, Drawing.WIDTH - 2, Drawing.FORK - 1);
            y += Drawing.FORK;
        }
        y = card.forks().isEmpty() ? Drawing.HEAD / 2 : Drawing.HEAD + Drawing.FORK / 2;
        for (Spot outlet : card.outlets()) {
            Node knob = knob(outlet);
            knobs.put(outlet, knob);
            put(knob, Drawing.WIDTH - KNOB / 2, y - KNOB / 2, KNOB, KNOB);
            y += Drawing.FORK;
        }
        counts.setAlignment(Pos.CENTER_RIGHT);
        counts.setPickOnBounds(false);
        put(counts, 0, -10, Drawing.WIDTH - 8, 17);
        warning.setGraphic(new FontIcon(Feather.ALERT_CIRCLE));
        put(warning, 34, Drawing.height(card) + 4, Drawing.WIDTH - 34, 16);
        complain("", List.of());
    }

    Card card() {
        return card;
    }

    /** What stands for the card and for each of its branches. */
    Map<Spot, Node> parts() {
        return parts;
    }

    Map<Spot, Node> knobs() {
        return knobs;
    }

    /** {@code summary} is written under the card, and the messages join its tooltip. */
    void complain(String summary, List<String> messages) {
        warning.setText(summary);
        warning.setVisible(!summary.isEmpty());
        tip.setText(Stream.concat(Stream.of(card.title(), card.detail()), messages.stream())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    void count(Tally now, Runnable showFailures) {
        if (now.equals(tally)) {
            return;
        }
        tally = now;
        counts.getChildren().clear();
        if (now.passed() > 0) {
            Label passed = Labels.of(Formats.count(now.passed()), "tally");
            passed.setGraphic(new FontIcon(Feather.CHECK));
            passed.setAccessibleText(passed.getText() + " passed " + card.title());
            passed.setTooltip(new Tooltip(passed.getText() + " passed here in the last 24 hours"));
            counts.getChildren().add(passed);
        }
        if (now.failed() > 0) {
            Button failed = Buttons.plain(Formats.count(now.failed()), Feather.X, showFailures);
            failed.getStyleClass().setAll("tally", "failed");
            failed.setFocusTraversable(false);
            failed.setAccessibleText(failed.getText() + " failed at " + card.title());
            failed.setTooltip(new Tooltip(failed.getText() + " failed here in the last 24 hours. Click to see them."));
            counts.getChildren().add(failed);
        }
    }

    private Node head() {
        var symbol = new StackPane(new FontIcon(card.kind().icon()));
        symbol.getStyleClass().add("symbol");
        var words = new VBox(Labels.of(card.title(), "title"));
        if (!card.detail().isEmpty()) {
            words.getChildren().add(Labels.of(card.detail(), "detail"));
        }
        words.setAlignment(Pos.CENTER_LEFT);
        words.setMinWidth(0);
        var head = new HBox(symbol, words);
        head.getStyleClass().add("head");
        return head;
    }

    private static Node row(Card.Fork fork) {
        var row = new VBox(Labels.of(fork.spot().name(), "name"), Labels.of(fork.condition(), "detail"));
        row.getStyleClass().add("fork");
        row.setAccessibleText("Branch " + fork.spot().name());
        Tooltip.install(row, new Tooltip(fork.spot().name() + ": " + fork.condition()));
        return row;
    }

    private Node knob(Spot outlet) {
        var knob = new StackPane(new FontIcon(Feather.PLUS));
        knob.getStyleClass().add("knob");
        knob.setAccessibleText("Outlet of " + (outlet instanceof Spot.Branch branch ? branch.name() : card.title()));
        Tooltip.install(knob, new Tooltip("Click to add a node here. Drag to connect."));
        return knob;
    }

    private void put(Node part, double x, double y, double width, double height) {
        part.setManaged(false);
        part.resizeRelocate(x, y, width, height);
        getChildren().add(part);
    }
}
