package dev.sluice.domain.failure;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of one pipeline's failures: those that meet every condition given. Lists, causes, previews, replays, archiving
 * and exports all take one, so an action touches what the table shows.
 *
 * @param pipeline {@code acme/markets/stock_price}, or the three ids joined by slashes
 * @param statuses any of these; null or empty for every status
 * @param from failed at or after this time
 * @param to failed before this time
 * @param cause a cause's id
 * @param step a node's id, or {@code read}, {@code repair}, {@code prepare} or {@code schema}
 * @param file the object's key in the raw bucket
 * @param search a whole message id; {@code $.path = value}; or text in the error or the record, in any letter case
 * @param ids only these failures; an empty list selects nothing
 * @param runIds only the failures of any of these runs; the runtime cuts an uploader's down to their own
 */
public record Selection(
        String pipeline,
        @Nullable List<FailureStatus> statuses,
        @Nullable Instant from,
        @Nullable Instant to,
        @Nullable String cause,
        @Nullable String step,
        @Nullable String file,
        @Nullable String runId,
        @Nullable String messageId,
        @Nullable String search,
        @Nullable List<String> ids,
        @Nullable List<String> runIds) {

    /** Every failure of the pipeline, whatever its status. */
    public static Selection of(String pipeline) {
        return new Selection(pipeline, null, null, null, null, null, null, null, null, null, null, null);
    }

    public Selection withStatuses(FailureStatus... statuses) {
        return new Selection(
                pipeline, List.of(statuses), from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    /** The part of this selection that has the status, which is nothing if it asks for other statuses alone. */
    public Selection restrictedTo(FailureStatus status) {
        boolean included = statuses == null || statuses.isEmpty() || statuses.contains(status);
        return included ? withStatuses(status) : withIds(List.of());
    }

    public Selection withTime(@Nullable Instant from, @Nullable Instant to) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withCause(@Nullable String cause) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withStep(@Nullable String step) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withFile(@Nullable String file) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withRunId(@Nullable String runId) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withMessageId(@Nullable String messageId) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withSearch(@Nullable String search) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withRunIds(@Nullable List<String> runIds) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }

    public Selection withIds(@Nullable List<String> ids) {
        return new Selection(pipeline, statuses, from, to, cause, step, file, runId, messageId, search, ids, runIds);
    }
}
