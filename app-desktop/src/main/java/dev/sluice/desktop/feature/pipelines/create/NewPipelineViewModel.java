package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.SuggestedCodes;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.ConnectorType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Where a new pipeline goes and what it is called, and its creation. */
public final class NewPipelineViewModel {
    private static final int LONGEST_CODE = 64;

    /** {@code draft} is the intended definition if the runtime refused it, and null if it was published. */
    public record Created(PipelineDetail pipeline, @Nullable JsonNode draft) {}

    final StringProperty name = new SimpleStringProperty("");
    final StringProperty code = new SimpleStringProperty("");
    final StringProperty organisation = new SimpleStringProperty("");
    final StringProperty project = new SimpleStringProperty("");
    final Submission submission;

    private final Workspace workspace;
    private final Catalog catalog;

    /** The connectors of the projects that a source was chosen in, with those made since the form opened. */
    private final Map<ProjectRef, Map<String, ConnectorType>> entered = new HashMap<>();

    /** The form starts in the first project of the scope in which the user may create pipelines. */
    public NewPipelineViewModel(Workspace workspace, Catalog all, CatalogScope scope) {
        this.workspace = workspace;
        catalog = workspace.rights().filter(all, CatalogApi.CREATE_PIPELINE);
        submission = new Submission(workspace);
        SuggestedCodes.follow(name, code, "_", LONGEST_CODE);
        scope.projects(catalog).findFirst().map(CatalogApi.Project::project).ifPresent(first -> {
            organisation.set(first.organisation());
            project.set(first.project());
        });
        List.of(organisation, project, code)
                .forEach(field -> field.subscribe(_ -> submission.message.set(newTenantWarning())));
    }

    /** A suggestion replaces the name unless the user has typed one. */
    void suggestName(String previous, String next) {
        if (name.get().isEmpty() || name.get().equals(previous)) {
            name.set(next);
        }
    }

    List<String> organisations() {
        return catalog.organisations().stream()
                .map(CatalogApi.Organisation::code)
                .toList();
    }

    /** The codes of the projects in the chosen organisation. */
    List<String> projects() {
        return new CatalogScope.All()
                .projects(catalog)
                .map(CatalogApi.Project::project)
                .filter(known -> known.organisation().equals(text(organisation)))
                .map(ProjectRef::project)
                .toList();
    }

    /** The connectors of the chosen project. */
    Map<String, ConnectorType> connectors() {
        return ConnectorType.withBuiltIn(
                chosenProject().map(CatalogApi.Project::connectors).orElse(Map.of()));
    }

    /** Hands on the chosen project and its connectors. A source can only be tried in a project, so a new one is created. */
    void enterProject(BiConsumer<ProjectRef, Map<String, ConnectorType>> then) {
        ProjectRef chosen;
        try {
            chosen = new ProjectRef(text(organisation), text(project));
        } catch (IllegalArgumentException e) {
            refuseCode(e);
            return;
        }
        Runnable enter = () -> then.accept(chosen, entered.computeIfAbsent(chosen, _ -> connectors()));
        if (chosenProject().isPresent() || entered.containsKey(chosen)) {
            enter.run();
            return;
        }
        var creation = new Submission(workspace);
        String help =
                "The project " + chosen + " is new. A source is tried within its project, so that is created first.";
        workspace
                .dialogs()
                .askText(
                        new TextPrompt("Create the project now?", "Its name", chosen.project(), help, "Create project"),
                        creation,
                        title -> creation.send(
                                workspace.request(
                                        TenantApi.CREATE_PROJECT,
                                        new TenantApi.NewProject(chosen, title.isEmpty() ? null : title, false)),
                                _ -> {
                                    submission.message.set(null);
                                    enter.run();
                                }));
    }

    /** {@code definition} makes the pipeline's JSON from its code and its name. */
    void create(BiFunction<String, String, ObjectNode> definition, Consumer<Created> onCreated) {
        PipelineRef pipeline;
        try {
            pipeline = new ProjectRef(text(organisation), text(project)).pipeline(text(code));
        } catch (IllegalArgumentException e) {
            refuseCode(e);
            return;
        }
        String title = text(name).isEmpty() ? pipeline.code() : text(name);
        ObjectNode wanted = definition.apply(pipeline.code(), title);
        submission.send(() -> send(pipeline, title, wanted), onCreated);
    }

    private void refuseCode(IllegalArgumentException why) {
        submission.refuse(String.valueOf(why.getMessage())
                .replaceFirst("^\"\" is not a valid (\\w+) code", "The $1 needs a code"));
    }

    /** A definition that the runtime refuses becomes the draft of an inactive pipeline, where it can be corrected. */
    private Created send(PipelineRef pipeline, String title, ObjectNode definition) {
        Function<JsonNode, PipelineDetail> create = json ->
                workspace.api().call(CatalogApi.CREATE_PIPELINE, new CatalogApi.NewPipeline(pipeline.project(), json));
        try {
            return new Created(create.apply(definition), null);
        } catch (ApiException e) {
            if (e.flaws().isEmpty()) {
                throw e;
            }
            ObjectNode inactive =
                    PipelineTemplate.STORE.definition(pipeline.code(), title).put("active", false);
            return new Created(create.apply(inactive), definition);
        }
    }

    /** A typing mistake must not create a second organisation or project unnoticed. */
    private @Nullable Message newTenantWarning() {
        if (text(organisation).isEmpty()
                || text(project).isEmpty()
                || chosenProject().isPresent()
                || entered.keySet().stream()
                        .anyMatch(made -> made.toString().equals(text(organisation) + "/" + text(project)))) {
            return null;
        }
        if (organisations().contains(text(organisation))) {
            return new Message(Tone.INFO, "The project " + text(project) + " is new, and will be created too.");
        }
        String both = "The organisation " + text(organisation) + " and its project " + text(project);
        return workspace.rights().may(TenantApi.CREATE_ORGANISATION)
                ? new Message(Tone.INFO, both + " are new, and will be created too.")
                : new Message(Tone.WARNING, "Choose an organisation in which you are an admin.");
    }

    private Optional<CatalogApi.Project> chosenProject() {
        String path = text(organisation) + "/" + text(project);
        return new CatalogScope.All()
                .projects(catalog)
                .filter(known -> known.project().toString().equals(path))
                .findFirst();
    }

    private static String text(StringProperty field) {
        return field.getValueSafe().strip();
    }
}
