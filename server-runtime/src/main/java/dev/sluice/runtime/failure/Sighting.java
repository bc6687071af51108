package dev.sluice.runtime.failure;

import dev.sluice.domain.failure.FailureLog;
import java.time.Instant;

/** A log, and its place in the bucket. */
record Sighting(LogRef ref, FailureLog log) {
    Sighting movedTo(String key, Instant at) {
        return new Sighting(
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
                        log.context()));
    }

    /** Whether the record got as far as the graph, so that each of its other paths had its chance. */
    boolean isInGraph() {
        FailureLog.Context context = log.context();
        return context != null && !context.route().isEmpty();
    }
}
