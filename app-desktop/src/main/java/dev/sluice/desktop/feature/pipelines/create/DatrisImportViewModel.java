package dev.sluice.desktop.feature.pipelines.create;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.datris.DatrisImport;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.BundleVariables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Imports pipelines of Datris, as {@code sluice import datris} and {@code sluice apply} do together. */
public final class DatrisImportViewModel {

    final DatrisImport result;
    final BundlesViewModel.PendingImport pending;
    final Submission submission;

    /** What the user types for each variable of the connectors that the project lacks. */
    final Map<DatrisImport.Variable, StringProperty> values = new LinkedHashMap<>();

    private final Workspace workspace;

    private DatrisImportViewModel(Workspace workspace, List<Path> files, ProjectRef project, Catalog catalog)
            throws IOException {
        this.workspace = workspace;
        submission = new Submission(workspace);
        List<DatrisImport.ConfigFile> configs = new ArrayList<>();
        for (Path file : files) {
            String name = String.valueOf(file.getFileName());
            configs.add(new DatrisImport.ConfigFile(name, DocumentChooser.read(file, name)));
        }
        result = DatrisImport.convert(configs, project);
        ObjectNode bundle = result.bundle().deepCopy();
        ObjectNode connectors = bundle.withObjectProperty("connectors");
        // An earlier import has set these up, and other pipelines may use them.
        new CatalogScope.Project(project)
                .projects(catalog)
                .forEach(known -> connectors.remove(known.connectors().keySet()));
        result.variables().stream()
                .filter(variable -> connectors.has(variable.connector()))
                .forEach(variable -> values.put(variable, new SimpleStringProperty("")));
        String name = files.size() == 1 ? configs.getFirst().name() : Formats.count(files.size(), "file");
        pending = BundlesViewModel.inspect(name, bundle, catalog);
        pending.effects()
                .put(
                        "Keeps connectors",
                        result.bundle()
                                .path("connectors")
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .filter(connector -> !connectors.has(connector))
                                .collect(Collectors.joining(", ")));
    }

    /** Asks for the files and their project, and converts them off the UI thread. */
    public static void choose(
            Workspace workspace, Catalog catalog, CatalogScope scope, Consumer<DatrisImportViewModel> onRead) {
        List<Path> files = workspace.choosers().openFiles("Import Datris pipelines");
        if (files.isEmpty()) {
            return;
        }
        String likely = scope.projects(catalog)
                .findFirst()
                .map(known -> known.project().toString())
                .orElse("");
        var prompt = new TextPrompt(
                "Import Datris pipelines",
                "Into the project",
                likely,
                "An organisation and a project, such as acme/markets. Nothing changes yet.",
                "Continue");
        var form = new Submission(workspace);
        workspace
                .dialogs()
                .askText(prompt, form, project -> form.send(() -> read(workspace, files, project, catalog), onRead));
    }

    private static DatrisImportViewModel read(Workspace workspace, List<Path> files, String project, Catalog catalog)
            throws IOException {
        try {
            return new DatrisImportViewModel(workspace, files, ProjectRef.parse(project), catalog);
        } catch (IllegalArgumentException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    String leftBehindText() {
        return result.leftBehind().stream()
                .map(remark -> remark.pipeline() + " " + remark.path() + ": " + remark.message())
                .collect(Collectors.joining("\n"));
    }

    void apply(Consumer<ProjectRef> onApplied) {
        Map<String, String> given = new HashMap<>();
        for (Map.Entry<DatrisImport.Variable, StringProperty> value : values.entrySet()) {
            if (value.getValue().get().isBlank()) {
                submission.refuse(value.getKey().meaning() + " is missing. Fill it in.");
                return;
            }
            given.put(value.getKey().name(), value.getValue().get());
        }
        var filled = new BundlesViewModel.PendingImport(
                pending.file(), BundleVariables.fill(pending.bundle(), given), pending.project(), pending.effects());
        new BundlesViewModel(workspace).apply(submission, filled, () -> onApplied.accept(pending.project()));
    }
}
