package dev.sluice.runtime.failure.log;

import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Values;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The summary of one log that the index stores. The names of these components are a stored format.
 *
 * @param attemptId empty for a log that Data Nadhi wrote
 * @param place which of the record's paths failed; with the attempt, it identifies the log
 * @param bytes about how large it is
 */
public record LogRef(
        String key,
        Instant at,
        String attemptId,
        String place,
        String step,
        String message,
        @Nullable Integer pipelineVersion,
        int bytes) {
    /** No log's time is later. */
    public static final Instant LAST_TIME = Instant.parse("9999-01-01T00:00:00Z");

    private static final int LONGEST_MESSAGE = 500;

    public static LogRef of(String key, FailureLog log, int bytes) {
        String message = Values.truncate(log.error().message(), LONGEST_MESSAGE);
        FailureLog.Context context = log.context();
        if (context == null) {
            return new LogRef(key, log.timestamp(), "", key, LogKeys.activity(key), message, null, bytes);
        }
        String step =
                Objects.requireNonNullElse(context.nodeId(), context.stage().code());
        return new LogRef(
                key,
                log.timestamp(),
                context.attemptId(),
                place(context),
                step,
                message,
                context.pipelineVersion(),
                bytes);
    }

    private static String place(FailureLog.Context context) {
        return ShortIds.of(Json.text(Arrays.asList(context.stage(), context.route(), context.branch())));
    }

    public boolean isRepeatOf(LogRef other) {
        return attemptId.equals(other.attemptId) && place.equals(other.place);
    }

    /** Whether both are of one event that its sender repeated, and that failed alike in another batch. */
    public boolean isSameEventFailure(LogRef other) {
        return isOfEvent()
                && other.isOfEvent()
                && place.equals(other.place)
                && message.equals(other.message)
                && Objects.equals(pipelineVersion, other.pipelineVersion);
    }

    private boolean isOfEvent() {
        return LogKeys.activity(key).startsWith("EventWorkflow-");
    }

    public LogRef withMessage(String other) {
        return new LogRef(key, at, attemptId, place, step, other, pipelineVersion, bytes);
    }

    LogRef movedTo(String newKey, Instant newAt) {
        return new LogRef(newKey, newAt, attemptId, place, step, message, pipelineVersion, bytes);
    }
}
