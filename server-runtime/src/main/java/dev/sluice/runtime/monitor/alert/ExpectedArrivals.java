package dev.sluice.runtime.monitor.alert;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.api.AlertApi.Kind;
import dev.sluice.domain.schedule.Schedule;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.monitor.alert.AlertCondition.Description;
import dev.sluice.runtime.source.files.duplicate.NewFiles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Judges each deadline of each pipeline that expects files, in order, and raises an alert for one that had no new file.
 * An alert's key names its deadline, and is stored before the progress, so a crash can neither lose nor double one.
 */
final class ExpectedArrivals {
    /** How long after a deadline a file that came in time may still be loading. */
    private static final Duration GRACE = Duration.ofMinutes(10);

    /** After downtime, only so many of the latest deadlines are judged. */
    private static final int MOST_DEADLINES = 50;

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm 'on' EEE d MMM", Locale.ENGLISH);

    private final MongoCollection<ArrivalProgress> stored;
    private final AlertStore alerts;
    private final NewFiles files;

    ExpectedArrivals(MongoDatabase database, AlertStore alerts, NewFiles files) {
        this.stored = database.getCollection("expectedArrivals", ArrivalProgress.class);
        this.alerts = alerts;
        this.files = files;
    }

    void update(List<LivePipeline> pipelines, Instant now) {
        Map<String, ArrivalProgress> known = new HashMap<>();
        stored.find().forEach(progress -> known.put(progress.pipelineId(), progress));
        for (LivePipeline pipeline : pipelines) {
            Schedule.Cron schedule = pipeline.pipeline().alerts().expect();
            if (schedule != null && pipeline.pipeline().active()) {
                ArrivalProgress before = known.remove(pipeline.id());
                ArrivalProgress after = advance(pipeline, schedule, begun(pipeline, schedule, before, now), now);
                if (!after.equals(before)) {
                    stored.replaceOne(Filters.eq(pipeline.id()), after, new ReplaceOptions().upsert(true));
                }
            }
        }
        for (String pipelineId : known.keySet()) {
            alerts.endAll(pipelineId, Kind.FILE_MISSING, now, now);
            stored.deleteOne(Filters.eq(pipelineId));
        }
    }

    /** A new or changed expectation starts with its next deadline, for which a file that has come already counts. */
    private static ArrivalProgress begun(
            LivePipeline pipeline, Schedule.Cron schedule, @Nullable ArrivalProgress before, Instant now) {
        String text = schedule.line() + " " + schedule.zone();
        return before != null && before.schedule().equals(text)
                ? before
                : new ArrivalProgress(
                        pipeline.id(),
                        text,
                        schedule.previous(now),
                        0,
                        now,
                        before == null ? null : before.overdueSince(),
                        Instant.EPOCH);
    }

    private ArrivalProgress advance(LivePipeline pipeline, Schedule.Cron schedule, ArrivalProgress start, Instant now) {
        ArrivalProgress progress = start;
        Deque<Instant> deadlines = new ArrayDeque<>();
        for (Instant due = schedule.next(start.judgedUntil()); !due.isAfter(now); due = schedule.next(due)) {
            deadlines.add(due);
            if (deadlines.size() > MOST_DEADLINES) {
                progress = progress.judged(deadlines.remove());
            }
        }
        for (Instant deadline : deadlines) {
            // Asked first, so that a run that ends just now is seen by one question or the other.
            boolean loading = files.anyLoading(pipeline.id(), progress.judgedUntil(), deadline);
            List<Instant> loaded =
                    files.loadedBetween(pipeline.id(), progress.judgedUntil(), deadline, progress.owed() + 1);
            if (!loaded.isEmpty()) {
                progress = endOverdue(progress, now);
            }
            if (!progress.areLate(loaded)) {
                progress = progress.judged(deadline);
            } else if (loading && deadline.plus(GRACE).isAfter(now)) {
                break;
            } else {
                alerts.endAll(pipeline.id(), Kind.FILE_MISSING, now.minus(AlertEvaluator.MAX_AGE), now);
                alerts.raise(missed(pipeline, schedule, progress.judgedUntil(), deadline, loaded, loading), now);
                progress = progress.missed(deadline, schedule.next(deadline), loaded);
            }
        }
        Instant overdueSince = progress.overdueSince();
        if (overdueSince == null) {
            return progress;
        }
        // The minute allows for the clocks of other processes, and saves a write at each check.
        return files.anyLoadedAfter(pipeline.id(), overdueSince, progress.searchedUntil())
                ? endOverdue(progress, now)
                : progress.searched(now.truncatedTo(ChronoUnit.MINUTES).minus(1, ChronoUnit.MINUTES));
    }

    private ArrivalProgress endOverdue(ArrivalProgress progress, Instant now) {
        if (progress.overdueSince() != null) {
            alerts.endAll(progress.pipelineId(), Kind.FILE_MISSING, now, now);
        }
        return progress.notOverdue();
    }

    private static AlertCondition missed(
            LivePipeline pipeline,
            Schedule.Cron schedule,
            Instant previous,
            Instant deadline,
            List<Instant> late,
            boolean loading) {
        DateTimeFormatter clock = TIME.withZone(schedule.zone());
        String what = late.isEmpty()
                ? "No new file has loaded since " + clock.format(previous) + "."
                : "What loaded at " + clock.format(late.getLast()) + " was taken as late for " + clock.format(previous)
                        + ", and no new file has loaded since.";
        String advice = loading
                ? " A file that came in time is still loading."
                : " A duplicate or a held, rejected or undone file does not count. Check the pipeline's files and what sends them.";
        String zone =
                schedule.zone().equals(ZoneOffset.UTC) ? "UTC" : schedule.zone().getId();
        return new AlertCondition(
                "missing/" + pipeline.id() + "/" + deadline,
                Kind.FILE_MISSING,
                pipeline,
                deadline,
                false,
                Description.of("No file by " + clock.format(deadline) + " (" + zone + ")", what + advice));
    }
}
