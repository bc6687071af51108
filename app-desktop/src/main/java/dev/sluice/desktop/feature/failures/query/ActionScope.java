package dev.sluice.desktop.feature.failures.query;

import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Detail;
import dev.sluice.domain.api.FailureApi.OfFailure;
import dev.sluice.domain.api.FailureApi.Page;
import dev.sluice.domain.api.FailureApi.PageRequest;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The failures that an action is about.
 *
 * @param pipeline null if they cannot be replayed
 * @param description how they were chosen, as a dialog shows it
 * @param cause their most common cause, from which a repair is suggested
 */
public record ActionScope(
        Selection selection,
        @Nullable PipelineRef pipeline,
        String description,
        @Nullable Cause cause) {

    /** The failures of one run, whose file has this name. */
    public static ActionScope ofRun(PipelineRef pipeline, String runId, String name) {
        return new ActionScope(Selection.of(pipeline.toString()).withRunId(runId), pipeline, name, null);
    }

    public ActionScope with(Selection other) {
        return new ActionScope(other, pipeline, description, cause);
    }

    public ActionScope only(FailureStatus status) {
        return with(selection.withStatuses(status));
    }

    /** The newest open failure in the scope, with its log. Blocks. */
    public Optional<Detail> newestOpen(AdminApi api) {
        Selection open = selection.withStatuses(FailureStatus.OPEN);
        Page page = api.call(FailureApi.PAGE, new PageRequest(open, null, 1));
        while (page.failures().isEmpty() && page.progress().next() != null) {
            page = api.call(
                    FailureApi.PAGE, new PageRequest(open, page.progress().next(), 1));
        }
        return page.failures().stream()
                .findFirst()
                .map(failure -> api.call(FailureApi.DETAIL, new OfFailure(failure.id(), null)));
    }

    /**
     * Leaves out whatever fails from now on, so that an action touches no more than the user was told. The limit comes
     * from the runtime, whose clock may differ from ours. Blocks.
     */
    public Selection pin(AdminApi api) {
        if (selection.ids() != null) {
            return selection;
        }
        Page newestPage = api.call(FailureApi.PAGE, new PageRequest(Selection.of(selection.pipeline()), null, 1));
        Instant end = newestPage.failures().stream()
                .map(newest -> newest.timestamp().plusMillis(1))
                .findFirst()
                .orElse(Instant.EPOCH);
        Instant requestedEnd = selection.to();
        if (requestedEnd != null && requestedEnd.isBefore(end)) {
            return selection;
        }
        Instant from = selection.from();
        return from != null && !from.isBefore(end) ? selection.withIds(List.of()) : selection.withTime(from, end);
    }
}
