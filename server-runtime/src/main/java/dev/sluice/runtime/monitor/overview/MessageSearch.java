package dev.sluice.runtime.monitor.overview;

import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.OverviewApi.State;
import dev.sluice.domain.api.OverviewApi.Whereabouts;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.query.FailureSummaries.FailedMessage;
import dev.sluice.runtime.monitor.traffic.Traffic.MessageVerdict;
import dev.sluice.runtime.platform.web.Caller;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds one message, wherever it is. It says "done" only of an id that it finds written down as done. */
record MessageSearch(MonitoringSources sources) {
    private static final int LONGEST_ID = 500;

    Whereabouts find(String text) {
        String id = text.strip();
        if (id.isEmpty() || id.length() > LONGEST_ID) {
            throw ApiException.invalid(
                    "id must be a message id, as the trigger route answers it or a failure log holds it.");
        }
        // A delivery id is a message id, a dot, and more.
        String stem = id.indexOf('.') > 0 ? id.substring(0, id.indexOf('.')) : id;
        return ended(id)
                .or(() -> stem.equals(id) ? Optional.empty() : ended(stem))
                .or(() -> waiting(stem))
                // It may have left the inbox while that was being searched.
                .or(() -> ended(stem))
                .filter(MessageSearch::isVisible)
                .orElseGet(() -> new Whereabouts(id, State.UNKNOWN, null, null, null, null, null));
    }

    private static boolean isVisible(Whereabouts found) {
        PipelineRef pipeline = found.pipeline();
        return pipeline == null
                ? Caller.current().isOwner()
                : Caller.current().canInspect(pipeline.project().organisation());
    }

    private Optional<Whereabouts> waiting(String id) {
        return sources.waiting()
                .find(id)
                .map(event -> new Whereabouts(
                        id,
                        State.WAITING,
                        ref(event.pipelineId()),
                        event.receivedAt(),
                        event.workflowId(),
                        null,
                        null));
    }

    /** The failure index outranks the traffic records, as it follows a message through every replay. */
    private Optional<Whereabouts> ended(String id) {
        List<MessageVerdict> verdicts = sources.traffic().find(id);
        Optional<FailedMessage> failed = sources.failures().find(id);
        if (failed.isEmpty()) {
            return verdicts.stream().findFirst().map(finished -> whereabouts(id, finished, null));
        }
        FailedMessage message = failed.get();
        Failure failure = message.failure();
        Verdict passed = message.passed();
        if (passed == null) {
            return Optional.of(new Whereabouts(
                    id,
                    State.FAILED,
                    ref(message.pipelineId()),
                    failure.timestamp(),
                    message.workflowId(),
                    failure.runId(),
                    failure));
        }
        return verdicts.stream()
                .filter(finished -> finished.verdict() == passed)
                .findFirst()
                .map(finished -> whereabouts(id, finished, failure))
                .or(() -> Optional.of(new Whereabouts(
                        id, state(passed), ref(message.pipelineId()), failure.changedAt(), null, null, failure)));
    }

    private Whereabouts whereabouts(String id, MessageVerdict finished, @Nullable Failure failure) {
        return new Whereabouts(
                id,
                state(finished.verdict()),
                ref(finished.pipelineId()),
                finished.at(),
                finished.workflowId(),
                finished.runId(),
                failure);
    }

    private @Nullable PipelineRef ref(String pipelineId) {
        return sources.pipelines().byId(pipelineId).map(LivePipeline::ref).orElse(null);
    }

    private static State state(Verdict verdict) {
        return switch (verdict) {
            case DELIVERED -> State.DELIVERED;
            case FILTERED -> State.FILTERED;
            case FAILED -> State.FAILED;
        };
    }
}
