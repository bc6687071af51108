package dev.sluice.runtime.source.pull;

import dev.sluice.domain.api.OverviewApi.FailingSource;
import dev.sluice.domain.api.source.SourceApi.LastPull;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.lang3.ObjectUtils;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * What MongoDB holds about a source. The names of these components, and of the records in them, are a stored format.
 *
 * @param key what its driver stores its progress under. It stays when the source is renamed
 * @param version that of the pipeline when this was created or renamed
 * @param selection the {@link LiveSource#selection} of the latest pull
 * @param fence goes up whenever the pull under way, if there is one, must commit no more
 * @param removed whether it is being deleted
 * @param absentSince since when the pipeline has lacked the source
 * @param restoredFrom the time of the backup that this came back from, until a pull has been asked for or has worked
 * @param askedAt when a person last asked for a pull that has not begun yet
 * @param current the pull that is under way, or that was broken off
 * @param lastArrival the time given to its newest object
 */
public record PullState(
        @BsonId String id,
        String pipelineId,
        String sourceId,
        String key,
        int version,
        String selection,
        long fence,
        boolean removed,
        @Nullable Instant absentSince,
        @Nullable Instant restoredFrom,
        @Nullable Instant askedAt,
        @Nullable Current current,
        @Nullable LastPull last,
        @Nullable Failing failing,
        @Nullable String cursor,
        boolean cursorWasSet,
        Instant lastArrival) {
    private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(15);

    /** A failing source keeps to its schedule, but is not tried more often than this once its backoff is as long. */
    private static final Duration LEAST_PAUSE_WHILE_FAILING = Duration.ofMinutes(1);

    /** {@code runs} counts those that it has committed. */
    public record Current(Instant startedAt, long runs) {}

    /** {@code pulls} have failed in a row. */
    public record Failing(Instant since, int pulls) {}

    static PullState first(LiveSource source) {
        return new PullState(
                source.stateId(),
                source.pipeline().id(),
                source.id(),
                UUID.randomUUID().toString(),
                source.pipeline().version(),
                source.selection(),
                0,
                false,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                false,
                Instant.EPOCH);
    }

    /** Empty unless the last pull failed. */
    public Optional<FailingSource> failure() {
        return failing == null || last == null
                ? Optional.empty()
                : Optional.of(new FailingSource(sourceId, failing.since(), String.valueOf(last.error())));
    }

    /** Whether forgetting this would make no difference to a source that comes back. */
    boolean isUnused() {
        return lastArrival.equals(Instant.EPOCH) && cursor == null;
    }

    /** Why the source must not pull until a person asks for it, if that is so. */
    Optional<String> whyStopped(LiveSource source) {
        return Optional.ofNullable(restoredFrom)
                .flatMap(time -> source.harmOfRepeating()
                        .map(harm ->
                                "Sluice was restored from a backup of " + time.truncatedTo(ChronoUnit.SECONDS) + ". "
                                        + harm + " Then choose Pull now, or run: sluice sources pull --pipeline "
                                        + source.pipeline().ref() + " --source " + sourceId));
    }

    /** When the next pull is to begin. However many times have been missed, they make one pull. */
    Instant due(LiveSource source, Instant now) {
        if (askedAt != null || current != null || last == null || !selection.equals(source.selection())) {
            return now;
        }
        if (failing == null && whyStopped(source).isPresent()) {
            // The pull only fails, so that people hear of it before the source's time has come.
            return now;
        }
        Instant due = source.definition().schedule().next(last.startedAt());
        if (failing != null) {
            Duration backoff =
                    ObjectUtils.min(Duration.ofSeconds(1L << Math.min(failing.pulls(), 20)), LONGEST_BACKOFF);
            due = ObjectUtils.min(
                    last.endedAt().plus(backoff),
                    ObjectUtils.max(due, last.endedAt().plus(LEAST_PAUSE_WHILE_FAILING)));
        }
        return last.comeBackAt() == null ? due : ObjectUtils.min(due, last.comeBackAt());
    }
}
