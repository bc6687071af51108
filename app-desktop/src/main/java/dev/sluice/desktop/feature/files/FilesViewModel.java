package dev.sluice.desktop.feature.files;

import dev.sluice.desktop.feature.files.raw.RawBucketViewModel;
import dev.sluice.desktop.feature.files.receipt.ReceiptsViewModel;
import dev.sluice.desktop.feature.files.receipt.RunTracker;
import dev.sluice.desktop.feature.files.transfer.UploadQueueViewModel;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.upload.Transfer;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The Files screen: the selected part of the catalog, the open tab, and the uploads that the screen starts. */
final class FilesViewModel extends ObservableState {
    final Loader<Catalog> catalog;
    final UploadQueueViewModel uploads;
    final ReceiptsViewModel receipts;
    final RawBucketViewModel raw;
    private final Workspace workspace;
    private final RunTracker runs;
    private CatalogScope scope = new CatalogScope.All();
    private boolean onReceiptsTab = true;

    /** While {@code screenShowing} is false, the end of an upload's run is announced in a notice. */
    FilesViewModel(Workspace workspace, BooleanSupplier screenShowing) {
        this.workspace = workspace;
        receipts = new ReceiptsViewModel(workspace);
        raw = new RawBucketViewModel(workspace);
        uploads = new UploadQueueViewModel(workspace, this::runStarted);
        runs = new RunTracker(workspace, uploads::isIdle, screenShowing);
        catalog = workspace.<Catalog>polling(5).onValue(_ -> changed());
        catalog.load(workspace.request(CatalogApi.CATALOG));
        workspace.rights().subscribe(() -> select(scope));
    }

    CatalogScope scope() {
        return scope;
    }

    boolean isOnReceiptsTab() {
        return onReceiptsTab;
    }

    boolean mayBrowse() {
        return workspace.rights().may(UploadApi.BROWSE, scope.key());
    }

    void select(CatalogScope next) {
        scope = next;
        showTab(onReceiptsTab);
    }

    /** Only the tab that is showing polls the runtime. */
    void showTab(boolean receiptsTab) {
        onReceiptsTab = receiptsTab || !mayBrowse();
        if (onReceiptsTab) {
            raw.suspend();
            receipts.show(scope);
        } else {
            receipts.suspend();
            raw.show(scope);
        }
        changed();
    }

    /** Shows the pipeline's receipts, and opens that of the run if one is given. */
    void showReceipts(@Nullable PipelineRef pipeline, @Nullable String runId) {
        scope = pipeline == null ? new CatalogScope.All() : new CatalogScope.Pipeline(pipeline);
        showTab(true);
        if (runId != null) {
            receipts.clearFilters();
            receipts.openReceipt(runId);
        }
    }

    void upload(List<Transfer> planned) {
        uploads.start(planned);
        PipelineRef first = planned.getFirst().pipeline();
        boolean onePipeline =
                planned.stream().allMatch(transfer -> transfer.pipeline().equals(first));
        scope = onePipeline ? new CatalogScope.Pipeline(first) : new CatalogScope.Project(first.project());
        receipts.clearFilters();
        showTab(true);
    }

    /** Saves the text as a file, and opens the upload plan for it. */
    void paste(@Nullable String text) {
        if (text == null || text.isBlank()) {
            workspace.notices().warning("The clipboard is empty. Copy some files, or rows with their header, first.");
            return;
        }
        workspace.perform(
                () -> PastedTextFiles.save(workspace.folder().resolve("pasted"), text),
                "The text could not be pasted",
                file -> workspace.navigator().go(Place.upload(scope.asPipeline().orElse(null), List.of(file))));
    }

    private void runStarted(String runId) {
        runs.track(runId);
        receipts.refresh();
    }
}
