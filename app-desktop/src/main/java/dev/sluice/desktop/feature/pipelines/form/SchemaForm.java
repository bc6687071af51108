package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.preview.DraftPreview;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.FieldType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The schema's fields as a list, of which one at a time opens to show its rules. */
final class SchemaForm {

    private static final String FIELDS = "/schema/fields";

    private final PreviewViewModel previews;
    private int open = -1;

    SchemaForm(PreviewViewModel previews) {
        this.previews = previews;
    }

    List<Node> parts(FormBuilder form) {
        var list = Layouts.styled(new VBox(), "card", "schema-fields");
        for (int index = 0; index < form.at(FIELDS).size(); index++) {
            list.getChildren().add(row(form, index));
        }
        Layouts.show(list, !list.getChildren().isEmpty());
        Button propose = Buttons.small("Add from the sample", () -> propose(form));
        propose.disableProperty()
                .bind(previews.preview
                        .map(preview -> preview == null || preview.results().isEmpty())
                        .orElse(true));
        return List.of(list, Layouts.row(Buttons.small("Add a field", () -> add(form)), propose));
    }

    private void add(FormBuilder form) {
        open = form.at(FIELDS).size();
        ObjectNode field = Json.object().put("name", "").put("type", "string");
        form.draft().edit("add a field", json -> JsonPointers.list(json, FIELDS).add(field));
    }

    /**
     * Adds the sample's fields that the schema lacks. Their types are proposed from the records after {@code prepare}.
     */
    private void propose(FormBuilder form) {
        DraftPreview preview = previews.preview.getValue();
        if (preview != null) {
            List<String> known = form.at(FIELDS).findValuesAsText("name");
            List<JsonNode> missing = preview.proposal()
                    .definition("", "")
                    .at(FIELDS)
                    .valueStream()
                    .filter(field -> !known.contains(field.path("name").asText()))
                    .<JsonNode>map(field -> ((ObjectNode) field).without("required"))
                    .toList();
            form.draft()
                    .edit(
                            "add fields from the sample",
                            json -> JsonPointers.list(json, FIELDS).addAll(missing));
        }
    }

    private Node row(FormBuilder form, int index) {
        String pointer = FIELDS + "/" + index;
        ObservableValue<JsonNode> field = form.draft().revision().map(now -> now.at(pointer));
        Label name = Labels.of("", "strong");
        name.textProperty()
                .bind(field.map(now -> now.path("name").asText().isEmpty()
                        ? "New field"
                        : now.path("name").asText()));
        Label summary = Labels.whole("", "small-print");
        summary.textProperty().bind(field.map(SchemaForm::summary));
        Label flawed = Labels.toned(Tone.DANGER, "");
        Layouts.show(flawed, false);
        var arrow = new FontIcon(Feather.CHEVRON_RIGHT);
        var head = new ToggleButton("", Layouts.row(arrow, name, Layouts.spacer(), summary, flawed));
        head.getStyleClass().setAll("field-head");
        head.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        head.setMaxWidth(Double.MAX_VALUE);
        head.setPrefWidth(0);
        head.accessibleTextProperty().bind(name.textProperty().map(text -> "Field " + text));
        var row = new VBox(head);
        form.watchErrorsAt(place -> JsonPointers.isWithin(place, pointer), any -> Layouts.show(flawed, any));
        head.setSelected(index == open);
        head.setOnAction(_ -> {
            open = head.isSelected() ? index : -1;
            form.rebuild();
        });
        if (index == open) {
            arrow.setIconCode(Feather.CHEVRON_DOWN);
            row.getChildren().add(rules(form, pointer));
        }
        return row;
    }

    private Node rules(FormBuilder form, String field) {
        Function<String, JsonNode> bound =
                text -> isNumeric(form.at(field + "/type")) ? FormBuilder.number(text) : TextNode.valueOf(text);
        Button remove = Buttons.small("Remove the field", () -> {
            open = -1;
            form.draft().edit("remove a field", json -> JsonPointers.set(json, field, null));
        });
        var rules = new VBox(
                pair(
                        form.key("Field name", field + "/name"),
                        form.choice(
                                "Type",
                                field + "/type",
                                FieldType.codes(),
                                type -> form.write("Type", field + "/type", TextNode.valueOf(type)))),
                form.flag("Required", field + "/required"),
                form.text("Most decimal places", field + "/scale", "Any", FormBuilder::number),
                pair(form.text("Minimum", field + "/min", "", bound), form.text("Maximum", field + "/max", "", bound)),
                form.text("Written as", field + "/format", "Detect"),
                form.text("Pattern", field + "/pattern", ""),
                form.list("Allowed values", "value", field + "/oneOf", false),
                form.list("Other names in files", "name", field + "/aliases", false),
                form.flag("Sensitive", field + "/sensitive"),
                remove);
        rules.getStyleClass().add("part");
        return rules;
    }

    private static String summary(JsonNode field) {
        long rules = Stream.of("format", "scale", "pattern", "min", "max", "oneOf")
                .filter(field::has)
                .count();
        return field.path("type").asText()
                + (field.path("required").asBoolean() ? " · required" : "")
                + (rules == 0 ? "" : " · " + Formats.count(rules, "rule"));
    }

    private static boolean isNumeric(JsonNode type) {
        return Stream.of(FieldType.values())
                .anyMatch(each -> each.isNumber() && each.name().equalsIgnoreCase(type.asText()));
    }

    private static Node pair(VBox left, VBox right) {
        return Layouts.equalColumns(10, List.of(left, right));
    }
}
