package dev.sluice.runtime.target.mongo;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.schema.DateParser;
import dev.sluice.domain.model.schema.ExtendedJson;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDateTime;
import org.bson.RawBsonDocument;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One try at writing a batch. A record is inserted under its delivery id, or replaces the one with its key. */
final class MongoBatch {
    private static final Logger LOG = LoggerFactory.getLogger(MongoBatch.class);

    private final String connector;
    private final MongoCollection<RawBsonDocument> collection;
    private final MongoTarget target;
    private final CollectionDates dates;
    private final MongoUpserts upserts;
    private final BsonEncoder encoder = new BsonEncoder(this::storedDate);
    private final List<Write> pending = new ArrayList<>();
    private final List<DeliveryFailure> failures = new ArrayList<>();

    private record Write(Delivery delivery, WriteModel<RawBsonDocument> model) {}

    private record Refusal(Write write, BulkWriteError error) {}

    MongoBatch(String connector, MongoDatabase database, MongoTarget target, CollectionDates dates) {
        this.connector = connector;
        this.collection = database.getCollection(target.collection(), RawBsonDocument.class);
        this.target = target;
        this.dates = dates;
        this.upserts = new MongoUpserts(target.keyFields(), this::storedDate);
    }

    /** Returns the records that were refused. Throws a {@code MongoException} for an outage. */
    List<DeliveryFailure> write(List<Delivery> deliveries) {
        indexKeyFields();
        for (Delivery delivery : deliveries) {
            try {
                pending.add(new Write(
                        delivery,
                        inserts()
                                ? new InsertOneModel<>(encoder.encode("_id", delivery.id(), delivery.data()))
                                : upserts.of(delivery, encoder)));
            } catch (ProblemException e) {
                failures.add(DeliveryFailure.of(delivery, e.problem()));
            }
        }
        flush();
        return failures;
    }

    private @Nullable Instant storedDate(FieldPath field, JsonNode value) {
        if (value.isTextual()) {
            return dates.isMarked(field) ? DateParser.isoInstant(value.textValue()) : null;
        }
        Instant date = ExtendedJson.date(value);
        if (date != null && dates.isUndecided(field)) {
            // Text in the earlier records of this batch must count as it would in an earlier batch.
            flush();
            dates.decide(new FieldPath(List.copyOf(field.names())));
        }
        return dates.getsText(field) ? null : date;
    }

    private boolean inserts() {
        return target.keyFields().isEmpty();
    }

    private void flush() {
        List<Write> writes = new ArrayList<>(pending);
        pending.clear();
        String timeField = dates.timeField();
        if (timeField != null) {
            // A time series has no unique index that would refuse a repeat.
            Set<String> stored = present(writes, timeSpan(writes, timeField));
            writes.removeIf(write -> stored.contains(write.delivery().id()));
        }
        List<Refusal> refusals = send(writes);
        List<Write> duplicates = refusals.stream()
                .filter(refusal -> refusal.error().getCategory() == ErrorCategory.DUPLICATE_KEY)
                .filter(refusal -> inserts() || refusal.error().getMessage().contains(" index: _id_ "))
                .map(Refusal::write)
                .toList();
        Set<String> dealtWith;
        if (inserts()) {
            dealtWith = present(duplicates, Filters.empty());
            // The first try may have stored text in a field that has been marked since.
            dates.converter().convert(dealtWith);
        } else {
            // Another batch inserted the same key at the same moment. Now the upsert finds it.
            send(duplicates).forEach(this::fail);
            dealtWith = ids(duplicates);
        }
        refusals.stream()
                .filter(refusal ->
                        !dealtWith.contains(refusal.write().delivery().id()))
                .forEach(this::fail);
    }

    private void fail(Refusal refusal) {
        failures.add(
                DeliveryFailure.of(refusal.write().delivery(), MongoProblems.of(connector, target, refusal.error())));
    }

    private List<Refusal> send(List<Write> writes) {
        try {
            if (!writes.isEmpty()) {
                collection.bulkWrite(writes.stream().map(Write::model).toList(), new BulkWriteOptions().ordered(false));
            }
            return List.of();
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null) {
                throw e;
            }
            return e.getWriteErrors().stream()
                    .map(error -> new Refusal(writes.get(error.getIndex()), error))
                    .toList();
        }
    }

    /**
     * The ids that are stored. It tells a repeated delivery from a clash in another of the collection's unique indexes.
     */
    private Set<String> present(List<Write> writes, Bson among) {
        return writes.isEmpty()
                ? Set.of()
                : collection
                        .distinct("_id", Filters.and(among, Filters.in("_id", ids(writes))), String.class)
                        .into(new HashSet<>());
    }

    private static Set<String> ids(List<Write> writes) {
        return writes.stream().map(write -> write.delivery().id()).collect(Collectors.toSet());
    }

    /** The filter that lets a time series skip the buckets in which none of these records can be. */
    private static Bson timeSpan(List<Write> writes, String timeField) {
        var times = new LongSummaryStatistics();
        for (Write write : writes) {
            if (write.model() instanceof InsertOneModel<RawBsonDocument> insert
                    && insert.getDocument().get(timeField) instanceof BsonDateTime time) {
                times.accept(time.getValue());
            }
        }
        return Filters.and(
                Filters.gte(timeField, new BsonDateTime(times.getMin())),
                Filters.lte(timeField, new BsonDateTime(times.getMax())));
    }

    /** Creates the index for every batch, because the collection may have been dropped since the last one. */
    private void indexKeyFields() {
        try {
            upserts.index().ifPresent(collection::createIndex);
        } catch (MongoCommandException e) {
            LOG.debug("Upserts into {} go on without an index of Sluice's", collection.getNamespace(), e);
        }
    }
}
