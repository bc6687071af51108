package dev.sluice.runtime.source.events;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * When each request with an {@code Idempotency-Key} first came. A repeat takes that time, so it is the same event in every
 * respect: it cannot overtake what was sent in between, as it would in a target that upserts.
 */
final class FirstArrivalTimes {
    private static final int KEPT_DAYS = 30;
    private static final String MICROS = "micros";

    private final MongoCollection<Document> requests;

    FirstArrivalTimes(MongoDatabase database) {
        requests = database.getCollection("firstArrivals");
        requests.createIndex(
                Indexes.ascending("seenAt"), new IndexOptions().expireAfter((long) KEPT_DAYS, TimeUnit.DAYS));
    }

    /** The same events, each with the time of its first arrival. It does no I/O if none came with a key. */
    List<Event> restore(List<Event> events) {
        Map<String, Long> first = new HashMap<>();
        for (Event event : events) {
            if (event.requestId() != null) {
                first.merge(event.requestId(), ChronoUnit.MICROS.between(Instant.EPOCH, event.receivedAt()), Math::min);
            }
        }
        if (first.isEmpty()) {
            return events;
        }
        Bson seen = Updates.set("seenAt", Date.from(Instant.now()));
        requests.bulkWrite(
                first.entrySet().stream()
                        .map(request -> new UpdateOneModel<Document>(
                                Filters.eq(request.getKey()),
                                Updates.combine(Updates.setOnInsert(MICROS, request.getValue()), seen),
                                new UpdateOptions().upsert(true)))
                        .toList(),
                new BulkWriteOptions().ordered(false));
        requests.find(Filters.in("_id", List.copyOf(first.keySet())))
                .forEach(known -> first.put(known.getString("_id"), known.getLong(MICROS)));
        return events.stream()
                .map(event -> Optional.ofNullable(first.get(event.requestId()))
                        .map(micros -> new Event(
                                event.messageId(),
                                Instant.EPOCH.plus(micros, ChronoUnit.MICROS),
                                event.requestId(),
                                event.data()))
                        .orElse(event))
                .toList();
    }
}
