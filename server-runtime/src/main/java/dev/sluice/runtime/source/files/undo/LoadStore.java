package dev.sluice.runtime.source.files.undo;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;
import static com.mongodb.client.model.Updates.combine;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Updates;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.bson.conversions.Bson;

/** Changes the {@link RunLoads} of runs. Thread-safe. */
public final class LoadStore {
    private final MongoCollection<Run> runs;

    public LoadStore(Mongo mongo) {
        this.runs = mongo.database().getCollection("runs", Run.class);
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
        return change(run, Updates.set("loads.gap", gap));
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
        Bson unchanged = and(
                eq(run.id()),
                eq("status", run.status()),
                eq("loads.generation", run.loads().generation()));
        return runs.updateOne(unchanged, update).getMatchedCount() > 0;
    }
}
