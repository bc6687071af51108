package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.feature.pipelines.create.BundlesViewModel;
import dev.sluice.desktop.feature.pipelines.create.NewPipelineViewModel;
import dev.sluice.desktop.feature.pipelines.draft.DraftStore;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.feature.pipelines.preview.PreviewViewModel;
import dev.sluice.desktop.feature.pipelines.preview.SampleSource;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The catalogue of pipelines, the part of it that is selected, and the editor of the selected pipeline. */
final class PipelinesViewModel {
    final Loader<Catalog> catalog;

    /** The ids of the listed pipelines that have an unpublished draft in this console. */
    final Loader<Set<String>> drafts;

    final ObjectProperty<CatalogScope> scope = new SimpleObjectProperty<>(new CatalogScope.All());
    final EditorViewModel editor;
    final PreviewViewModel preview;
    final BundlesViewModel bundles;

    private final Workspace workspace;
    private final DraftStore store;

    /** Each pipeline's sample, for when the user returns to it. */
    private final Map<PipelineRef, SampleSource> samples = new HashMap<>();

    PipelinesViewModel(Workspace workspace) {
        this.workspace = workspace;
        store = new DraftStore(workspace.folder());
        catalog = workspace.<Catalog>polling(3).onValue(_ -> findDrafts());
        drafts = workspace.loader();
        editor = new EditorViewModel(workspace, store, catalog::refresh);
        preview = new PreviewViewModel(workspace, editor.draft, editor.validation);
        bundles = new BundlesViewModel(workspace);
        scope.subscribe(this::enter);
        workspace.rights().subscribe(this::reload);
    }

    void reload() {
        catalog.update(workspace.request(CatalogApi.CATALOG));
    }

    /** The part of the catalogue that the user may see on this screen. */
    Catalog readable() {
        return workspace.rights().filter(catalog.value().orElse(new Catalog(List.of())), Section.PIPELINES.route());
    }

    List<PipelineSummary> pipelines() {
        return scope.get().pipelines(readable());
    }

    /** The names that lead to the selection. An open pipeline's own name is in the title bar, and is left out. */
    String breadcrumbs() {
        CatalogScope shown = scope.get();
        CatalogScope above = shown instanceof CatalogScope.Pipeline(PipelineRef open)
                ? new CatalogScope.Project(open.project())
                : shown;
        String names = catalog.value().map(above::names).orElse("");
        return above.equals(shown) || names.isEmpty() ? names : names + "  ›";
    }

    /** Reports a new pipeline, and keeps its sample and any draft for when it opens. */
    void created(NewPipelineViewModel.Created created, @Nullable SampleSource sample) {
        PipelineSummary summary = created.pipeline().summary();
        samples.compute(summary.pipeline(), (_, _) -> sample);
        String news = summary.name() + " is published as version 1.";
        Notices notices = workspace.notices();
        if (created.draft() != null) {
            editor.storeDraft(created.pipeline(), created.draft());
            notices.warning(summary.name() + " has problems, so it is inactive until you mend and publish its draft.");
        } else if (sample instanceof FileSample file && file.path().isPresent()) {
            Place upload = Place.upload(summary.pipeline(), file.path().stream().toList());
            notices.offer(
                    Tone.SUCCESS,
                    news,
                    "Upload this file",
                    () -> workspace.navigator().go(upload));
        } else {
            notices.success(news);
        }
        catalog.refresh();
    }

    private void enter(CatalogScope before, CatalogScope now) {
        before.asPipeline().ifPresent(left -> samples.compute(left, (_, _) -> preview.sample.get()));
        editor.open(now.asPipeline().orElse(null));
        preview.sample.set(now.asPipeline().map(samples::get).orElse(null));
        findDrafts();
    }

    private void findDrafts() {
        List<PipelineSummary> listed = pipelines();
        drafts.update(() -> listed.stream()
                .map(PipelineSummary::pipelineId)
                .filter(store::has)
                .collect(Collectors.toSet()));
    }
}
