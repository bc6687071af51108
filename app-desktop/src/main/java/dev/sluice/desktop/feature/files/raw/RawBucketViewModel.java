package dev.sluice.desktop.feature.files.raw;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UploadApi.Folder;
import dev.sluice.domain.api.UploadApi.RawObject;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawKeys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One folder of the raw bucket, kept up to date, and what can be done with its objects. */
public final class RawBucketViewModel {
    /** {@code object} is null for a folder, whose key ends in a slash. */
    record BucketItem(String key, String name, @Nullable RawObject object) {}

    record FolderListing(String bucket, String folder, List<BucketItem> items, boolean more) {}

    final Loader<FolderListing> listing;

    private final Workspace workspace;
    private @Nullable PipelineRef selectedPipeline;
    private String folder = "";
    private int pages = 1;

    public RawBucketViewModel(Workspace workspace) {
        this.workspace = workspace;
        listing = workspace.polling(3);
    }

    /** Opens the folder to which the scope's uploads go. */
    public void show(CatalogScope scope) {
        selectedPipeline = scope.asPipeline().orElse(null);
        String key = selectedPipeline == null
                ? scope.key()
                : selectedPipeline.project().toString();
        open(key.isEmpty() ? "" : key + "/");
    }

    /** Stops polling while another tab is showing. */
    public void suspend() {
        listing.clear();
    }

    @Nullable
    PipelineRef selectedPipeline() {
        return selectedPipeline;
    }

    /** {@code key} is empty for the top of the bucket. */
    void open(String key) {
        folder = key;
        pages = 1;
        listing.load(() -> list(key, 1));
    }

    void up() {
        if (!folder.isEmpty()) {
            open(RawKeys.folder(folder.substring(0, folder.length() - 1)));
        }
    }

    void showMore() {
        pages++;
        String key = folder;
        int count = pages;
        listing.update(() -> list(key, count));
    }

    void showReceipt(RawObject object) {
        if (object.runId() != null) {
            workspace.navigator().go(Place.receipt(object.pipeline(), object.runId()));
        }
    }

    /** Loads the pipelines to which an object can be sent. Release the loader when its dialog closes. */
    Loader<Catalog> loadCatalog() {
        Loader<Catalog> catalog = workspace.loader();
        catalog.load(workspace.request(CatalogApi.CATALOG));
        return catalog;
    }

    void send(String key, PipelineRef pipeline, String token, @Nullable JsonNode options, Submission submission) {
        var request = new UploadApi.Send(pipeline, key, token.isBlank() ? null : token.strip(), options);
        submission.send(
                workspace.request(UploadApi.SEND, request),
                receipt -> workspace.navigator().go(Place.receipt(pipeline, receipt.runId())));
    }

    private FolderListing list(String key, int count) {
        AdminApi api = workspace.api();
        List<BucketItem> items = new ArrayList<>();
        String after = null;
        for (int page = 0; page < count && (page == 0 || after != null); page++) {
            Folder answer = api.call(UploadApi.BROWSE, new UploadApi.Browse(key.isEmpty() ? null : key, after));
            answer.folders().forEach(inner -> items.add(new BucketItem(inner, inner.substring(key.length()), null)));
            answer.objects()
                    .forEach(object ->
                            items.add(new BucketItem(object.key(), object.key().substring(key.length()), object)));
            after = answer.next();
        }
        items.sort(Comparator.comparing(item -> item.object() != null));
        return new FolderListing(api.call(UploadApi.BUCKET).name(), key, items, after != null);
    }
}
