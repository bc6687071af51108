package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.ConnectorType;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;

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
    StackPane source;

    @FXML
    Callout message;

    private final Workspace workspace;
    private final Catalog catalog;
    private final PipelineOrigin origin;
    private final Consumer<CreatedPipeline> onCreated;
    private final AsyncAction creating;
    private final Sheet sheet;

    NewPipelineForm(
            Workspace workspace,
            Catalog catalog,
            CatalogScope scope,
            PipelineOrigin origin,
            Consumer<CreatedPipeline> onCreated) {
        this.workspace = workspace;
        this.catalog = catalog;
        this.origin = origin;
        this.onCreated = onCreated;
        creating = workspace.requests().action();
        Button create = Buttons.primary("Create", this::create);
        create.disableProperty().bind(creating.busy());
        sheet = new Sheet(origin.title(), Fxml.load(this), create);
        sheet.setPrefWidth(900);
        source.getChildren().add(origin.view());
        organisation
                .getItems()
                .setAll(catalog.organisations().stream()
                        .map(CatalogApi.Organisation::code)
                        .toList());
        organisation.getEditor().textProperty().addListener((_, _, _) -> offerProjects());
        name.textProperty().addListener((_, before, now) -> {
            if (code.getText().equals(codeFor(before))) {
                code.setText(codeFor(now));
            }
        });
        name.setText(origin.suggestedName().getValue());
        origin.suggestedName().addListener((_, before, now) -> {
            if (name.getText().isEmpty() || name.getText().equals(before)) {
                name.setText(now);
            }
        });
        List.of(organisation.getEditor(), project.getEditor(), code)
                .forEach(field -> field.textProperty().addListener((_, _, _) -> followPlace()));
        if (catalog.organisations().isEmpty()) {
            organisation.setPromptText("such as acme");
            project.setPromptText("such as sales");
        }
        projects()
                .map(CatalogApi.Project::project)
                .filter(known -> scope.overlaps(known.toString()))
                .findFirst()
                .ifPresent(known -> {
                    organisation.setValue(known.organisation());
                    project.setValue(known.project());
                });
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

    private Stream<CatalogApi.Project> projects() {
        return catalog.organisations().stream().flatMap(each -> each.projects().stream());
    }

    private Optional<CatalogApi.Project> chosenProject() {
        String place = text(organisation) + "/" + text(project);
        return projects()
                .filter(known -> known.project().toString().equals(place))
                .findFirst();
    }

    private Map<String, ConnectorType> connectors() {
        return chosenProject().map(CatalogApi.Project::connectors).orElse(Map.of());
    }

    private void offerProjects() {
        String typed = project.getEditor().getText();
        project.getItems()
                .setAll(projects()
                        .map(CatalogApi.Project::project)
                        .filter(known -> known.organisation().equals(text(organisation)))
                        .map(ProjectRef::project)
                        .toList());
        project.getEditor().setText(typed);
    }

    /** A slip of the finger must not make a second organisation unnoticed. */
    private void followPlace() {
        origin.offer(ConnectorType.withBuiltIn(connectors()));
        if (text(organisation).isEmpty()
                || text(project).isEmpty()
                || chosenProject().isPresent()) {
            message.hide();
        } else if (organisation.getItems().contains(text(organisation))) {
            message.show(Tone.INFO, "The project " + text(project) + " is new, and will be created too.");
        } else if (!workspace.rights().may(TenantApi.CREATE_ORGANISATION)) {
            message.show(Tone.WARNING, "Choose an organisation in which you are an admin.");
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
        ObjectNode definition = origin.definition(pipeline.code(), title);
        Optional<SampleSource> sample = origin.sample();
        creating.run(
                () -> send(pipeline, title, definition, sample),
                created -> {
                    sheet.close();
                    onCreated.accept(created);
                },
                why -> message.show(Tone.DANGER, why.message()));
    }

    /** What the runtime refuses becomes the draft of an inactive pipeline, where its problems can be seen and mended. */
    private CreatedPipeline send(
            PipelineRef pipeline, String title, ObjectNode definition, Optional<SampleSource> sample) {
        Function<JsonNode, PipelineDetail> create = json ->
                workspace.api().call(CatalogApi.CREATE_PIPELINE, new CatalogApi.NewPipeline(pipeline.project(), json));
        try {
            return new CreatedPipeline(create.apply(definition), sample, Optional.empty());
        } catch (ApiException e) {
            if (e.flaws().isEmpty()) {
                throw e;
            }
            PipelineDetail idle = create.apply(
                    PipelineTemplate.STORE.definition(pipeline.code(), title).put("active", false));
            return new CreatedPipeline(idle, sample, Optional.of(definition));
        }
    }

    private static String text(ComboBox<String> box) {
        return Objects.requireNonNullElse(box.getEditor().getText(), "").strip();
    }
}
