package dev.sluice.runtime.source.events;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.bson.Document;
import org.bson.types.Binary;

/** Releases up to 3 stored an {@code Idempotency-Key} only on delivery. This stores those of the events in the inbox. */
public record WaitingKeysMigration(MongoDatabase database) implements Runnable {
    private static final int CLAIMED_AT_ONCE = 1000;

    @Override
    public void run() {
        Map<String, KeyedRequest> requests = new LinkedHashMap<>();
        for (Document chunk : database.getCollection("inbox").find().sort(Sorts.ascending("_id"))) {
            for (Event event :
                    InboxChunk.unpack(chunk.get("events", Binary.class).getData())) {
                KeyedRequest known = requests.get(event.requestId());
                if (known != null && known.receivedAt().equals(event.receivedAt())) {
                    requests.put(known.id(), known.followedBy(List.of(event)));
                } else if (event.requestId() != null && EventIdGenerator.startsRequest(event)) {
                    requests.putIfAbsent(event.requestId(), KeyedRequest.of(List.of(event)));
                }
            }
        }
        requests.values().stream()
                .gather(Gatherers.windowFixed(CLAIMED_AT_ONCE))
                .forEach(new IdempotencyKeys(database)::claim);
    }
}
