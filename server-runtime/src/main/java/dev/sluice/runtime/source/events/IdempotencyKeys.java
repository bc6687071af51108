package dev.sluice.runtime.source.events;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.Document;

/**
 * The first request under each {@code Idempotency-Key}: when it came, and a digest of its body. A repeat takes that time,
 * so it cannot overtake what was sent in between, as it would in a target that upserts. Releases up to 3 stored no
 * digest, so such a key takes that of its next request.
 */
final class IdempotencyKeys {
    private static final int KEPT_DAYS = 30;
    private static final String MICROS = "micros";
    private static final String DIGEST = "digest";
    private static final String SEEN_AT = "seenAt";

    private final MongoCollection<Document> keys;

    IdempotencyKeys(MongoDatabase database) {
        keys = database.getCollection("firstArrivals");
        keys.createIndex(Indexes.ascending(SEEN_AT), new IndexOptions().expireAfter((long) KEPT_DAYS, TimeUnit.DAYS));
    }

    /** Gives each new key to its first request, atomically. Returns the requests whose key belongs to another body. */
    Set<KeyedRequest> claim(List<KeyedRequest> requests) {
        if (requests.isEmpty()) {
            return Set.of();
        }
        keys.bulkWrite(requests.stream().map(IdempotencyKeys::keepFirst).toList());
        Map<String, Document> first = find(requests.stream().map(KeyedRequest::id));
        return requests.stream()
                .filter(request -> !request.digest()
                        .equals(Objects.requireNonNull(first.get(request.id())).get(DIGEST)))
                .collect(Collectors.toSet());
    }

    /** The same events, each with the time of its first arrival. It does no I/O if none came with a key. */
    List<Event> restoreTimes(List<Event> events) {
        Map<String, Document> first = find(events.stream().map(Event::requestId).filter(Objects::nonNull));
        return events.stream()
                .map(event -> Optional.ofNullable(first.get(event.requestId()))
                        .map(known -> new Event(
                                event.messageId(),
                                Instant.EPOCH.plus(known.getLong(MICROS), ChronoUnit.MICROS),
                                event.requestId(),
                                event.data(),
                                event.rejection()))
                        .orElse(event))
                .toList();
    }

    private Map<String, Document> find(Stream<String> requestIds) {
        List<String> ids = requestIds.distinct().toList();
        Map<String, Document> found = new HashMap<>();
        if (!ids.isEmpty()) {
            keys.find(Filters.in("_id", ids)).forEach(key -> found.put(key.getString("_id"), key));
        }
        return found;
    }

    private static UpdateOneModel<Document> keepFirst(KeyedRequest request) {
        Document fields = new Document(SEEN_AT, Date.from(Instant.now()));
        Map.<String, Object>of(
                        MICROS,
                        ChronoUnit.MICROS.between(Instant.EPOCH, request.receivedAt()),
                        DIGEST,
                        request.digest())
                .forEach((name, value) -> fields.append(name, new Document("$ifNull", List.of("$" + name, value))));
        return new UpdateOneModel<>(
                Filters.eq(request.id()), List.of(new Document("$set", fields)), new UpdateOptions().upsert(true));
    }
}
