package dev.sluice.runtime.work;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.record.Problem;
import java.util.List;
import java.util.Optional;

/**
 * What became of one message. Nothing has been logged yet.
 *
 * @param failures one for each path that failed, in the engine or at its target
 * @param routes the nodes along each of the other paths
 * @param history the message's arrivals, in this attempt and all before it
 */
public record MessageResult(
        Message message,
        Verdict verdict,
        List<Outcome.Failed> failures,
        List<List<String>> routes,
        DeliveryHistory history) {
    boolean isException() {
        return !failures.isEmpty() || !message.isNew();
    }

    /** Whether the {@link FailureRecorder} keeps it, and so counts its effects: the record has failed, now or before. */
    public boolean isRecorded() {
        return !failures.isEmpty() || (message.history() != null && !(message.content() instanceof Message.Resolved));
    }

    /** Why a target could not be reached, if one could not. That is no fault of the record. */
    public Optional<Problem> outage() {
        return failures.stream()
                .map(Outcome.Failed::problem)
                .filter(problem -> problem.type() == Problem.Type.TARGET_UNAVAILABLE)
                .findFirst();
    }
}
