package dev.sluice.runtime.destination.mongo;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.MongoInterruptedException;
import com.mongodb.MongoSecurityException;
import com.mongodb.WriteConcern;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.WriteModel;
import dev.sluice.domain.destination.Target;
import dev.sluice.domain.record.Problem;
import dev.sluice.domain.record.ProblemException;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.execution.Destination;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bson.RawBsonDocument;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One collection. A record is inserted under its delivery id, or replaces the one with its key. */
final class MongoDestination implements Destination {
    private static final Logger LOG = LoggerFactory.getLogger(MongoDestination.class);
    private static final int UNAUTHORIZED = 13;
    // Codes that one write of a batch can get through no fault of its own: a step-down, a shutdown, a full disk.
    private static final Set<Integer> PASSING =
            Set.of(6, 7, 24, 50, 89, 91, 112, 189, 262, 8000, 9001, 10107, 11600, 11601, 11602, 13435, 13436, 14031);

    private final MongoCollection<RawBsonDocument> collection;
    private final Target.Mongo target;
    private final Upserts upserts;

    MongoDestination(MongoDatabase database, Target.Mongo target) {
        // Sluice forgets a record once it is delivered, so no connection string may ask for less than the journal.
        WriteConcern asked = database.getWriteConcern();
        this.collection = database.getCollection(target.collection(), RawBsonDocument.class)
                .withWriteConcern((asked.isAcknowledged() ? asked : WriteConcern.W1).withJournal(true));
        this.target = target;
        this.upserts = new Upserts(target.keyFields());
    }

    @Override
    public List<Setback> deliver(List<Delivery> deliveries) throws InterruptedException {
        List<Setback> setbacks = new ArrayList<>();
        List<Delivery> sent = new ArrayList<>(deliveries.size());
        List<WriteModel<RawBsonDocument>> writes = new ArrayList<>(deliveries.size());
        var encoder = new RecordEncoder();
        for (Delivery delivery : deliveries) {
            try {
                writes.add(
                        inserts()
                                ? new InsertOneModel<>(encoder.encode("_id", delivery.id(), delivery.data()))
                                : upserts.of(delivery, encoder));
                sent.add(delivery);
            } catch (ProblemException e) {
                setbacks.add(Setback.of(delivery, e.problem()));
            }
        }
        try {
            if (!sent.isEmpty()) {
                indexKeyFields();
                setbacks.addAll(write(sent, writes, true));
            }
        } catch (MongoInterruptedException e) {
            throw new InterruptedException("The write was interrupted.");
        } catch (MongoException e) {
            setbacks.addAll(Setback.ofAll(sent, outage(e), Duration.ZERO));
        }
        return setbacks;
    }

    private boolean inserts() {
        return target.keyFields().isEmpty();
    }

    private List<Setback> write(List<Delivery> sent, List<WriteModel<RawBsonDocument>> writes, boolean firstTry) {
        List<BulkWriteError> errors = errors(writes);
        List<Integer> duplicates = errors.stream()
                .filter(error -> error.getCategory() == ErrorCategory.DUPLICATE_KEY)
                .map(BulkWriteError::getIndex)
                .toList();
        List<Setback> setbacks = new ArrayList<>();
        Set<Integer> dealtWith = new HashSet<>();
        if (!duplicates.isEmpty() && inserts()) {
            Set<String> present =
                    present(duplicates.stream().map(i -> sent.get(i).id()).toList());
            duplicates.stream().filter(i -> present.contains(sent.get(i).id())).forEach(dealtWith::add);
        } else if (!duplicates.isEmpty() && firstTry) {
            // Another batch inserted the same key at the same moment. Now the upsert finds it.
            setbacks.addAll(write(
                    duplicates.stream().map(sent::get).toList(),
                    duplicates.stream().map(writes::get).toList(),
                    false));
            dealtWith.addAll(duplicates);
        }
        errors.stream()
                .filter(error -> !dealtWith.contains(error.getIndex()))
                .forEach(error -> setbacks.add(Setback.of(sent.get(error.getIndex()), problem(error))));
        return setbacks;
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

    /** Tells a repeated delivery from a clash in one of the collection's own unique indexes. */
    private Set<String> present(List<String> ids) {
        return collection.distinct("_id", Filters.in("_id", ids), String.class).into(new HashSet<>());
    }

    /** Asked for with every batch, as the collection may have been dropped since the last. */
    private void indexKeyFields() {
        try {
            upserts.index().ifPresent(collection::createIndex);
        } catch (MongoCommandException e) {
            LOG.debug("Upserts into {} go on without an index of Sluice's", collection.getNamespace(), e);
        }
    }

    private Problem problem(BulkWriteError error) {
        if (PASSING.contains(error.getCode())) {
            return unavailable("is not taking writes", "Check the server and its disk.")
                    .detailed(error.getMessage());
        }
        String reason =
                error.getCategory() == ErrorCategory.DUPLICATE_KEY ? "as a duplicate" : "with code " + error.getCode();
        return Problem.of(
                        Problem.Type.TARGET_REFUSED,
                        "the collection " + target.collection() + " refused the record " + reason,
                        "Correct the record, or the collection's indexes and rules, and replay it.")
                .detailed(Values.cut(
                        error.getMessage()
                                + (error.getDetails().isEmpty()
                                        ? ""
                                        : " " + error.getDetails().toJson()),
                        600));
    }

    private Problem outage(MongoException e) {
        Problem problem = e instanceof MongoSecurityException || e.getCode() == UNAUTHORIZED
                ? unavailable("refused Sluice's user", "Check the connector's user and password, and what they may do.")
                : unavailable("could not be reached", "Check that the server is running, and the connector's uri.");
        return problem.withStack(e.toString());
    }

    private Problem unavailable(String what, String advice) {
        return Problem.of(
                Problem.Type.TARGET_UNAVAILABLE,
                target.connector() + " " + what,
                advice + " Then send the records again.");
    }
}
