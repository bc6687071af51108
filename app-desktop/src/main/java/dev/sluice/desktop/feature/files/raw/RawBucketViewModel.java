package dev.sluice.desktop.feature.files.raw;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UploadApi.Folder;
import dev.sluice.domain.api.UploadApi.RawObject;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.raw.RawKeys;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One folder of the raw bucket, as many pages of it as have been asked for, kept fresh. */
final class RawBucketViewModel {
    /** {@code object} is null for a folder, whose key ends in a slash. */
    record BucketItem(String key, String name, @Nullable RawObject object) {}

    record FolderListing(String bucket, String folder, List<BucketItem> items, boolean more) {}

    private final AdminApi api;
    private final Loader<FolderListing> listing;
    private String folder = "";
    private int pages = 1;

    RawBucketViewModel(Workspace workspace) {
        api = workspace.api();
        listing = workspace.requests().<FolderListing>loader().every(Duration.ofSeconds(3));
    }

    Loader<FolderListing> listing() {
        return listing;
    }

    String folder() {
        return folder;
    }

    /** {@code key} is empty for the top. */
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

    private FolderListing list(String key, int count) {
        List<BucketItem> items = new ArrayList<>();
        String after = null;
        for (int page = 0; page < count && (page == 0 || after != null); page++) {
            Folder part = api.call(UploadApi.BROWSE, new UploadApi.Browse(key.isEmpty() ? null : key, after));
            part.folders().forEach(inner -> items.add(new BucketItem(inner, inner.substring(key.length()), null)));
            part.objects()
                    .forEach(object ->
                            items.add(new BucketItem(object.key(), object.key().substring(key.length()), object)));
            after = part.next();
        }
        items.sort(Comparator.comparing(item -> item.object() != null));
        return new FolderListing(api.call(UploadApi.BUCKET).name(), key, items, after != null);
    }
}
