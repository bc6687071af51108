package dev.sluice.desktop.feature.pipelines.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.graph.JsonPointers;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.source.BrowseSheets;
import dev.sluice.desktop.feature.pipelines.source.BrowseViewModel;
import dev.sluice.desktop.feature.pipelines.source.SourceTrialViewModel;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.connector.ConnectorSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import dev.sluice.desktop.ui.schedule.ScheduleField;
import dev.sluice.desktop.ui.schedule.ScheduleViewModel;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Setting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The inputs of one source. They follow from the settings that its connector's type declares. */
record SourceForm(
        Dialogs dialogs,
        SourceTrialViewModel trial,
        FormBuilder form,
        String pointer,
        Map<String, ConnectorType> connectors) {

    Node connector(Consumer<ConnectorApi.ConnectorInfo> onCreated) {
        VBox field = form.connector(
                pointer,
                SourceJson.usable(connectors),
                (source, name) ->
                        SourceJson.changeConnector(source, name, Objects.requireNonNull(connectors.get(name))));
        return beside(
                field,
                "New…",
                "New connector",
                () -> dialogs.open(new ConnectorSheet(trial.newConnector(), PipelineSource::canUse, made -> {
                            onCreated.accept(made);
                            form.draft()
                                    .edit(
                                            "change the connector",
                                            json -> SourceJson.changeConnector(
                                                    JsonPointers.object(json, pointer), made.name(), made.type()));
                        })
                        .sheet()));
    }

    /** Why the user may not set this source up; nothing if they may. */
    Node refusal() {
        var callout = new Callout();
        callout.showIfAny(Tone.WARNING, type().flatMap(trial::refusal).orElse(null));
        return callout;
    }

    /** Whether the user may change and try its settings. */
    boolean isOpen() {
        return type().filter(known -> trial.refusal(known).isEmpty()).isPresent();
    }

    VBox settings() {
        var inputs = new VBox(12);
        type().stream()
                .flatMap(type -> PipelineSource.settings(type).stream())
                .forEach(setting -> inputs.getChildren().add(input(setting)));
        // A problem of no single setting, such as having neither a table nor a query, goes under the first.
        var general = new FieldErrorLabel(inputs);
        inputs.getChildren().add(Math.min(1, inputs.getChildren().size()), general);
        form.showErrorsAt(pointer::equals, general::show);
        inputs.setDisable(!isOpen());
        return inputs;
    }

    Node schedule() {
        var model = new ScheduleViewModel(
                source(), type().map(PipelineSource::usualInterval).orElse(Duration.ofHours(1)));
        var field = new ScheduleField("Fetch", "at", model);
        field.setDisable(!isOpen());
        // The field says in its own words what is wrong with a schedule that it shows.
        form.showErrorsAt(
                place -> model.problem().isPresent()
                        && Schedule.KEYS.stream().anyMatch(key -> place.equals(pointer + "/" + key)),
                _ -> {});
        model.observe(model::json)
                .subscribe((_, now) -> form.edit(
                        "the schedule",
                        pointer + "/schedule",
                        json -> JsonPointers.object(json, pointer)
                                .remove(Schedule.KEYS)
                                .setAll(now)));
        return field;
    }

    void test() {
        trial.test(source(), connector -> {
            var sheet = new ConnectorSheet(connector, _ -> true, _ -> test());
            dialogs.open(sheet.sheet());
            sheet.test();
        });
    }

    JsonNode source() {
        return form.at(pointer);
    }

    private Optional<ConnectorType> type() {
        return Optional.ofNullable(SourceJson.usable(connectors).get(text(SourceJson.CONNECTOR)));
    }

    private Node input(Setting setting) {
        Node field = form.setting(setting, pointer, false);
        return switch (setting.name()) {
            case SourceJson.PATH -> beside(field, "Browse…", "Browse the folders", this::pickFolder);
            case SourceJson.TABLE -> beside(field, "Browse…", "Browse the tables", this::pickTable);
            case SourceJson.CURSOR -> beside(field, "Choose…", "Choose the cursor", () -> withTable(this::pickCursor));
            case SourceJson.KEY_FIELDS -> beside(field, "Choose…", "Choose the key", () -> withTable(this::pickKeys));
            case "moveTo" ->
                shownIf(
                        field,
                        setting,
                        source -> source.path("afterwards").asText().equals("move"));
            case "overlap" -> shownIf(field, setting, source -> source.has(SourceJson.CURSOR));
            default -> field;
        };
    }

    private void pickFolder() {
        dialogs.open(BrowseSheets.folder(
                browse(),
                text(SourceJson.PATH),
                (path, pattern) -> edit("choose the folder", source -> {
                    source.put(SourceJson.PATH, path);
                    pattern.ifPresent(chosen -> source.put(SourceJson.PATTERN, chosen));
                })));
    }

    /** The cursor and the keys were columns of the table before. */
    private void pickTable() {
        dialogs.open(BrowseSheets.table(
                browse(),
                table -> edit("choose the table", source -> {
                    if (!table.equals(text(SourceJson.TABLE))) {
                        source.put(SourceJson.TABLE, table)
                                .remove(List.of(SourceJson.QUERY, SourceJson.CURSOR, SourceJson.KEY_FIELDS));
                    }
                })));
    }

    private void pickCursor(String table) {
        dialogs.open(BrowseSheets.cursor(
                browse(), table, column -> edit("choose the cursor", source -> source.put(SourceJson.CURSOR, column))));
    }

    private void pickKeys(String table) {
        List<String> before = source().path(SourceJson.KEY_FIELDS)
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        dialogs.open(BrowseSheets.keys(
                browse(),
                table,
                before,
                keys -> edit(
                        "choose the key",
                        source -> JsonPointers.set(
                                source, "/" + SourceJson.KEY_FIELDS, keys.isEmpty() ? null : Json.tree(keys)))));
    }

    private void withTable(Consumer<String> pick) {
        if (text(SourceJson.TABLE).isEmpty()) {
            dialogs.open(new Sheet(
                    "There is no table to choose from",
                    Labels.paragraph("Choose a table first. For a query, type the names of its columns.")));
        } else {
            pick.accept(text(SourceJson.TABLE));
        }
    }

    private BrowseViewModel browse() {
        return trial.browse(text(SourceJson.CONNECTOR));
    }

    private void edit(String what, Consumer<ObjectNode> change) {
        form.draft().edit(what, json -> change.accept(JsonPointers.object(json, pointer)));
    }

    private String text(String setting) {
        return source().path(setting).asText("");
    }

    /** A setting that has a value is always shown, since it may have a problem. */
    private Node shownIf(Node field, Setting setting, Predicate<JsonNode> matters) {
        Layouts.showWhen(
                field,
                form.draft()
                        .revision()
                        .when(Layouts.inScene(field))
                        .map(now -> now.at(pointer))
                        .map(source -> source.has(setting.name()) || matters.test(source)));
        return field;
    }

    /** Puts a button beside the input of a field, which is the last thing in it. */
    private Node beside(Node field, String text, String name, Runnable action) {
        if (field instanceof VBox parts && trial.mayTry()) {
            int at = parts.getChildren().getLast() instanceof FieldErrorLabel
                    ? parts.getChildren().size() - 2
                    : parts.getChildren().size() - 1;
            Node input = parts.getChildren().remove(at);
            HBox.setHgrow(input, Priority.ALWAYS);
            Button button = Buttons.plain(text, action);
            button.setAccessibleText(name);
            parts.getChildren().add(at, new HBox(6, input, button));
        }
        return field;
    }
}
