package dev.sluice.desktop.feature.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.ComboBoxes;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Creates or changes one connector, and tests it as it is typed. Its fields follow from the kind's own description. */
final class ConnectorSheet {
    private static final int WIDTH = 600;
    private static final int FORM_HEIGHT = 330;

    private final Workspace workspace;
    private final ProjectRef project;
    private final @Nullable ConnectorInfo stored;
    private final Runnable onSaved;
    private final AsyncAction request;
    private final TextField name = new TextField();
    private final ComboBox<ConnectorType> kind = ComboBoxes.of(
            Stream.of(ConnectorType.values()).filter(type -> !type.isBuiltIn()).toList(), ConnectorType::label);
    private final VBox form = new VBox(12);
    private final VBox findings = new VBox(6);
    private final List<SettingField> fields = new ArrayList<>();
    private final Sheet sheet;
    private ObjectNode untouched = Json.object();

    /** {@code stored} is null for a new connector. */
    ConnectorSheet(Workspace workspace, ProjectRef project, @Nullable ConnectorInfo stored, Runnable onSaved) {
        this.workspace = workspace;
        this.project = project;
        this.stored = stored;
        this.onSaved = onSaved;
        request = workspace.requests().action();
        if (stored != null) {
            name.setText(stored.name());
            kind.setValue(stored.type());
        }
        HBox identity = Layouts.row(Layouts.field("Name", name), Layouts.field("Kind", kind));
        HBox.setHgrow(identity.getChildren().getFirst(), Priority.ALWAYS);
        Layouts.show(identity, stored == null);
        form.setPadding(new Insets(2, 14, 2, 2));
        var scroll = new ScrollPane(form);
        scroll.setFitToWidth(true);
        scroll.setPrefViewportHeight(FORM_HEIGHT);
        Button test = Buttons.plain("Test connection", this::test);
        Button save = Buttons.primary("Save connector", this::save);
        List.of(test, save).forEach(button -> button.disableProperty().bind(request.busy()));
        sheet = new Sheet(
                stored == null
                        ? "New connector"
                        : stored.name() + " (" + stored.type().label() + ")",
                new VBox(12, identity, scroll, findings),
                test,
                save);
        sheet.setPrefWidth(WIDTH);
        sheet.setOnCancel(this::cancel);
        kind.valueProperty().subscribe(this::showFields);
    }

    void open() {
        workspace.dialogs().open(sheet);
    }

    private void showFields(ConnectorType type) {
        fields.clear();
        type.connectorSettings().forEach(setting -> fields.add(new SettingField(setting, stored)));
        form.getChildren().setAll(fields.stream().map(SettingField::view).toList());
        findings.getChildren().clear();
        untouched = definition();
    }

    private ObjectNode definition() {
        ObjectNode definition = Json.object().put("type", kind.getValue().code());
        fields.forEach(field -> field.writeTo(definition));
        return definition;
    }

    private void test() {
        var trial = new ConnectorApi.Trial(
                project,
                name.getText().isBlank() ? "the-connector" : name.getText().strip(),
                definition());
        fields.forEach(field -> field.showErrors(List.of()));
        findings.getChildren().setAll(new Callout(Tone.INFO, "Trying the connection…"));
        request.run(
                () -> workspace.api().call(ConnectorApi.TEST, trial),
                found -> findings.getChildren()
                        .setAll(found.findings().stream()
                                .map(ConnectorSheet::callout)
                                .toList()),
                this::refused);
    }

    private void save() {
        String wanted = name.getText().strip();
        if (!Codes.isPipelineCode(wanted)) {
            findings.getChildren().setAll(new Callout(Tone.DANGER, "The name must be " + Codes.PIPELINE_RULE + "."));
            return;
        }
        var definition = new ConnectorApi.Definition(project, wanted, definition());
        request.run(
                () -> workspace.api().call(stored == null ? ConnectorApi.CREATE : ConnectorApi.SAVE, definition),
                _ -> {
                    sheet.close();
                    onSaved.run();
                },
                this::refused);
    }

    private void cancel() {
        if (definition().equals(untouched)) {
            sheet.close();
        } else {
            workspace
                    .dialogs()
                    .confirmLoss(
                            "Discard your changes?",
                            "What you typed into this connector is not saved.",
                            "Discard",
                            sheet::close);
        }
    }

    private void refused(TaskError why) {
        fields.forEach(field -> field.showErrors(why.flaws()));
        String text = why.flaws().isEmpty()
                ? why.message()
                : why.flaws().stream().map(Flaw::message).collect(Collectors.joining("\n"));
        findings.getChildren().setAll(new Callout(Tone.DANGER, text));
    }

    private static Callout callout(Finding finding) {
        Tone tone = switch (finding.level()) {
            case GOOD -> Tone.SUCCESS;
            case NOTE -> Tone.WARNING;
            case FAULT -> Tone.DANGER;
        };
        return new Callout(tone, finding.message());
    }
}
