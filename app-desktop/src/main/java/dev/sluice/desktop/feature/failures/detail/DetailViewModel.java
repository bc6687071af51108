package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.desktop.feature.failures.parts.Comparison;
import dev.sluice.desktop.feature.failures.parts.Wording;
import dev.sluice.desktop.feature.failures.scope.Facet;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Subject;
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
public final class DetailViewModel {
    /** A failure with its record made ready to show, which for a large one would hold up the UI thread. */
    record Opened(Detail detail, Comparison.Sides sides) {}

    private record Wish(String messageId, @Nullable String objectKey) {}

    private final AdminApi api;
    private final QueryModel queries;
    private final Loader<Opened> detail;
    private @Nullable Failure failure;
    private @Nullable Wish wish;

    public DetailViewModel(Workspace workspace, QueryModel queries) {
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
        if (wish != null && (anotherPath || !wish.messageId().equals(next.messageId()))) {
            wish = null;
        }
        load(next);
    }

    /** Shows this log, or with null the newest, now or as soon as its message is in view. */
    public void showLog(String messageId, @Nullable String objectKey) {
        wish = new Wish(messageId, objectKey);
        if (failure != null && failure.messageId().equals(messageId)) {
            load(failure);
        }
    }

    Loader<Opened> loader() {
        return detail;
    }

    Optional<Detail> shown() {
        return detail.value().map(Opened::detail);
    }

    boolean canReplay(Detail shown) {
        return shown.failure().status() == FailureStatus.OPEN
                && queries.current().map(Query::pipeline).isPresent();
    }

    /** The failure on the screen. */
    Optional<Subject> subject() {
        return shown().map(Detail::failure)
                .flatMap(shown -> queries.current()
                        .map(query -> query.subject(List.of(shown.id()), Wording.source(shown), null)));
    }

    void narrow(Facet facet, String id, String label) {
        queries.change(filter -> filter.without(Facet.MESSAGE).with(facet, new Facet.Pick(id, label)));
    }

    private void load(Failure of) {
        var request = new OfFailure(of.id(), wish == null ? null : wish.objectKey());
        detail.update(() -> {
            Detail found = api.call(FailureApi.DETAIL, request);
            FailureLog log = found.log();
            return new Opened(found, Comparison.Sides.of(log.originalInput(), log.currentInput()));
        });
    }
}
