package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.Flaw;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Imports and exports bundles, as {@code sluice apply} and {@code sluice export} do. */
public final class Bundles {

    private static final int FLAWS_SHOWN = 5;

    private final Workspace workspace;

    public Bundles(Workspace workspace) {
        this.workspace = workspace;
    }

    /** Says what the bundle would create and replace, and applies it if the person agrees. */
    public void importInto(Catalog catalog, Consumer<ProjectRef> onApplied) {
        DocumentChooser.choose(
                workspace,
                "Import a bundle",
                Bundles::checked,
                (file, bundle) -> confirm(file, bundle, catalog, onApplied));
    }

    /** With a {@code code}, the bundle holds that pipeline alone, and the connectors that it uses. */
    public void export(ProjectRef project, @Nullable String code) {
        String name = code == null ? project.organisation() + "-" + project.project() : code;
        workspace
                .choosers()
                .saveAs("Export as a bundle", name + ".json")
                .ifPresent(file -> workspace
                        .requests()
                        .action()
                        .run(
                                () -> {
                                    JsonNode bundle = workspace
                                            .api()
                                            .call(CatalogApi.EXPORT, new CatalogApi.OfProject(project))
                                            .bundle();
                                    return Files.writeString(
                                            file, Json.pretty(code == null ? bundle : only(code, bundle)) + "\n");
                                },
                                _ -> workspace
                                        .notices()
                                        .success("Exported to " + file.getFileName() + ", without secrets."),
                                why -> workspace.notices().failure("Nothing was exported", why)));
    }

    private static JsonNode only(String code, JsonNode project) {
        ObjectNode bundle = project.deepCopy();
        ArrayNode pipelines = bundle.withArrayProperty("pipelines");
        pipelines.removeIf(pipeline -> !pipeline.path("pipelineCode").asText().equals(code));
        bundle.withObjectProperty("connectors").retain(pipelines.findValuesAsText("connector"));
        return bundle;
    }

    private static JsonNode checked(String file, JsonNode document) throws IOException {
        if (Bundle.projectOf(document).isEmpty()) {
            throw new IOException(
                    file + " is not a bundle: it must name an organisation and a project by their codes.");
        }
        return document;
    }

    private void confirm(String file, JsonNode bundle, Catalog catalog, Consumer<ProjectRef> onApplied) {
        ProjectRef project = Bundle.projectOf(bundle).orElseThrow();
        Optional<CatalogApi.Project> known = catalog.organisations().stream()
                .flatMap(organisation -> organisation.projects().stream())
                .filter(each -> each.project().equals(project))
                .findFirst();
        Set<String> present = known.stream()
                .flatMap(each -> each.pipelines().stream())
                .map(each -> Codes.caseFolded(each.pipeline().code()))
                .collect(Collectors.toSet());
        Map<Boolean, List<String>> codes = bundle.path("pipelines")
                .valueStream()
                .map(pipeline -> pipeline.path("pipelineCode").asText())
                .collect(Collectors.partitioningBy(code -> present.contains(Codes.caseFolded(code))));
        var facts = new PropertyGrid();
        facts.put("Project", new CatalogScope.Project(project).path() + (known.isPresent() ? "" : " (new)"));
        facts.put("Creates", listed(codes.getOrDefault(false, List.of()).stream()));
        facts.put("Publishes over", listed(codes.getOrDefault(true, List.of()).stream()));
        facts.put(
                "Sets connectors",
                listed(bundle.path("connectors").propertyStream().map(Map.Entry::getKey)));

        var message = new Callout();
        AsyncAction applying = workspace.requests().action();
        Button apply = Buttons.primary("Import", () -> {});
        apply.disableProperty().bind(applying.busy());
        var sheet = new Sheet(
                "Import " + file + "?",
                new VBox(
                        12,
                        facts,
                        Labels.paragraph(
                                "Pipelines go live at once, and keep their earlier versions. What the bundle does not name stays as it is.",
                                "muted"),
                        message),
                apply);
        apply.setOnAction(_ -> applying.run(
                () -> workspace.api().call(CatalogApi.APPLY, new CatalogApi.BundleBody(bundle)),
                applied -> {
                    sheet.close();
                    workspace
                            .notices()
                            .success(
                                    applied.changes().isEmpty()
                                            ? "Nothing changed: " + project + " already matches " + file + "."
                                            : "Imported " + file + ": "
                                                    + Formats.count(
                                                            applied.changes().size(), "change") + ".");
                    onApplied.accept(project);
                },
                why -> message.show(Tone.DANGER, refusal(why))));
        sheet.setPrefWidth(620);
        workspace.dialogs().open(sheet);
    }

    private static String listed(Stream<String> names) {
        return Values.truncate(names.collect(Collectors.joining(", ")), 400);
    }

    private static String refusal(TaskError why) {
        return why.flaws().isEmpty()
                ? why.message()
                : "Nothing changed. The bundle has " + Formats.count(why.flaws().size(), "problem") + ":\n"
                        + why.flaws().stream()
                                .limit(FLAWS_SHOWN)
                                .map(Flaw::toString)
                                .collect(Collectors.joining("\n"));
    }
}
