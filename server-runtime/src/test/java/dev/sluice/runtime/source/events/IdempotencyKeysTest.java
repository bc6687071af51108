package dev.sluice.runtime.source.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Keys that release 3 stored. */
class IdempotencyKeysTest {
    private final MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());
    private final IdempotencyKeys keys = new IdempotencyKeys(database);
    private final EventIdGenerator ids = new EventIdGenerator();

    @Test
    void aKeyWithoutADigestKeepsItsTimeAndTakesItsNextBody() {
        database.getCollection("firstArrivals")
                .insertOne(new Document("_id", events(1).getFirst().requestId()).append("micros", 0L));

        assertThat(isRefused(events(1))).isFalse();
        assertThat(isRefused(events(2))).isTrue();
        assertThat(keys.restoreTimes(events(1))).extracting(Event::receivedAt).containsExactly(Instant.EPOCH);
    }

    @Test
    void aRequestThatWaitsInTheInboxGetsTheDigestOfAllItsChunks() {
        var inbox = new Inbox(database);
        for (List<Event> request : List.of(events(1500), events(3))) {
            inbox.add(Map.of("p", request.stream().map(Json::bytes).toList()));
        }

        new WaitingKeysMigration(database).run();

        assertThat(isRefused(events(3))).isTrue();
        assertThat(isRefused(events(1500))).isFalse();
    }

    private boolean isRefused(List<Event> events) {
        return !keys.claim(List.of(KeyedRequest.of(events))).isEmpty();
    }

    private List<Event> events(int count) {
        return ids.toEvents(
                "p",
                "key",
                IntStream.range(0, count)
                        .mapToObj(n -> Json.object().put("n", n))
                        .toList(),
                true);
    }
}
