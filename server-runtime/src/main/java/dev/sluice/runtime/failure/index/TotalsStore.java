package dev.sluice.runtime.failure.index;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The totals of each pipeline and of each of its causes. Only the {@link FailureIndexWriter} writes them. */
public final class TotalsStore {
    private final MongoCollection<Document> pipelines;
    private final MongoCollection<Document> causes;

    public record PipelineTotals(PipelineFailureScope scope, Counts counts, long revision) {}

    TotalsStore(MongoDatabase database) {
        this.pipelines = database.getCollection("failure_pipelines");
        this.causes = database.getCollection("failure_causes");
        // This also creates the collection, which two transactions must not both try.
        pipelines.createIndex(Indexes.ascending("pipelineId"));
        causes.createIndex(Indexes.ascending("pipeline", "step"));
    }

    /** Every transaction on a pipeline begins with this write, so any two conflict and one runs after the other. */
    void lock(ClientSession session, PipelineFailureScope scope) {
        PipelineIds ids = scope.ids();
        pipelines.updateOne(
                session,
                Filters.eq("_id", scope.key()),
                Updates.combine(
                        Updates.inc("revision", 1L),
                        Updates.setOnInsert(document(_ -> 0)
                                .append("organisationId", ids.organisationId())
                                .append("projectId", ids.projectId())
                                .append("pipelineId", ids.pipelineId()))),
                new UpdateOptions().upsert(true));
    }

    public List<PipelineTotals> totals() {
        return pipelines.find().map(TotalsStore::totals).into(new ArrayList<>());
    }

    public Optional<PipelineTotals> totals(String scopeKey) {
        return Optional.ofNullable(pipelines.find(Filters.eq("_id", scopeKey)).first())
                .map(TotalsStore::totals);
    }

    /** The scope of a pipeline that the index holds records of. */
    public PipelineFailureScope scope(String scopeKey) {
        return totals(scopeKey).orElseThrow().scope();
    }

    Map<String, CauseTotals> byCauseIds(ClientSession session, PipelineFailureScope scope, Set<String> causeIds) {
        Map<String, CauseTotals> byCause = new HashMap<>();
        List<String> ids = causeIds.stream().map(id -> scope.key() + id).toList();
        causes.find(session, Filters.in("_id", ids))
                .map(TotalsStore::causeTotals)
                .forEach(totals -> byCause.put(totals.cause().id(), totals));
        return byCause;
    }

    public List<CauseTotals> all(PipelineFailureScope scope) {
        return causes.find(Filters.eq("pipeline", scope.key()))
                .map(TotalsStore::causeTotals)
                .into(new ArrayList<>());
    }

    /** The causes that have failures with these statuses, largest first. */
    public List<CauseTotals> largest(
            PipelineFailureScope scope,
            Set<FailureStatus> statuses,
            @Nullable String causeId,
            @Nullable String step,
            int limit) {
        Document match = new Document("pipeline", scope.key());
        if (causeId != null) {
            match.append("_id", scope.key() + causeId);
        }
        if (step != null) {
            match.append("step", step);
        }
        List<String> counts =
                statuses.stream().map(status -> "$" + status.code()).toList();
        return causes.aggregate(List.of(
                        Aggregates.match(match),
                        new Document("$set", new Document("count", new Document("$add", counts))),
                        Aggregates.match(Filters.gt("count", 0)),
                        Aggregates.sort(Sorts.orderBy(Sorts.descending("count"), Sorts.ascending("_id"))),
                        Aggregates.limit(limit)))
                .map(TotalsStore::causeTotals)
                .into(new ArrayList<>());
    }

    /** {@code before} is the {@link CauseTotals#sum} of these causes when they were read. */
    void save(ClientSession session, PipelineFailureScope scope, Collection<CauseTotals> byCause, Counts before) {
        Counts after = CauseTotals.sum(byCause);
        put(session, scope, byCause);
        pipelines.updateOne(
                session,
                Filters.eq("_id", scope.key()),
                new Document("$inc", document(status -> after.of(status) - before.of(status))));
    }

    /** Replaces all of a pipeline's totals, unless another transaction has run since {@code revision}. */
    boolean replace(ClientSession session, PipelineFailureScope scope, long revision, Collection<CauseTotals> byCause) {
        Counts counts = CauseTotals.sum(byCause);
        Bson unchanged = Filters.and(Filters.eq("_id", scope.key()), Filters.eq("revision", revision));
        var update = new Document("$set", document(counts::of).append("revision", revision + 1));
        if (pipelines.updateOne(session, unchanged, update).getMatchedCount() == 0) {
            return false;
        }
        put(session, scope, byCause);
        return true;
    }

    private void put(ClientSession session, PipelineFailureScope scope, Collection<CauseTotals> byCause) {
        if (byCause.isEmpty()) {
            return;
        }
        causes.bulkWrite(
                session,
                byCause.stream()
                        .map(totals -> new ReplaceOneModel<>(
                                Filters.eq("_id", scope.key() + totals.cause().id()),
                                document(totals.counts()::of)
                                        .append("pipeline", scope.key())
                                        .append("step", totals.cause().step())
                                        .append("json", Json.text(totals.stored())),
                                new ReplaceOptions().upsert(true)))
                        .toList());
    }

    private static Document document(ToLongFunction<FailureStatus> counts) {
        Document document = new Document();
        for (FailureStatus status : FailureStatus.values()) {
            document.append(status.code(), counts.applyAsLong(status));
        }
        return document;
    }

    private static PipelineTotals totals(Document stored) {
        return new PipelineTotals(
                PipelineFailureScope.of(new PipelineIds(
                        stored.getString("organisationId"),
                        stored.getString("projectId"),
                        stored.getString("pipelineId"))),
                new Counts(
                        stored.getLong("open"),
                        stored.getLong("replaying"),
                        stored.getLong("resolved"),
                        stored.getLong("archived")),
                stored.getLong("revision"));
    }

    private static CauseTotals causeTotals(Document stored) {
        return new CauseTotals(Json.read(stored.getString("json"), CauseTotals.Stored.class));
    }
}
