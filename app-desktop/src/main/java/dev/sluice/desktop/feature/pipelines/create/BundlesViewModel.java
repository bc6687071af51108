package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Imports and exports bundles, as {@code sluice apply} and {@code sluice export} do. */
public final class BundlesViewModel {
    private static final int FLAWS_SHOWN = 5;

    /** A bundle that has been read. {@code effects} says, by caption, what importing it would create and replace. */
    public record PendingImport(String file, JsonNode bundle, ProjectRef project, Map<String, String> effects) {}

    private final Workspace workspace;

    public BundlesViewModel(Workspace workspace) {
        this.workspace = workspace;
    }

    public void choose(Catalog catalog, Consumer<PendingImport> onRead) {
        DocumentChooser.choose(workspace, "Import a bundle", (file, bundle) -> inspect(file, bundle, catalog), onRead);
    }

    /** If the bundle would undo changes that no bundle made, the form lists them and offers to import it anyway. */
    public void apply(Submission form, PendingImport pending, Runnable onApplied) {
        apply(form, pending, false, onApplied);
    }

    private void apply(Submission form, PendingImport pending, boolean force, Runnable onApplied) {
        form.send(
                workspace.request(CatalogApi.APPLY, new CatalogApi.BundleBody(pending.bundle(), force)),
                applied -> {
                    String news = applied.changes().isEmpty()
                            ? "Nothing changed: " + pending.project() + " already matches " + pending.file()
                            : "Imported " + pending.file() + ": "
                                    + Formats.count(applied.changes().size(), "change");
                    workspace.notices().success(news + ".");
                    onApplied.run();
                },
                why -> form.message.set(
                        why.is(ErrorCode.CONFLICT) && !why.flaws().isEmpty()
                                ? new Message(
                                        Tone.WARNING,
                                        undone(why),
                                        "Undo and import",
                                        () -> apply(form, pending, true, onApplied))
                                : Message.error(refusal(why))));
    }

    /** With a {@code code}, the bundle holds that pipeline alone, and the connectors and tables that it uses. */
    public void export(ProjectRef project, @Nullable String code) {
        String name = code == null ? project.organisation() + "-" + project.project() : code;
        workspace.choosers().saveAs("Export as a bundle", name + ".json").ifPresent(file -> {
            String news = "Exported to " + file.getFileName() + ", without secrets.";
            workspace.perform(
                    () -> write(project, code, file),
                    "Nothing was exported",
                    _ -> workspace.notices().success(news));
        });
    }

    private Path write(ProjectRef project, @Nullable String code, Path file) throws IOException {
        JsonNode bundle = workspace
                .api()
                .call(CatalogApi.EXPORT, new CatalogApi.OfProject(project))
                .bundle();
        if (code != null) {
            ArrayNode pipelines = bundle.withArrayProperty("pipelines");
            pipelines.removeIf(
                    pipeline -> !pipeline.path("pipelineCode").asText().equals(code));
            bundle.withObjectProperty("connectors").retain(pipelines.findValuesAsText("connector"));
            if (bundle.get(Bundle.TABLES) instanceof ObjectNode tables) {
                tables.retain(pipelines.findValuesAsText("table"));
            }
        }
        return Files.writeString(file, Bundle.pretty(bundle) + "\n");
    }

    static PendingImport inspect(String file, JsonNode bundle, Catalog catalog) throws IOException {
        String notABundle = file + " is not a bundle: it must name an organisation and a project by their codes.";
        ProjectRef project = Bundle.projectOf(bundle).orElseThrow(() -> new IOException(notABundle));
        var scope = new CatalogScope.Project(project);
        Set<String> present = scope.pipelines(catalog).stream()
                .map(each -> Codes.caseFolded(each.pipeline().code()))
                .collect(Collectors.toSet());
        List<String> codes = bundle.path("pipelines")
                .valueStream()
                .map(pipeline -> pipeline.path("pipelineCode").asText())
                .toList();
        Map<String, String> effects = new LinkedHashMap<>();
        effects.put("Project", scope.path() + (scope.projects(catalog).findAny().isPresent() ? "" : " (new)"));
        effects.put("Creates", listed(codes.stream().filter(code -> !present.contains(Codes.caseFolded(code)))));
        effects.put("Publishes over", listed(codes.stream().filter(code -> present.contains(Codes.caseFolded(code)))));
        effects.put(
                "Sets connectors",
                listed(bundle.path("connectors").propertyStream().map(Map.Entry::getKey)));
        if (!bundle.path(Bundle.TABLES).isEmpty()) {
            effects.put(
                    "Sets tables",
                    listed(bundle.path(Bundle.TABLES).propertyStream().map(Map.Entry::getKey)));
        }
        return new PendingImport(file, bundle, project, effects);
    }

    private static String listed(Stream<String> names) {
        return Values.truncate(names.collect(Collectors.joining(", ")), 400);
    }

    private static String undone(TaskError why) {
        return "Nothing changed. The bundle would undo "
                + Formats.count(why.flaws().size(), "newer change") + ":\n" + firstFlaws(why);
    }

    private static String firstFlaws(TaskError why) {
        return why.flaws().stream().limit(FLAWS_SHOWN).map(Flaw::toString).collect(Collectors.joining("\n"));
    }

    private static String refusal(TaskError why) {
        String first = firstFlaws(why);
        return first.isEmpty()
                ? why.message()
                : "Nothing changed. The bundle has " + Formats.count(why.flaws().size(), "problem") + ":\n" + first;
    }
}
