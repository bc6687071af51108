package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The receipts that match the tree, the search and the status, kept live, and the one that is open. */
final class ReceiptsViewModel {
    private static final int PAGE = 50;
    private static final int LARGEST_PAGE = 500;
    private static final Duration LIVE = Duration.ofSeconds(1);

    record ReceiptFilter(
            CatalogScope scope, String search, @Nullable Status status) {
        boolean narrows() {
            return !search.isEmpty() || status != null;
        }
    }

    private final AdminApi api;
    private final Loader<Receipts> receipts;
    private final Loader<Receipt> open;
    private ReceiptFilter filter = new ReceiptFilter(new CatalogScope.All(), "", null);
    private int wanted = PAGE;
    private @Nullable String openId;

    ReceiptsViewModel(Workspace workspace) {
        api = workspace.api();
        receipts = workspace.requests().<Receipts>loader().every(LIVE);
        open = workspace.requests().<Receipt>loader().every(LIVE);
        // The list and the open receipt stand side by side, and must not tell two stories until the next poll.
        receipts.onValue(page -> open.value()
                .filter(shown -> page.runs().stream()
                        .anyMatch(listed -> listed.runId().equals(shown.runId()) && listed.status() != shown.status()))
                .ifPresent(_ -> open.refresh()));
    }

    Loader<Receipts> receipts() {
        return receipts;
    }

    Loader<Receipt> open() {
        return open;
    }

    ReceiptFilter filter() {
        return filter;
    }

    Optional<String> openId() {
        return Optional.ofNullable(openId);
    }

    void filter(ReceiptFilter next) {
        boolean elsewhere = !next.scope().equals(filter.scope());
        filter = next;
        wanted = PAGE;
        if (elsewhere) {
            receipts.load(request());
        } else {
            receipts.update(request());
        }
    }

    void showMore() {
        wanted += PAGE;
        receipts.update(request());
    }

    void open(@Nullable String runId) {
        if (runId == null) {
            open.clear();
        } else if (!runId.equals(openId)) {
            open.load(() -> api.call(RunApi.GET, new RunApi.OfRun(runId)));
        }
        openId = runId;
    }

    /** Adds the lines that the receipt itself leaves out. */
    void showAllFiles() {
        openId().ifPresent(runId -> open.update(() -> withAllFiles(api.call(RunApi.GET, new RunApi.OfRun(runId)))));
    }

    void refresh() {
        receipts.refresh();
        open.refresh();
    }

    private Receipt withAllFiles(Receipt receipt) {
        List<RunApi.Line> all = new ArrayList<>(receipt.files());
        boolean more = true;
        while (more && all.size() < receipt.fileCount()) {
            more = all.addAll(api.call(RunApi.FILES, new RunApi.LinesFrom(receipt.runId(), all.size()))
                    .files());
        }
        return receipt.withFiles(all);
    }

    private Callable<Receipts> request() {
        ReceiptFilter asked = filter;
        int count = wanted;
        return () -> {
            List<Receipt> runs = new ArrayList<>();
            String next = null;
            do {
                Receipts page = api.call(RunApi.LIST, query(asked, next, Math.min(LARGEST_PAGE, count - runs.size())));
                runs.addAll(page.runs());
                next = page.next();
            } while (next != null && runs.size() < count);
            return new Receipts(runs, next);
        };
    }

    private static RunApi.Query query(ReceiptFilter filter, @Nullable String after, int limit) {
        PipelineRef pipeline = filter.scope().asPipeline().orElse(null);
        String under = pipeline != null || filter.scope().key().isEmpty()
                ? null
                : filter.scope().key();
        return new RunApi.Query(
                pipeline,
                under,
                filter.status(),
                null,
                filter.search().isEmpty() ? null : filter.search(),
                after,
                limit);
    }
}
