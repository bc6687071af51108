package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import dev.sluice.domain.api.ReplayApi.RecordsRequest;
import dev.sluice.domain.api.ReplayApi.ReplayedRecord;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.Selection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one job did with each of its records, a page at a time. */
public final class ReplayOutcomesViewModel {
    private static final int PAGE = 100;

    /** {@code source} is what people know the record by, such as its file and line. */
    record OutcomeRow(ReplayedRecord record, String source) {}

    record OutcomePage(List<OutcomeRow> rows, @Nullable String next) {}

    private final AdminApi api;
    final Loader<OutcomePage> records;
    private @Nullable Job job;
    private @Nullable RecordOutcome outcomeFilter;

    public ReplayOutcomesViewModel(Workspace workspace) {
        api = workspace.api();
        records = workspace.loader();
    }

    /** {@code outcome} is null for all of them. If the job has progressed, the loaded rows are read again. */
    void show(Job next, @Nullable RecordOutcome outcome) {
        Job before = job;
        boolean sameList = before != null && before.id().equals(next.id()) && outcomeFilter == outcome;
        if (sameList
                && (next.equals(before)
                        || (records.busy().get() && next.status().isActive()))) {
            return;
        }
        job = next;
        outcomeFilter = outcome;
        if (!sameList) {
            records.clear();
        }
        int shown = records.value().map(now -> now.rows().size()).orElse(0);
        load(next, List.of(), null, Math.clamp(shown, PAGE, FailureApi.MAX_PAGE));
    }

    void loadMore() {
        Job of = job;
        if (of != null && !records.busy().get()) {
            records.value().filter(now -> now.next() != null).ifPresent(now -> load(of, now.rows(), now.next(), PAGE));
        }
    }

    private void load(Job of, List<OutcomeRow> above, @Nullable String after, int limit) {
        var request = new RecordsRequest(of.id(), outcomeFilter, after, limit);
        records.update(() -> {
            ReplayApi.Records page = api.call(ReplayApi.RECORDS, request);
            return new OutcomePage(
                    Stream.concat(above.stream(), withSources(of, page.records()))
                            .toList(),
                    page.next());
        });
    }

    /** Looks up the source of each record. If retention has deleted its failure, the message id stands in. */
    private Stream<OutcomeRow> withSources(Job of, List<ReplayedRecord> page) {
        Selection ofPage = Selection.of(of.pipeline().toString())
                .withIds(page.stream().map(ReplayedRecord::failureId).toList());
        Map<String, String> sources =
                api.call(FailureApi.PAGE, new PageRequest(ofPage, null, FailureApi.MAX_PAGE)).failures().stream()
                        .collect(Collectors.toMap(Failure::id, FailureLabels::source));
        return page.stream()
                .map(record -> new OutcomeRow(record, sources.getOrDefault(record.failureId(), record.messageId())));
    }
}
