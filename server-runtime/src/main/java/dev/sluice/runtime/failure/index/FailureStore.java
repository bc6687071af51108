package dev.sluice.runtime.failure.index;

import com.mongodb.client.ClientSession;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.CountOptions;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexModel;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The indexed failures. Each is JSON text beside the few fields that are queried, so no name or value from a record is
 * ever read as part of a query. Only the {@link FailureIndexWriter} writes them.
 */
public final class FailureStore {
    private static final String ORDER = "order";

    private final MongoCollection<Document> failures;

    /** The indexes. Each gives a pipeline's failures in order of time, so no query sorts or skips. */
    public enum IndexKey {
        TIME(null),
        CAUSE("cause"),
        FILE("file"),
        RUN("runs");

        private final @Nullable String field;

        IndexKey(@Nullable String field) {
            this.field = field;
        }

        private IndexModel index() {
            var options = new IndexOptions().name(name());
            return field == null
                    ? new IndexModel(Indexes.ascending("pipeline", "status", ORDER), options)
                    : new IndexModel(
                            Indexes.ascending("pipeline", field, "status", ORDER),
                            options.partialFilterExpression(Filters.exists(field)));
        }
    }

    /** A range of one index: the failures whose field has one of {@code values}, with an order in [from, before). */
    public record Range(
            PipelineFailureScope scope,
            Set<FailureStatus> statuses,
            IndexKey key,
            List<String> values,
            String from,
            String before) {
        public static Range allTimes(
                PipelineFailureScope scope, Set<FailureStatus> statuses, IndexKey key, List<String> values) {
            return new Range(scope, statuses, key, values, "", IndexedFailure.ORDER_END);
        }

        public Range between(String first, String end) {
            return new Range(scope, statuses, key, values, first, end);
        }

        public Range endingBefore(String order) {
            return order.compareTo(before) < 0 ? between(from, order) : this;
        }

        private Bson filter() {
            List<String> codes = statuses.stream().map(FailureStatus::code).toList();
            Document filter = new Document("pipeline", scope.key())
                    .append("status", new Document("$in", codes))
                    .append(ORDER, new Document("$gte", from).append("$lt", before));
            return key.field == null ? filter : filter.append(key.field, new Document("$in", values));
        }
    }

    FailureStore(MongoDatabase database) {
        this.failures = database.getCollection("failures");
        failures.createIndexes(Stream.of(IndexKey.values()).map(IndexKey::index).toList());
    }

    /** Newest first. */
    public List<IndexedFailure> newest(Range range, int limit) {
        if (range.key() != IndexKey.TIME && range.values().isEmpty()) {
            return List.of();
        }
        return read(failures.find(range.filter())
                .hintString(range.key().name())
                .sort(Sorts.descending(ORDER))
                .limit(limit)
                .batchSize(limit));
    }

    public long count(Range range) {
        if (range.key() != IndexKey.TIME && range.values().isEmpty()) {
            return 0;
        }
        return failures.countDocuments(
                range.filter(), new CountOptions().hintString(range.key().name()));
    }

    /** Counts the failures in a range of one cause that have another cause first. */
    public long countNotFirst(Range range) {
        Bson notFirst = Filters.and(Filters.exists("cause.0"), Filters.nin("cause.0", range.values()));
        return failures.countDocuments(
                Filters.and(range.filter(), notFirst),
                new CountOptions().hintString(range.key().name()));
    }

    public List<IndexedFailure> byIds(PipelineFailureScope scope, Collection<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : read(failures.find(Filters.and(Filters.in("_id", ids), Filters.eq("pipeline", scope.key())))
                        .hintString("_id_"));
    }

    List<IndexedFailure> byIds(ClientSession session, List<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : read(failures.find(session, Filters.in("_id", ids)).batchSize(ids.size()));
    }

    void write(ClientSession session, PipelineFailureScope scope, List<FailureIndexWriter.Change> changes) {
        failures.bulkWrite(
                session, changes.stream().map(change -> model(scope, change)).toList());
    }

    private static WriteModel<Document> model(PipelineFailureScope scope, FailureIndexWriter.Change change) {
        IndexedFailure failure = change.after();
        if (failure == null) {
            return new DeleteOneModel<>(Filters.eq("_id", change.id()));
        }
        Document document = new Document("_id", failure.id())
                .append("pipeline", scope.key())
                .append("status", failure.status().code())
                .append(ORDER, failure.order())
                .append("cause", failure.problems() == null ? failure.cause().id() : failure.causeIds())
                .append("json", Json.text(failure));
        if (failure.origin().file() != null) {
            document.append("file", failure.origin().fileNames());
        }
        if (!failure.origin().runs().isEmpty()) {
            document.append("runs", failure.origin().runs());
        }
        return change.before() == null
                ? new InsertOneModel<>(document)
                : new ReplaceOneModel<>(Filters.eq("_id", failure.id()), document);
    }

    private static List<IndexedFailure> read(FindIterable<Document> found) {
        return found.projection(Projections.include("json"))
                .map(stored -> Json.read(stored.getString("json"), IndexedFailure.class))
                .into(new ArrayList<>());
    }
}
