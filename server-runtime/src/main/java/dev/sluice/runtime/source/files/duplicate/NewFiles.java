package dev.sluice.runtime.source.files.duplicate;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.gte;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.MongoCursor;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.FileClaims.Claim;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/**
 * Tells when a pipeline has loaded content that it did not have before. A file's time is when its run was queued or
 * last resumed. A repeat or a replacement keeps the time of the first run, and a corrected report is no new file.
 */
public record NewFiles(RunStore store) {
    private static final Bson LOADED = in("status", Status.SUCCEEDED, Status.PARTIAL);

    /** The times of up to {@code most} such files in the period, earliest first. */
    public List<Instant> loadedBetween(String pipelineId, Instant after, Instant until, int most) {
        return find(pipelineId, LOADED, after, until, most, this::broughtNewFile);
    }

    /** Whether there is such a file after the time. Only runs that ended since {@code endedSince} are looked at. */
    public boolean anyLoadedAfter(String pipelineId, Instant after, Instant endedSince) {
        Bson recent = and(LOADED, gte("execution.endedAt", endedSince));
        return !find(pipelineId, recent, after, Instant.MAX, 1, this::broughtNewFile)
                .isEmpty();
    }

    public boolean anyLoading(String pipelineId, Instant after, Instant until) {
        return !find(pipelineId, RunStore.ACTIVE, after, until, 1, _ -> true).isEmpty();
    }

    private List<Instant> find(
            String pipelineId, Bson someRuns, Instant after, Instant until, int most, Predicate<Run> counts) {
        List<Instant> times = new ArrayList<>();
        try (MongoCursor<Run> runs = store.oldest(pipelineId, and(someRuns, gt("execution.queuedAt", after)))
                .cursor()) {
            while (times.size() < most && runs.hasNext()) {
                Run run = runs.next();
                Instant time = timeOf(run);
                if (time.isAfter(after) && !time.isAfter(until) && counts.test(run)) {
                    times.add(time);
                }
            }
        }
        return times.stream().sorted().toList();
    }

    private Instant timeOf(Run run) {
        return Optional.ofNullable(run.repeat().replaces())
                .flatMap(store::find)
                .map(this::timeOf)
                .orElse(
                        run.execution().repeats()
                                ? run.createdAt()
                                : run.execution().queuedAt());
    }

    /** A skipped duplicate has used no claim. Files without records are alike, and each of them counts. */
    private boolean broughtNewFile(Run run) {
        boolean empty = run.progress().counts().read() == 0;
        boolean corrects = Stream.concat(run.loads().live().stream(), run.loads().takenBack().stream())
                .anyMatch(load -> !load.runIds().getFirst().equals(run.id()));
        return hasLoaded(run)
                && !corrects
                && store.claims().usedBy(run).stream().anyMatch(claim -> empty || !isCopy(run, claim));
    }

    private static boolean hasLoaded(Run run) {
        return switch (run.status()) {
            case SUCCEEDED -> true;
            case PARTIAL ->
                run.progress().counts().read() > run.progress().counts().failed();
            default -> false;
        };
    }

    /** Content that was replaced is not new either, except to the runs that took its place. */
    private boolean isCopy(Run run, Claim claim) {
        return store.claims().usedBefore(run.pipelineId(), claim).stream()
                .filter(earlier -> (earlier.sha256() != null && claim.sha256() != null)
                        || etag(earlier).equals(etag(claim)))
                .flatMap(earlier -> store.find(earlier.runId()).stream())
                .anyMatch(earlier -> hasLoaded(earlier)
                        || (earlier.repeat().replacedBy() != null
                                && !timeOf(earlier).equals(timeOf(run))));
    }

    /** Stands in for the digest of an object that was not read from end to end. */
    private Optional<String> etag(Claim claim) {
        return store.objectById(claim.objectId()).map(ObjectVersion::etag);
    }
}
