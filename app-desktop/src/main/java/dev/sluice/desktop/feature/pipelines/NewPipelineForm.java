package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.Scope;
import dev.sluice.desktop.ui.work.Action;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.name.ProjectRef;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/** Asks where a new pipeline goes, what it is called and what it starts from, and creates it. */
final class NewPipelineForm {
    private static final int LONGEST_CODE = 64;

    @FXML
    ComboBox<String> organisation;

    @FXML
    ComboBox<String> project;

    @FXML
    TextField name;

    @FXML
    TextField code;

    @FXML
    VBox templates;

    @FXML
    Callout message;

    private final Workspace workspace;
    private final Catalog catalog;
    private final Consumer<PipelineRef> onCreated;
    private final Action creating;
    private final Sheet sheet;
    private Template template = Template.STORE;

    NewPipelineForm(Workspace workspace, Catalog catalog, Scope scope, Consumer<PipelineRef> onCreated) {
        this.workspace = workspace;
        this.catalog = catalog;
        this.onCreated = onCreated;
        creating = workspace.requests().action();
        Button create = Buttons.primary("Create", this::create);
        create.disableProperty().bind(creating.busy());
        sheet = new Sheet("New pipeline", Fxml.load(this), create);
        sheet.setPrefWidth(560);
        organisation
                .getItems()
                .setAll(catalog.organisations().stream()
                        .map(CatalogApi.Organisation::code)
                        .toList());
        organisation.getEditor().textProperty().addListener((_, _, _) -> offerProjects());
        projects().filter(known -> scope.overlaps(known.toString())).findFirst().ifPresent(known -> {
            organisation.setValue(known.organisation());
            project.setValue(known.project());
        });
        name.textProperty().addListener((_, before, now) -> {
            if (code.getText().equals(codeFor(before))) {
                code.setText(codeFor(now));
            }
        });
        List.of(organisation.getEditor(), project.getEditor(), code)
                .forEach(field -> field.textProperty().addListener((_, _, _) -> sayWhatIsNew()));
        offerTemplates();
    }

    Sheet sheet() {
        return sheet;
    }

    /** "Café sales 2026" gives cafe_sales_2026. */
    static String codeFor(String name) {
        String code = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return code.substring(0, Math.min(code.length(), LONGEST_CODE));
    }

    private Stream<ProjectRef> projects() {
        return catalog.organisations().stream()
                .flatMap(each -> each.projects().stream())
                .map(CatalogApi.Project::project);
    }

    private void offerProjects() {
        String typed = project.getEditor().getText();
        project.getItems()
                .setAll(projects()
                        .filter(known -> known.organisation().equals(text(organisation)))
                        .map(ProjectRef::project)
                        .toList());
        project.getEditor().setText(typed);
    }

    private void offerTemplates() {
        var group = new ToggleGroup();
        for (Template each : Template.values()) {
            var choice = new RadioButton(each.title());
            choice.setToggleGroup(group);
            choice.setSelected(each == template);
            choice.setAccessibleHelp(each.description());
            choice.selectedProperty().addListener((_, _, selected) -> template = selected ? each : template);
            Label description = Labels.paragraph(each.description(), "small-print");
            VBox.setMargin(description, new Insets(0, 0, 6, 24));
            templates.getChildren().addAll(choice, description);
        }
    }

    /** A slip of the finger must not make a second organisation unnoticed. */
    private void sayWhatIsNew() {
        String place = text(organisation) + "/" + text(project);
        if (text(organisation).isEmpty()
                || text(project).isEmpty()
                || projects().anyMatch(known -> known.toString().equals(place))) {
            message.hide();
        } else if (organisation.getItems().contains(text(organisation))) {
            message.show(Tone.INFO, "The project " + text(project) + " is new, and will be created too.");
        } else {
            message.show(
                    Tone.INFO,
                    "The organisation " + text(organisation) + " and its project " + text(project)
                            + " are new, and will be created too.");
        }
    }

    private void create() {
        PipelineRef pipeline;
        try {
            pipeline = new ProjectRef(text(organisation), text(project))
                    .pipeline(code.getText().strip());
        } catch (IllegalArgumentException e) {
            message.show(
                    Tone.DANGER,
                    String.valueOf(e.getMessage())
                            .replaceFirst("^\"\" is not a valid (\\w+) code", "The $1 needs a code"));
            return;
        }
        String title =
                name.getText().isBlank() ? pipeline.code() : name.getText().strip();
        var request = new CatalogApi.NewPipeline(pipeline.project(), template.definition(pipeline.code(), title));
        creating.run(
                () -> workspace.api().call(CatalogApi.CREATE_PIPELINE, request),
                created -> {
                    sheet.close();
                    workspace.notices().success(title + " is ready. Drop a file on it to try it.");
                    onCreated.accept(created.summary().pipeline());
                },
                why -> message.show(Tone.DANGER, why.message()));
    }

    private static String text(ComboBox<String> box) {
        return Objects.requireNonNullElse(box.getEditor().getText(), "").strip();
    }
}
