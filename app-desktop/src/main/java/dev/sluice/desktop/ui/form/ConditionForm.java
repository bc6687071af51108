package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.domain.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Edits a filter: checks, and groups of them, of which all or any must hold. */
public final class ConditionForm extends VBox implements ConditionPart {
    private static final String ALL = "and";
    private static final String ANY = "or";
    private static final String CHECK = "check";

    private final ComboBox<String> mode =
            Inputs.choice(List.of(ALL, ANY), code -> code.equals(ALL) ? "All of these" : "Any of these");
    private final VBox rows = new VBox(8);
    private final List<ConditionPart> parts = new ArrayList<>();
    private final ObservableList<String> keys;
    private final Runnable onChange;

    /** {@code filter} may be missing or empty. {@code keys} are the fields to offer. */
    public ConditionForm(JsonNode filter, ObservableList<String> keys, Runnable onChange) {
        super(6);
        this.keys = keys;
        this.onChange = onChange;
        getStyleClass().add("condition-form");
        Fxml.style(this, ConditionForm.class, "form.css");
        mode.setAccessibleText("How the checks combine");
        if (filter.size() == 1 && filter.has(ANY)) {
            mode.setValue(ANY);
            filter.get(ANY).forEach(this::add);
        } else {
            Optional.ofNullable(filter.get(CHECK)).ifPresent(this::addCheck);
            filter.path(ALL).forEach(this::add);
            Optional.ofNullable(filter.get(ANY))
                    .ifPresent(any -> add(Json.object().set(ANY, any)));
        }
        mode.valueProperty().addListener((_, _, _) -> onChange.run());
        Button check = Buttons.inline("Add a check", () -> {
            addCheck(Json.object());
            changed();
        });
        Button group = Buttons.inline("Add a group", () -> {
            ObjectNode any = Json.object();
            any.putArray(ANY).addObject().putObject(CHECK);
            add(any);
            changed();
        });
        getChildren().addAll(mode, rows, Layouts.row(check, group));
        arrange();
    }

    /** A form that reports its filter after each change, even an incomplete one, and shows each check's errors. */
    public static ConditionForm live(JsonNode filter, ObservableList<String> keys, Consumer<ObjectNode> onChange) {
        var change = new DeferredListener();
        var form = new ConditionForm(filter, keys, change);
        change.to(() -> {
            form.showErrors();
            onChange.accept(form.readLeniently());
        });
        form.showErrors();
        return form;
    }

    @Override
    public ObjectNode readLeniently() {
        return join(parts.stream().map(ConditionPart::readLeniently).toList());
    }

    @Override
    public void showErrors() {
        parts.forEach(ConditionPart::showErrors);
    }

    public boolean isEmpty() {
        return parts.isEmpty();
    }

    /** An empty object, which always holds, if there are no checks. */
    @Override
    public ObjectNode read() throws IncompleteFormException {
        List<ObjectNode> filters = new ArrayList<>();
        for (ConditionPart part : parts) {
            filters.add(part.read());
        }
        return join(filters);
    }

    private ObjectNode join(List<ObjectNode> filters) {
        if (filters.size() < 2) {
            return filters.isEmpty() ? Json.object() : filters.getFirst();
        }
        return Json.object().set(mode.getValue(), Json.array().addAll(filters));
    }

    /** Adds a check of this field for the user to fill in. */
    void startCheck(String key) {
        addCheck(Json.object().put("key", key));
        changed();
    }

    private void add(JsonNode filter) {
        if (filter.size() == 1 && filter.has(CHECK)) {
            addCheck(filter.get(CHECK));
        } else {
            var group = Layouts.styled(new ConditionForm(filter, keys, onChange), "nested");
            addRow(group, group, "Remove the group");
        }
    }

    private void addCheck(JsonNode check) {
        var row = new CheckRow(check, keys, onChange);
        addRow(row, row, "Remove the check");
    }

    private void addRow(Node form, ConditionPart part, String removal) {
        var row = new HBox(2, form);
        HBox.setHgrow(form, Priority.ALWAYS);
        row.setAlignment(Pos.CENTER_LEFT);
        row.getChildren().add(Buttons.icon(Feather.X, removal, () -> {
            rows.getChildren().remove(row);
            parts.remove(part);
            changed();
        }));
        rows.getChildren().add(row);
        parts.add(part);
    }

    private void changed() {
        arrange();
        onChange.run();
    }

    private void arrange() {
        Layouts.show(mode, parts.size() > 1);
    }
}
