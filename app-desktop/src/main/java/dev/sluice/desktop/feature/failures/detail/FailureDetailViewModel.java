package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.RecordComparison;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.OfFailure;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The failure in view, and which of its record's logs is shown. Its body is loaded only now. */
public final class FailureDetailViewModel {
    /** A failure with its record made ready to show, which for a large one would hold up the UI thread. */
    record LoadedFailure(Detail detail, RecordComparison.ComparedRecords sides) {}

    private record RequestedLog(String messageId, @Nullable String objectKey) {}

    private final AdminApi api;
    private final QueryViewModel queries;
    private final Loader<LoadedFailure> detail;
    private @Nullable Failure failure;
    private @Nullable RequestedLog requestedLog;

    public FailureDetailViewModel(Workspace workspace, QueryViewModel queries) {
        this.api = workspace.api();
        this.queries = queries;
        detail = workspace.requests().loader();
    }

    public void show(@Nullable Failure next) {
        Failure before = failure;
        failure = next;
        if (next == null) {
            detail.clear();
            return;
        }
        boolean anotherPath = before != null
                && before.messageId().equals(next.messageId())
                && !before.id().equals(next.id());
        if (requestedLog != null && (anotherPath || !requestedLog.messageId().equals(next.messageId()))) {
            requestedLog = null;
        }
        load(next);
    }

    /** Shows this log, or with null the newest, now or as soon as its message is in view. */
    public void showLog(String messageId, @Nullable String objectKey) {
        requestedLog = new RequestedLog(messageId, objectKey);
        if (failure != null && failure.messageId().equals(messageId)) {
            load(failure);
        }
    }

    Loader<LoadedFailure> loader() {
        return detail;
    }

    Optional<Detail> shown() {
        return detail.value().map(LoadedFailure::detail);
    }

    boolean canReplay(Detail shown) {
        return shown.failure().status() == FailureStatus.OPEN
                && queries.current().map(FailureQuery::pipeline).isPresent();
    }

    /** The failure on the screen. */
    Optional<ActionScope> scope() {
        return shown().map(Detail::failure)
                .flatMap(shown -> queries.current()
                        .map(query -> query.scope(List.of(shown.id()), FailureLabels.source(shown), null)));
    }

    void filterBy(FilterField facet, String id, String label) {
        queries.change(
                filter -> filter.without(FilterField.MESSAGE).with(facet, new FilterField.FilterValue(id, label)));
    }

    private void load(Failure of) {
        var request = new OfFailure(of.id(), requestedLog == null ? null : requestedLog.objectKey());
        detail.update(() -> {
            Detail found = api.call(FailureApi.DETAIL, request);
            FailureLog log = found.log();
            return new LoadedFailure(
                    found, RecordComparison.ComparedRecords.of(log.originalInput(), log.currentInput()));
        });
    }
}
