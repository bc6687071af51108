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
    void lock(ClientSession session, PipelineFailureScope shelf) {
        PipelineIds ids = shelf.ids();
        pipelines.updateOne(
                session,
                Filters.eq("_id", shelf.key()),
                Updates.combine(
                        Updates.inc("revision", 1L),
                        Updates.setOnInsert(document(Counts.NONE)
                                .append("organisationId", ids.organisationId())
                                .append("projectId", ids.projectId())
                                .append("pipelineId", ids.pipelineId()))),
                new UpdateOptions().upsert(true));
    }

    public List<PipelineTotals> totals() {
        return pipelines.find().map(TotalsStore::totals).into(new ArrayList<>());
    }

    public Optional<PipelineTotals> totals(String shelfKey) {
        return Optional.ofNullable(pipelines.find(Filters.eq("_id", shelfKey)).first())
                .map(TotalsStore::totals);
    }

    Map<String, CauseTotals> byCauseIds(ClientSession session, PipelineFailureScope shelf, Set<String> causeIds) {
        Map<String, CauseTotals> tallies = new HashMap<>();
        causes.find(
                        session,
                        Filters.in(
                                "_id",
                                causeIds.stream().map(id -> shelf.key() + id).toList()))
                .map(TotalsStore::tally)
                .forEach(tally -> tallies.put(tally.cause().id(), tally));
        return tallies;
    }

    public List<CauseTotals> all(PipelineFailureScope shelf) {
        return causes.find(Filters.eq("pipeline", shelf.key()))
                .map(TotalsStore::tally)
                .into(new ArrayList<>());
    }

    /** The causes that have failures with these statuses, largest first. */
    public List<CauseTotals> largest(
            PipelineFailureScope shelf,
            Set<FailureStatus> statuses,
            @Nullable String causeId,
            @Nullable String step,
            int limit) {
        Document match = new Document("pipeline", shelf.key());
        if (causeId != null) {
            match.append("_id", shelf.key() + causeId);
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
                .map(TotalsStore::tally)
                .into(new ArrayList<>());
    }

    void save(ClientSession session, PipelineFailureScope shelf, Collection<CauseTotals> tallies, Counts change) {
        put(session, shelf, tallies);
        pipelines.updateOne(session, Filters.eq("_id", shelf.key()), new Document("$inc", document(change)));
    }

    /** Replaces all of a pipeline's totals, unless a transaction has entered since {@code revision}. */
    boolean replace(ClientSession session, PipelineFailureScope shelf, long revision, Collection<CauseTotals> tallies) {
        Counts counts = tallies.stream().map(CauseTotals::counts).reduce(Counts.NONE, Counts::plus);
        Bson unchanged = Filters.and(Filters.eq("_id", shelf.key()), Filters.eq("revision", revision));
        if (pipelines
                        .updateOne(
                                session,
                                unchanged,
                                new Document("$set", document(counts).append("revision", revision + 1)))
                        .getMatchedCount()
                == 0) {
            return false;
        }
        put(session, shelf, tallies);
        return true;
    }

    private void put(ClientSession session, PipelineFailureScope shelf, Collection<CauseTotals> tallies) {
        if (tallies.isEmpty()) {
            return;
        }
        causes.bulkWrite(
                session,
                tallies.stream()
                        .map(tally -> new ReplaceOneModel<>(
                                Filters.eq("_id", shelf.key() + tally.cause().id()),
                                document(tally.counts())
                                        .append("pipeline", shelf.key())
                                        .append("step", tally.cause().step())
                                        .append("json", Json.text(tally.stored())),
                                new ReplaceOptions().upsert(true)))
                        .toList());
    }

    private static Document document(Counts counts) {
        Document document = new Document();
        for (FailureStatus status : FailureStatus.values()) {
            document.append(status.code(), counts.of(status));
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

    private static CauseTotals tally(Document stored) {
        return new CauseTotals(Json.read(stored.getString("json"), CauseTotals.Stored.class));
    }
}
