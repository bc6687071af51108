package dev.sluice.desktop.feature.failures.detail;

import dev.sluice.desktop.feature.failures.common.ComparedRecords;
import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FilterField;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.FailureApi.OfFailure;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The selected failure, and which of its record's logs is shown. A log's body is loaded only when it is shown. */
public final class FailureDetailViewModel {
    /** A failure with its record prepared for display, which for a large record is too slow for the UI thread. */
    record LoadedFailure(Detail detail, ComparedRecords sides) {}

    private record RequestedLog(String messageId, @Nullable String objectKey) {}

    private final Workspace workspace;
    private final Submission loadingForEdit;
    private final QueryViewModel queries;
    final Loader<LoadedFailure> detail;
    private @Nullable Failure failure;
    private @Nullable RequestedLog requestedLog;

    /** The log that an admin has revealed. It is kept while it is shown, so that a refresh adds no entry to the audit log. */
    private @Nullable Detail revealed;

    public FailureDetailViewModel(Workspace workspace, QueryViewModel queries) {
        this.workspace = workspace;
        this.queries = queries;
        detail = workspace.loader();
        loadingForEdit = new Submission(workspace);
    }

    public void show(@Nullable Failure next) {
        Failure before = failure;
        failure = next;
        if (revealed != null
                && (next == null || !next.id().equals(revealed.failure().id()))) {
            revealed = null;
        }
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

    /** Shows this log now, or as soon as its message is selected. A null key means the newest log. */
    public void showLog(String messageId, @Nullable String objectKey) {
        requestedLog = new RequestedLog(messageId, objectKey);
        if (failure != null && failure.messageId().equals(messageId)) {
            load(failure);
        }
    }

    /** Loads the scope's newest open failure. The callback also gets a scope that holds only this failure. */
    public void loadForEditing(ActionScope scope, BiConsumer<ActionScope, Detail> onLoaded) {
        loadingForEdit.send(
                () -> scope.newestOpen(workspace.api())
                        .orElseThrow(() -> ApiException.conflict("It is no longer open.")),
                "The record cannot be edited",
                found -> {
                    List<String> id = List.of(found.failure().id());
                    onLoaded.accept(scope.with(Selection.of(found.pipeline()).withIds(id)), found);
                });
    }

    Optional<Detail> shown() {
        return detail.value().map(LoadedFailure::detail);
    }

    boolean mayReveal(Detail shown) {
        return workspace.rights().may(FailureApi.REVEAL, shown.pipeline());
    }

    boolean isRevealed(Detail shown) {
        return revealed != null && !shown.hidden() && revealed.objectKey().equals(shown.objectKey());
    }

    /** Shows the sensitive values of the log, until another failure is selected or {@link #hide} is called. */
    void reveal(Detail shown) {
        workspace.perform(
                workspace.request(
                        FailureApi.REVEAL, new OfFailure(shown.failure().id(), shown.objectKey())),
                "The values cannot be revealed",
                whole -> {
                    revealed = whole;
                    show(failure);
                });
    }

    void hide() {
        revealed = null;
        show(failure);
    }

    boolean canReplay(Detail shown) {
        return shown.failure().status() == FailureStatus.OPEN
                && queries.pipeline().isPresent();
    }

    /** A scope that holds only the failure that is shown. */
    Optional<ActionScope> scope() {
        return shown().map(Detail::failure)
                .flatMap(shown -> queries.current()
                        .map(query -> query.scope(List.of(shown.id()), FailureLabels.source(shown), null)));
    }

    void filterBy(FilterField field, String id, String label) {
        queries.change(
                filter -> filter.without(FilterField.MESSAGE).with(field, new FilterField.FilterValue(id, label)));
    }

    private void load(Failure of) {
        var request = new OfFailure(of.id(), requestedLog == null ? null : requestedLog.objectKey());
        Detail whole = revealed;
        detail.update(() -> {
            Detail now = workspace.api().call(FailureApi.DETAIL, request);
            Detail found = whole == null || !whole.objectKey().equals(now.objectKey())
                    ? now
                    : new Detail(
                            now.pipeline(),
                            now.failure(),
                            whole.log(),
                            false,
                            now.bucket(),
                            now.objectKey(),
                            now.history());
            FailureLog log = found.log();
            return new LoadedFailure(found, ComparedRecords.of(log.originalInput(), log.currentInput()));
        });
    }
}
