package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.ChoicePicker;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Edits a list of steps, such as a repair or a pipeline's {@code prepare}: a card for each, in the order they run. */
public final class StepListForm extends VBox {
    private final VBox cards = new VBox(8);
    private final StepEditing editing;
    private final Runnable onChange;
    private final Button add = Buttons.plain("Add a step", Feather.PLUS, this::choose);
    private String defaultKey = "";
    private int perRow = 2;

    /**
     * {@code onChange} runs after every keystroke, addition, removal and move.
     */
    public StepListForm(StepEditing editing, Runnable onChange) {
        super(10);
        this.editing = editing;
        this.onChange = onChange;
        getChildren().addAll(cards, add);
    }

    /** A narrow form that reports its steps after each change, even incomplete ones. Each must be of a known kind. */
    public static StepListForm live(JsonNode steps, StepEditing editing, Consumer<ArrayNode> onChange) {
        var change = new DeferredListener();
        var form = new StepListForm(editing, change);
        form.perRow = 1;
        form.setSteps(steps);
        form.readLeniently();
        change.to(() -> onChange.accept(form.readLeniently()));
        return form;
    }

    private ArrayNode readLeniently() {
        return Json.array()
                .addAll(cards.getChildren().stream()
                        .map(card -> ((StepCard) card).readLeniently())
                        .toList());
    }

    /** The field that a new step starts with. */
    public void setDefaultKey(String key) {
        defaultKey = key;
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
        List<Optional<ObjectNode>> steps = cards.getChildren().stream()
                .map(card -> ((StepCard) card).read())
                .toList();
        return steps.stream().allMatch(Optional::isPresent)
                ? Optional.of(
                        Json.array().addAll(steps.stream().map(Optional::get).toList()))
                : Optional.empty();
    }

    private void choose() {
        editing.workspace()
                .dialogs()
                .open(new ChoicePicker("Add a step", StepMenu.choices(Steps.KINDS, this::start)).sheet());
    }

    private void start(StepKind kind) {
        boolean keyed = !defaultKey.isEmpty()
                && kind.parameters().stream()
                        .anyMatch(parameter -> parameter.name().equals("key"));
        add(Json.object()
                .put(Steps.FUNCTION, kind.function())
                .set(Steps.PARAMETERS, keyed ? Json.object().put("key", defaultKey) : Json.object()));
        applyCss();
        Layouts.inputs(((StepCard) cards.getChildren().getLast()).form)
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    private StepCard card(JsonNode step) {
        return new StepCard(StepForm.kindOf(step).orElseThrow(), step);
    }

    private void changed() {
        List<Node> all = cards.getChildren();
        for (int i = 0; i < all.size(); i++) {
            ((StepCard) all.get(i)).place(i, all.size());
        }
        Layouts.show(cards, !all.isEmpty());
        onChange.run();
    }

    private final class StepCard extends VBox {
        private final StepKind kind;
        private final JsonNode given;
        private final StepForm form;
        private final Label title = Labels.of("", "strong");
        private final Label problem = Labels.paragraph("", "toned");
        private final Button up = Buttons.icon(Feather.ARROW_UP, "Move the step up", () -> move(-1));
        private final Button down = Buttons.icon(Feather.ARROW_DOWN, "Move the step down", () -> move(1));

        StepCard(StepKind kind, JsonNode step) {
            super(8);
            this.kind = kind;
            given = step;
            form = new StepForm(kind, step.path(Steps.PARAMETERS), editing, perRow, onChange);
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
            } catch (IncompleteFormException incomplete) {
                problem.setText(incomplete.getMessage());
                return Optional.empty();
            }
        }

        /** The step as it stands, complete or not. Reading it also shows its errors. */
        ObjectNode readLeniently() {
            ObjectNode parameters = form.readLeniently();
            form.showErrors(parameters);
            ObjectNode step = given.deepCopy();
            return parameters.isEmpty() && !step.has(Steps.PARAMETERS) ? step : step.set(Steps.PARAMETERS, parameters);
        }

        void place(int index, int of) {
            form.setIndex(index);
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
