package dev.sluice.desktop.feature.pipelines.create;

import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineDetail;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The ways to a new pipeline. Each starts in the project that is in view. */
public final class Creations {

    private final Workspace workspace;
    private final Supplier<Optional<Catalog>> catalog;
    private final Supplier<CatalogScope> scope;
    private final Consumer<CreatedPipeline> onCreated;

    public Creations(
            Workspace workspace,
            Supplier<Optional<Catalog>> catalog,
            Supplier<CatalogScope> scope,
            Consumer<CreatedPipeline> onCreated) {
        this.workspace = workspace;
        this.catalog = catalog;
        this.scope = scope;
        this.onCreated = onCreated;
    }

    /** With no files, the form asks for one. */
    public void fromSample(List<Path> files) {
        var origin = new SampleOrigin(workspace);
        files.stream().findFirst().map(FileSample::new).ifPresent(origin::read);
        open(origin);
    }

    public void duplicate(PipelineDetail source) {
        open(new CopyOrigin(source));
    }

    public void importNodeMap() {
        DocumentChooser.choose(
                workspace,
                "Import a Data Nadhi node map",
                NodeMap::of,
                (file, map) -> open(new NodeMapOrigin(file, map)));
    }

    private void open(PipelineOrigin origin) {
        catalog.get()
                .map(all -> workspace.rights().filter(all, CatalogApi.CREATE_PIPELINE))
                .ifPresent(now -> workspace
                        .dialogs()
                        .open(new NewPipelineForm(workspace, now, scope.get(), origin, onCreated).sheet()));
    }
}
