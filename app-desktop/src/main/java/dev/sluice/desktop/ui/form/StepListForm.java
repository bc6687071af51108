package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.step.StepKind;
import dev.sluice.domain.step.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import javafx.collections.ObservableList;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Edits a list of steps, such as a repair or a pipeline's {@code prepare}: a card for each, in the order they run. */
public final class StepListForm extends VBox {
    private final VBox cards = new VBox(8);
    private final ObservableList<String> keys;
    private final Runnable onChange;
    private final MenuButton add = new MenuButton("Add a step", new FontIcon(Feather.PLUS));
    private String usualKey = "";

    /** {@code keys} are the fields to offer. {@code onChange} hears every keystroke, addition, removal and move. */
    public StepListForm(ObservableList<String> keys, Runnable onChange) {
        super(10);
        this.keys = keys;
        this.onChange = onChange;
        for (StepKind kind : Steps.KINDS) {
            var item = new MenuItem(kind.label());
            item.setOnAction(_ -> add(kind, Json.object().put("key", usualKey)));
            add.getItems().add(item);
        }
        getChildren().addAll(cards, add);
    }

    /** The field that a new step starts with. */
    public void setUsualKey(String key) {
        usualKey = key;
    }

    /** Replaces the cards. Steps may be incomplete, but each must be of a known kind. */
    public void setSteps(JsonNode steps) {
        cards.getChildren().clear();
        steps.forEach(step -> cards.getChildren().add(card(step)));
        changed();
    }

    public void add(JsonNode step) {
        cards.getChildren().add(card(step));
        changed();
    }

    /** Empty while a step is unfinished; its card says why. */
    public Optional<ArrayNode> read() {
        List<Optional<ObjectNode>> steps =
                cards.getChildren().stream().map(card -> ((Card) card).read()).toList();
        return steps.stream().allMatch(Optional::isPresent)
                ? Optional.of(
                        Json.array().addAll(steps.stream().map(Optional::get).toList()))
                : Optional.empty();
    }

    private void add(StepKind kind, JsonNode parameters) {
        cards.getChildren().add(new Card(kind, parameters));
        changed();
    }

    private Card card(JsonNode step) {
        return new Card(StepForm.kindOf(step).orElseThrow(), step.path(Steps.PARAMETERS));
    }

    private void changed() {
        List<Node> all = cards.getChildren();
        for (int i = 0; i < all.size(); i++) {
            ((Card) all.get(i)).place(i, all.size());
        }
        Layouts.show(cards, !all.isEmpty());
        onChange.run();
    }

    private final class Card extends VBox {
        private final StepKind kind;
        private final StepForm form;
        private final Label title = Labels.of("", "strong");
        private final Label problem = Labels.paragraph("", "toned");
        private final Button up = Buttons.icon(Feather.ARROW_UP, "Move the step up", () -> move(-1));
        private final Button down = Buttons.icon(Feather.ARROW_DOWN, "Move the step down", () -> move(1));

        Card(StepKind kind, JsonNode parameters) {
            super(8);
            this.kind = kind;
            form = new StepForm(kind, parameters, keys, onChange);
            getStyleClass().add("card");
            setPadding(new Insets(8, 12, 10, 12));
            Tone.WARNING.applyTo(problem);
            problem.setGraphic(new FontIcon(Tone.WARNING.icon()));
            Layouts.showWhen(problem, problem.textProperty().isNotEmpty());
            Button remove = Buttons.icon(Feather.TRASH_2, "Remove the step", () -> {
                cards.getChildren().remove(this);
                add.requestFocus();
                changed();
            });
            var head = new HBox(2, title, Layouts.spacer(), up, down, remove);
            head.setAlignment(Pos.CENTER_LEFT);
            getChildren().addAll(head, form, problem);
        }

        Optional<ObjectNode> read() {
            try {
                ObjectNode step = form.read();
                problem.setText("");
                return Optional.of(step);
            } catch (Unfinished unfinished) {
                problem.setText(unfinished.getMessage());
                return Optional.empty();
            }
        }

        void place(int index, int of) {
            title.setText((index + 1) + ". " + kind.label());
            Layouts.show(up, index > 0);
            Layouts.show(down, index < of - 1);
        }

        private void move(int by) {
            List<Node> order = new ArrayList<>(cards.getChildren());
            int index = order.indexOf(this);
            Collections.swap(order, index, index + by);
            cards.getChildren().setAll(order);
            changed();
        }
    }
}
