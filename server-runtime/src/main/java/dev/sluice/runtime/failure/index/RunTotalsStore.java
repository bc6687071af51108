package dev.sluice.runtime.failure.index;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.work.EffectCounts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * For each run with a failure, how many are open, and what the deliveries of its failed records have done. They change in
 * the transactions of the {@link FailureIndexWriter}, and are kept as long as the run's receipt.
 */
public final class RunTotalsStore {
    private static final String OPEN = "open";
    private static final String PIPELINE = "pipeline";
    private static final String EFFECTS = "effects";
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final MongoCollection<Document> runs;

    /** {@code open} includes the failures that are being replayed. */
    public record RunTotals(long open, EffectCounts effects) {
        public static final RunTotals NONE = new RunTotals(0, EffectCounts.NONE);
    }

    public RunTotalsStore(MongoDatabase database) {
        runs = database.getCollection("failure_runs");
        runs.createIndex(Indexes.ascending(PIPELINE));
    }

    /** By run id, for those of the runs that have had a failure. */
    public Map<String, RunTotals> of(Collection<String> runIds) {
        Map<String, RunTotals> totals = new HashMap<>();
        runs.find(Filters.in("_id", runIds))
                .forEach(stored ->
                        totals.put(stored.getString("_id"), new RunTotals(stored.get(OPEN, 0L), effects(stored))));
        return totals;
    }

    /** Call it in the transaction that has these effects marked as counted. */
    public void addEffects(ClientSession session, String runId, EffectCounts more) {
        EffectCounts sum =
                effects(runs.find(session, Filters.eq(runId)).first()).plus(more);
        runs.updateOne(session, Filters.eq(runId), Updates.set(EFFECTS, Json.text(sum)), UPSERT);
    }

    /** For a run that is repeated, and so counts afresh. */
    public void clearEffects(ClientSession session, String runId) {
        runs.updateOne(session, Filters.eq(runId), Updates.unset(EFFECTS));
    }

    /** Adds {@code sign} to the count of each of the failure's runs, if it is open. */
    static void tally(Map<String, Long> open, @Nullable IndexedFailure failure, long sign) {
        if (failure != null && failure.isActive()) {
            failure.origin().runs().forEach(run -> open.merge(run, sign, Long::sum));
        }
    }

    void addOpen(ClientSession session, PipelineFailureScope scope, Map<String, Long> byRun) {
        List<UpdateOneModel<Document>> writes = byRun.entrySet().stream()
                .filter(run -> run.getValue() != 0)
                .map(run -> new UpdateOneModel<Document>(
                        Filters.eq(run.getKey()),
                        Updates.combine(Updates.inc(OPEN, run.getValue()), Updates.set(PIPELINE, scope.key())),
                        UPSERT))
                .toList();
        if (!writes.isEmpty()) {
            runs.bulkWrite(session, writes);
        }
    }

    void replaceOpen(ClientSession session, PipelineFailureScope scope, Map<String, Long> byRun) {
        runs.updateMany(session, Filters.eq(PIPELINE, scope.key()), Updates.set(OPEN, 0L));
        addOpen(session, scope, byRun);
    }

    private static EffectCounts effects(@Nullable Document stored) {
        return stored == null || !stored.containsKey(EFFECTS)
                ? EffectCounts.NONE
                : Json.read(stored.getString(EFFECTS), EffectCounts.class);
    }
}
