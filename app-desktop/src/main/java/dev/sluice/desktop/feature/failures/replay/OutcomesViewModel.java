package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.ReplayApi.RecordsRequest;
import dev.sluice.domain.api.ReplayApi.ReplayedRecord;
import dev.sluice.domain.client.AdminApi;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one job did with each of its records, a page at a time. */
final class OutcomesViewModel {
    private static final int PAGE = 100;

    private final AdminApi api;
    private final Loader<ReplayApi.Records> records;
    private @Nullable Job job;
    private @Nullable RecordOutcome only;

    OutcomesViewModel(Workspace workspace) {
        api = workspace.api();
        records = workspace.requests().loader();
    }

    Loader<ReplayApi.Records> loader() {
        return records;
    }

    /** {@code outcome} is null for all of them. A job that has moved on is read again, as far as it was scrolled. */
    void show(Job next, @Nullable RecordOutcome outcome) {
        Job before = job;
        boolean sameList = before != null && before.id().equals(next.id()) && only == outcome;
        if (sameList
                && (next.equals(before)
                        || (records.busy().get() && next.status().isMoving()))) {
            return;
        }
        job = next;
        only = outcome;
        if (!sameList) {
            records.clear();
        }
        int shown = records.value().map(now -> now.records().size()).orElse(0);
        ask(next, List.of(), null, Math.clamp(shown, PAGE, FailureApi.MAX_PAGE));
    }

    void loadMore() {
        Job of = job;
        if (of != null && !records.busy().get()) {
            records.value()
                    .filter(now -> now.next() != null)
                    .ifPresent(now -> ask(of, now.records(), now.next(), PAGE));
        }
    }

    private void ask(Job of, List<ReplayedRecord> above, @Nullable String after, int limit) {
        var request = new RecordsRequest(of.id(), only, after, limit);
        records.update(() -> {
            ReplayApi.Records page = api.call(ReplayApi.RECORDS, request);
            return new ReplayApi.Records(
                    Stream.concat(above.stream(), page.records().stream()).toList(), page.next());
        });
    }
}
