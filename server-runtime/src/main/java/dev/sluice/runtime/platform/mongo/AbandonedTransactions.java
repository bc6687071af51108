package dev.sluice.runtime.platform.mongo;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import com.mongodb.client.model.Projections;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.Document;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rolls back the transactions that a killed Sluice process has left open. MongoDB would keep their documents locked for a
 * minute or more, although it has seen their connections close.
 */
public final class AbandonedTransactions {
    private static final Logger LOG = LoggerFactory.getLogger(AbandonedTransactions.class);

    /** Well within the time for which {@link Mongo#transaction} tries again after a conflict. */
    private static final Duration PAUSE = Duration.ofSeconds(3);

    /** MongoDB lists connections before sessions, so a transaction's very new connection may be missing. */
    private static final long LEAST_IDLE_MICROS = 1_000_000;

    private final MongoDatabase admin;

    public AbandonedTransactions(Mongo mongo) {
        this.admin = mongo.client().getDatabase("admin");
    }

    public void start(Scheduler scheduler) {
        scheduler.every("roll back abandoned transactions", PAUSE, this::rollBack);
    }

    /** A user may list and end their own sessions without any privilege. */
    private void rollBack() {
        try {
            List<BsonDocument> sessions = abandonedSessions();
            if (!sessions.isEmpty()) {
                admin.runCommand(new Document("killSessions", sessions));
                LOG.info("Rolled back {} of a stopped process's transactions.", sessions.size());
            }
        } catch (MongoCommandException e) {
            LOG.debug("MongoDB is left to end abandoned transactions by itself: {}", e.getErrorCodeName());
        }
    }

    private List<BsonDocument> abandonedSessions() {
        List<BsonDocument> operations = admin.aggregate(
                        List.of(
                                new Document(
                                        "$currentOp",
                                        new Document("idleConnections", true).append("idleSessions", true)),
                                Aggregates.project(Projections.include(
                                        "type",
                                        "appName",
                                        "connectionId",
                                        "lsid.id",
                                        "transaction.timeInactiveMicros"))),
                        BsonDocument.class)
                .into(new ArrayList<>());
        Set<Long> open = operations.stream()
                .filter(operation -> !has(operation, "type", "idleSession"))
                .map(AbandonedTransactions::connection)
                .collect(Collectors.toSet());
        return operations.stream()
                .filter(operation -> has(operation, "type", "idleSession")
                        && has(operation, "appName", Mongo.APPLICATION_NAME)
                        && !open.contains(connection(operation))
                        && number(operation.getDocument("transaction", new BsonDocument()), "timeInactiveMicros")
                                > LEAST_IDLE_MICROS)
                .map(operation -> operation.getDocument("lsid"))
                .toList();
    }

    private static boolean has(BsonDocument operation, String field, String value) {
        return new BsonString(value).equals(operation.get(field));
    }

    private static long connection(BsonDocument operation) {
        return number(operation, "connectionId");
    }

    private static long number(BsonDocument document, String field) {
        return document.getNumber(field, new BsonInt64(0)).longValue();
    }
}
