package dev.sluice.runtime.source.files.undo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Updates.combine;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.ReturnDocument;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.bson.conversions.Bson;

/** Changes the {@link RunLoads} of runs. Thread-safe. */
public final class LoadStore {
    private static final List<Status> ENDED =
            Stream.of(Status.values()).filter(Status::hasEnded).toList();

    /** Bounds the memory that one round of expiry takes for a pipeline. */
    private static final int MOST_EXPIRED = 20_000;

    private final MongoCollection<Run> runs;

    public LoadStore(Mongo mongo) {
        this.runs = mongo.database().getCollection("runs", Run.class);
    }

    /** Whether a corrected export, other than this run, may still be delivering under one of the loads. */
    public boolean isAnyExportAtWork(String runId, List<RunLoads.Entry> loads) {
        return loads.stream()
                .flatMap(load -> load.runIds().stream().skip(1))
                .distinct()
                .filter(id -> !id.equals(runId))
                .flatMap(id -> find(id).stream())
                .anyMatch(export -> export.status() == RunApi.Status.RUNNING);
    }

    Optional<Run> find(String id) {
        return Optional.ofNullable(runs.find(eq(id)).first());
    }

    /** False if the run's status or generation has changed since it was read. */
    boolean add(Run run, RunLoads.Entry entry) {
        return change(run, combine(Updates.addToSet("loads.live", entry), Updates.max("loads.usedAt", Instant.now())));
    }

    /** False if the run's status or generation has changed since it was read. */
    boolean markGap(Run run, RunLoads.Gap gap) {
        Bson update = Updates.set("loads.gap", gap);
        // On a run's first try, nothing has been delivered under the load that it was admitted with.
        boolean firstTry = run.status() == Status.RUNNING
                && run.execution().fence() <= 1
                && run.loads().usedAt() == null;
        return change(run, firstTry ? combine(update, Updates.set("loads.live", List.of())) : update);
    }

    /** The pipeline's runs that have loads, and that ended and last used them before the cutoff. */
    List<Run> unusedSince(String pipelineId, Instant cutoff) {
        return runs.find(and(
                        eq("owner.pipelineId", pipelineId),
                        in("status", ENDED),
                        Filters.lt("execution.endedAt", cutoff),
                        Filters.not(Filters.gte("loads.usedAt", cutoff)),
                        Filters.or(Filters.exists("loads.live.0"), Filters.exists("loads.takenBack.0"))))
                .limit(MOST_EXPIRED)
                .into(new ArrayList<>());
    }

    /** The loads that a replacement which has not ended is yet to take back. */
    List<RunLoads.Entry> beingReplaced(String pipelineId) {
        return entries("loads.replaced", and(eq("owner.pipelineId", pipelineId), Filters.nin("status", ENDED)));
    }

    List<RunLoads.Entry> all(String pipelineId) {
        return Stream.of("loads.live", "loads.takenBack")
                .flatMap(field -> entries(field, eq("owner.pipelineId", pipelineId)).stream())
                .toList();
    }

    boolean isLive(RunLoads.Entry entry) {
        return runs.countDocuments(and(in("_id", entry.runIds()), eq("loads.live", entry))) > 0;
    }

    /** Gives up the run's live loads. Empty if it has been used since it was read. */
    Optional<Run> expire(Run run) {
        RunLoads loads = run.loads();
        if (loads.live().isEmpty()) {
            return Optional.of(run);
        }
        return Optional.ofNullable(runs.findOneAndUpdate(
                and(unchanged(run), eq("execution.fence", run.execution().fence()), eq("loads.usedAt", loads.usedAt())),
                combine(
                        RunLoads.nextGeneration(),
                        Updates.set("loads.gap", RunLoads.Gap.EXPIRED),
                        Updates.set("loads.live", List.of()),
                        Updates.addEachToSet("loads.takenBack", loads.live())),
                new FindOneAndUpdateOptions().returnDocument(ReturnDocument.AFTER)));
    }

    void markForgotten(Run run) {
        runs.updateOne(
                eq(run.id()), Updates.pullAll("loads.takenBack", run.loads().takenBack()));
    }

    /**
     * For loads that have been taken back at all their places. No run counts them as live or supersedes them afterwards.
     * It can be repeated.
     *
     * @param runId the run that has taken them back
     */
    public void markTakenBack(String runId, List<RunLoads.Entry> entries) {
        for (RunLoads.Entry entry : entries) {
            runs.updateMany(
                    and(in("_id", entry.runIds()), eq("loads.live", entry)),
                    combine(
                            Updates.pull("loads.live", entry),
                            Updates.addToSet("loads.takenBack", entry),
                            Updates.max("loads.usedAt", Instant.now())));
        }
        runs.updateOne(eq(runId), Updates.pullAll("loads.replaced", entries));
    }

    private boolean change(Run run, Bson update) {
        return runs.updateOne(unchanged(run), update).getMatchedCount() > 0;
    }

    private List<RunLoads.Entry> entries(String field, Bson someRuns) {
        return runs.aggregate(
                        List.of(
                                Aggregates.match(someRuns),
                                Aggregates.unwind("$" + field),
                                Aggregates.replaceRoot("$" + field)),
                        RunLoads.Entry.class)
                .into(new ArrayList<>());
    }

    private static Bson unchanged(Run run) {
        return and(
                eq(run.id()),
                eq("status", run.status()),
                eq("loads.generation", run.loads().generation()));
    }
}
