package dev.sluice.runtime.source.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.source.events.InboxClaims.Claim;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Two inboxes on one database stand for two processes. */
class InboxTest {
    private static final String PIPELINE = "prices";

    private final MongoDatabase database = SharedRuntime.get().data(TestRuntime.newProject());
    private final Inbox one = new Inbox(database);
    private final Inbox other = new Inbox(database);

    @Test
    void ofTwoClaimsThatShareAnEventOnlyTheFirstHolds() {
        add(one, "a");
        Claim early = next(one);
        add(other, "b");
        Claim late = next(other);

        assertThat(one.claims().add(PIPELINE, early)).isTrue();
        assertThat(other.claims().add(PIPELINE, late)).isFalse();

        assertThat(other.claims().of(PIPELINE)).containsExactly(early);

        assertThat(one.claims().takeOver(early.batchId(), "first")).contains(early);
        assertThat(other.claims().takeOver(early.batchId(), "second")).contains(early);
        assertThat(one.claims().isHeldBy(early.batchId(), "first")).isFalse();
        assertThat(other.claims().isHeldBy(early.batchId(), "second")).isTrue();
        assertThat(ids(early)).containsExactly("a");
        assertThat(ids(next(other))).containsExactly("b");
    }

    @Test
    void aBatchHasTheEventsOfAllProcessesInTheOrderOfTheirArrival() {
        List.of("a", "b", "c", "d", "e", "f").forEach(id -> add(id.charAt(0) % 2 == 0 ? one : other, id));

        assertThat(ids(next(one))).containsExactly("a", "b", "c", "d", "e", "f");
    }

    @Test
    void finishingABatchLeavesWhatCameLater() {
        add(one, "a");
        Claim batch = next(one);
        one.claims().add(PIPELINE, batch);
        add(one, "b");
        assertThat(other.find("a").orElseThrow().workflowId()).isEqualTo("events-" + batch.batchId());
        assertThat(other.find("b").orElseThrow().workflowId()).isNull();

        other.remove(batch);

        assertThat(one.claims().takeOver(batch.batchId(), "late")).isEmpty();
        assertThat(ids(next(one))).containsExactly("b");
    }

    private static void add(Inbox inbox, String id) {
        inbox.add(Map.of(PIPELINE, List.of(Json.bytes(new Event(id, Instant.now(), null, Json.object())))));
    }

    private static Claim next(Inbox inbox) {
        return inbox.next(PIPELINE, inbox.claims().of(PIPELINE)).orElseThrow();
    }

    private List<String> ids(Claim batch) {
        return one.read(batch).stream().map(Event::messageId).toList();
    }
}
