package dev.sluice.runtime.failure.index;

import dev.sluice.domain.api.FailureApi.LogSummary;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the index keeps about one record as a whole. The names of these components are its stored format.
 *
 * @param failureIds its failures, which are stored apart so that they can be paged
 * @param logs its logs in the bucket, oldest first
 * @param reserved logs that are being written; a retry takes the same keys
 * @param discarded keys of logs that are being deleted
 * @param claimedBy the replay job that is sending it now
 * @param passed how it ended, once an attempt has succeeded
 */
public record FailedRecordState(
        String pipeline,
        String messageId,
        List<String> failureIds,
        DeliveryHistory history,
        List<LogRef> logs,
        List<LogRef> reserved,
        List<String> discarded,
        @Nullable String claimedBy,
        @Nullable Verdict passed) {

    public static FailedRecordState blank(PipelineFailureScope scope, String messageId) {
        return new FailedRecordState(
                scope.key(), messageId, List.of(), DeliveryHistory.NONE, List.of(), List.of(), List.of(), null, null);
    }

    /** A record that has passed is remembered even after its logs are gone, so that it is never sent again. */
    boolean isBlank() {
        return failureIds.isEmpty()
                && logs.isEmpty()
                && reserved.isEmpty()
                && discarded.isEmpty()
                && claimedBy == null
                && passed == null;
    }

    /** Adds the record's history to the message, or marks it as resolved if it must not be sent again. */
    public Message applyTo(Message message) {
        if (passed == null && claimedBy == null) {
            return message.withHistory(history);
        }
        // A record that a replay has claimed still counts as failed, and only that replay may send it.
        return message.withContent(
                new Message.Resolved(message.content().original(), passed == null ? Verdict.FAILED : passed));
    }

    public List<LogSummary> summaries(Function<LogRef, String> message) {
        List<String> attempts = logs.stream().map(LogRef::attemptId).distinct().toList();
        return logs.stream()
                .map(log -> new LogSummary(
                        log.key(),
                        log.at(),
                        attempts.indexOf(log.attemptId()) + 1,
                        LogKeys.activity(log.key()),
                        log.step(),
                        message.apply(log),
                        log.pipelineVersion()))
                .toList();
    }
}
