package dev.sluice.runtime.failure.log;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.runtime.work.Attempt;
import java.time.Instant;
import java.util.stream.Stream;

/** A failure log together with its key in the bucket. */
public record LocatedLog(LogRef ref, FailureLog log) {
    public LocatedLog movedTo(String key, Instant at) {
        return new LocatedLog(
                ref.movedTo(key, at),
                new FailureLog(
                        at,
                        log.organisationId(),
                        log.projectId(),
                        log.pipelineId(),
                        log.messageId(),
                        log.originalInput(),
                        log.currentInput(),
                        log.error(),
                        log.context(),
                        log.encrypted()));
    }

    /**
     * The run that first read the record, and the run in which it failed now. They differ for a file of corrections.
     */
    public Stream<String> runs() {
        FailureLog.Context context = log.context();
        if (context == null) {
            return Stream.empty();
        }
        return Stream.concat(
                Stream.ofNullable(context.metadata().runId()), Attempt.runOf(context.attemptId()).stream());
    }

    /** Whether the record reached the graph, so that each of its other paths was tried too. */
    public boolean reachedGraph() {
        FailureLog.Context context = log.context();
        return context != null && !context.route().isEmpty();
    }
}
