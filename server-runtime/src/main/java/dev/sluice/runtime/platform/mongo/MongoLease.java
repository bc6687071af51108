package dev.sluice.runtime.platform.mongo;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * A named lease that one process holds at a time. It is free again when its holder releases it, or has not renewed it
 * for a term. Only MongoDB's clock counts. Thread-safe.
 */
public final class MongoLease {
    private static final String HOLDER = "holder";
    private static final String UNTIL = "until";
    private static final Bson EXPIRED = Filters.expr(new Document("$lt", List.of("$" + UNTIL, "$$NOW")));

    private final MongoCollection<Document> leases;
    private final String name;
    private final String holder = UUID.randomUUID().toString();
    private final List<Bson> renewal;

    public MongoLease(MongoDatabase database, String name, Duration term) {
        this.leases = database.getCollection("leases");
        this.name = name;
        this.renewal = List.of(new Document(
                "$set",
                new Document(HOLDER, holder).append(UNTIL, new Document("$add", List.of("$$NOW", term.toMillis())))));
        leases.updateOne(Filters.eq(name), Updates.setOnInsert(HOLDER, null), new UpdateOptions().upsert(true));
    }

    /** Takes the lease or renews it. False if another process has it. */
    public boolean tryAcquire() {
        return leases.updateOne(Filters.or(held(), free()), renewal).getMatchedCount() > 0;
    }

    /** Does nothing unless this process has it. */
    public void release() {
        leases.updateOne(held(), Updates.unset(UNTIL));
    }

    /** Extends the lease, if this process still has it. */
    public void renew() {
        leases.updateOne(held(), renewal);
    }

    /** Whether any process has it. */
    public boolean isTaken() {
        return leases.countDocuments(Filters.and(Filters.eq(name), Filters.nor(free()))) > 0;
    }

    /** For a lease whose subject is gone. Its holder loses it. */
    public void delete() {
        leases.deleteOne(Filters.eq(name));
    }

    private Bson held() {
        return Filters.and(Filters.eq(name), Filters.eq(HOLDER, holder), Filters.exists(UNTIL));
    }

    private Bson free() {
        return Filters.and(Filters.eq(name), Filters.or(Filters.exists(UNTIL, false), EXPIRED));
    }
}
