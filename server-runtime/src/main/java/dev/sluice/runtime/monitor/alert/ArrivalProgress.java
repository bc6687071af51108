package dev.sluice.runtime.monitor.alert;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.bson.codecs.pojo.annotations.BsonId;
import org.jspecify.annotations.Nullable;

/**
 * How far a pipeline's deadlines have been judged. The names of these components are a stored format.
 *
 * @param schedule the cron line and the zone that they followed
 * @param judgedUntil the latest deadline that needs no more judging
 * @param owed how many of the latest deadlines have had no file of their own
 * @param lateUntil until when so many files are taken as theirs
 * @param overdueSince while alerts are open, the time after which a new file ends them
 * @param searchedUntil no run that ended earlier has brought that file
 */
public record ArrivalProgress(
        @BsonId String pipelineId,
        String schedule,
        Instant judgedUntil,
        int owed,
        Instant lateUntil,
        @Nullable Instant overdueSince,
        Instant searchedUntil) {
    private static final int MOST_OWED = 50;

    /** Whether these files, earliest first, are all for earlier deadlines. */
    boolean areLate(List<Instant> loaded) {
        return loaded.size() <= owed && loaded.stream().allMatch(lateUntil::isAfter);
    }

    ArrivalProgress judged(Instant deadline) {
        return new ArrivalProgress(pipelineId, schedule, deadline, 0, deadline, overdueSince, searchedUntil);
    }

    /**
     * A file is late, and not early, if it is nearer to this deadline than to the next. After a late file that time is
     * halved again, or a sender who always sends early would be taken as late for ever after one day without a file.
     */
    ArrivalProgress missed(Instant deadline, Instant next, List<Instant> lateFiles) {
        Duration late = Duration.between(deadline, next).dividedBy(lateFiles.isEmpty() ? 2 : 4);
        return new ArrivalProgress(
                pipelineId,
                schedule,
                deadline,
                Math.min(MOST_OWED, owed - lateFiles.size() + 1),
                deadline.plus(late),
                lateFiles.isEmpty() ? judgedUntil : lateFiles.getLast(),
                Instant.EPOCH);
    }

    ArrivalProgress notOverdue() {
        return new ArrivalProgress(pipelineId, schedule, judgedUntil, owed, lateUntil, null, Instant.EPOCH);
    }

    ArrivalProgress searched(Instant until) {
        return new ArrivalProgress(pipelineId, schedule, judgedUntil, owed, lateUntil, overdueSince, until);
    }
}
