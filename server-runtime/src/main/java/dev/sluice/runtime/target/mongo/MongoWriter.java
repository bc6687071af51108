package dev.sluice.runtime.target.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.WriteConcern;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.target.spi.TargetWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.RawBsonDocument;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes batches to one collection. A record is inserted under its delivery id, or replaces the one with its key. */
final class MongoWriter implements TargetWriter {
    private static final Logger LOG = LoggerFactory.getLogger(MongoWriter.class);

    private final MongoCollection<RawBsonDocument> collection;
    private final String connector;
    private final MongoTarget target;
    private final MongoUpserts upserts;

    MongoWriter(String connector, MongoDatabase database, MongoTarget target) {
        // Sluice forgets a record once it is delivered, so a write must be journaled whatever the connection string
        // says.
        WriteConcern asked = database.getWriteConcern();
        this.collection = database.getCollection(target.collection(), RawBsonDocument.class)
                .withWriteConcern((asked.isAcknowledged() ? asked : WriteConcern.W1).withJournal(true));
        this.connector = connector;
        this.target = target;
        this.upserts = new MongoUpserts(target.keyFields());
    }

    @Override
    public List<DeliveryFailure> deliver(List<Delivery> deliveries) throws InterruptedException {
        List<DeliveryFailure> failures = new ArrayList<>();

        List<WriteModel<RawBsonDocument>> writes = new ArrayList<>(deliveries.size());
        var encoder = new BsonEncoder();
        List<Delivery> sent = DeliveryFailure.filterAccepted(
                deliveries,
                delivery -> writes.add(
                        inserts()
                                ? new InsertOneModel<>(encoder.encode("_id", delivery.id(), delivery.data()))
                                : upserts.of(delivery, encoder)),
                failures::add);
        try {
            if (!sent.isEmpty()) {
                indexKeyFields();
                failures.addAll(write(sent, writes, true));
            }
        } catch (MongoInterruptedException e) {
            throw new InterruptedException("The write was interrupted.");
        } catch (MongoException e) {
            failures.addAll(DeliveryFailure.ofAll(sent, MongoProblems.outage(connector, e), Duration.ZERO));
        }
        return failures;
    }

    private boolean inserts() {
        return target.keyFields().isEmpty();
    }

    private List<DeliveryFailure> write(
            List<Delivery> sent, List<WriteModel<RawBsonDocument>> writes, boolean firstTry) {
        List<BulkWriteError> errors = errors(writes);
        List<Integer> duplicates = errors.stream()
                .filter(error -> error.getCategory() == ErrorCategory.DUPLICATE_KEY)
                .map(BulkWriteError::getIndex)
                .toList();
        List<DeliveryFailure> failures = new ArrayList<>();
        Set<Integer> dealtWith = new HashSet<>();
        if (!duplicates.isEmpty() && inserts()) {
            Set<String> present =
                    present(duplicates.stream().map(i -> sent.get(i).id()).toList());
            duplicates.stream().filter(i -> present.contains(sent.get(i).id())).forEach(dealtWith::add);
        } else if (!duplicates.isEmpty() && firstTry) {
            // Another batch inserted the same key at the same moment. Now the upsert finds it.
            failures.addAll(write(
                    duplicates.stream().map(sent::get).toList(),
                    duplicates.stream().map(writes::get).toList(),
                    false));
            dealtWith.addAll(duplicates);
        }
        errors.stream()
                .filter(error -> !dealtWith.contains(error.getIndex()))
                .forEach(error -> failures.add(
                        DeliveryFailure.of(sent.get(error.getIndex()), MongoProblems.of(connector, target, error))));
        return failures;
    }

    private List<BulkWriteError> errors(List<WriteModel<RawBsonDocument>> writes) {
        try {
            collection.bulkWrite(writes, new BulkWriteOptions().ordered(false));
            return List.of();
        } catch (MongoBulkWriteException e) {
            if (e.getWriteConcernError() != null) {
                throw e;
            }
            return e.getWriteErrors();
        }
    }

    /**
     * The ids that are stored. It tells a repeated delivery from a clash in another of the collection's unique indexes.
     */
    private Set<String> present(List<String> ids) {
        return collection.distinct("_id", Filters.in("_id", ids), String.class).into(new HashSet<>());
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
