package dev.sluice.runtime.platform.mongo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoTimeoutException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class MongoTest {
    private final Vault vault = new Vault(new byte[32]);
    private final String uri =
            SharedRuntime.get().credentials().mongoUri().replace("/?", "/own_" + UUID.randomUUID() + "?");

    @Test
    void aTransactionThatThrowsLeavesNothing() {
        try (Mongo mongo = Mongo.open(uri, vault)) {
            MongoCollection<Document> things = mongo.database().getCollection("things");
            mongo.transaction(session -> things.insertOne(session, new Document("_id", "kept")));

            assertThatThrownBy(() -> mongo.transaction(session -> {
                        things.insertOne(session, new Document("_id", "dropped"));
                        throw ApiException.conflict("No.");
                    }))
                    .hasMessage("No.");
            assertThat(things.find()).containsExactly(new Document("_id", "kept"));
        }
    }

    @Test
    void aTransactionIsNotTriedAgainWhileTheServerIsAway() {
        AtomicInteger tries = new AtomicInteger();
        try (Mongo mongo = Mongo.open(uri, vault)) {
            assertThatThrownBy(() -> mongo.transaction(_ -> {
                        tries.incrementAndGet();
                        var away = new MongoTimeoutException("No server.");
                        away.addLabel(MongoTimeoutException.TRANSIENT_TRANSACTION_ERROR_LABEL);
                        throw away;
                    }))
                    .hasMessageContaining("No server.");
        }
        assertThat(tries).hasValue(1);
    }

    @Test
    void theRuntimeRollsBackWhatAKilledProcessLeftOpenAndNothingElse() {
        try (Mongo mongo = Mongo.open(uri, vault);
                Mongo living = Mongo.open(uri, vault);
                ClientSession slow = living.client().startSession()) {
            MongoCollection<Document> things = mongo.database().getCollection("things");
            things.insertMany(List.of(new Document("_id", "dead"), new Document("_id", "slow")));
            slow.startTransaction();
            living.database().getCollection("things").updateOne(slow, Filters.eq("slow"), Updates.set("by", "living"));
            try (Mongo killed = Mongo.open(uri, vault)) {
                ClientSession leftOpen = killed.client().startSession();
                leftOpen.startTransaction();
                killed.database()
                        .getCollection("things")
                        .updateOne(leftOpen, Filters.eq("dead"), Updates.set("lost", 1));
            }

            mongo.transaction(session -> things.updateOne(session, Filters.eq("dead"), Updates.set("by", "next")));
            slow.commitTransaction();

            assertThat(things.find())
                    .containsExactlyInAnyOrder(
                            new Document("_id", "dead").append("by", "next"),
                            new Document("_id", "slow").append("by", "living"));
        }
    }

    @Test
    void anInterruptedTransactionUnlocksItsDocuments() {
        try (Mongo mongo = Mongo.open(uri, vault)) {
            MongoCollection<Document> things = mongo.database().getCollection("things");
            things.insertOne(new Document("_id", "one"));
            try {
                assertThatThrownBy(() -> mongo.transaction(session -> {
                            things.updateOne(session, Filters.eq("one"), Updates.set("lost", 1));
                            Thread.currentThread().interrupt();
                            throw new CancellationException();
                        }))
                        .isInstanceOf(CancellationException.class);
            } finally {
                assertThat(Thread.interrupted()).isTrue();
            }

            // Without Mongo.transaction, a conflict is not tried again.
            try (ClientSession next = mongo.client().startSession()) {
                next.startTransaction();
                things.updateOne(next, Filters.eq("one"), Updates.set("by", "next"));
                next.commitTransaction();
            }
            assertThat(things.find()).containsExactly(new Document("_id", "one").append("by", "next"));
        }
    }

    @Test
    void dataFromANewerReleaseIsRefused() {
        try (Mongo mongo = Mongo.open(uri, vault)) {
            mongo.database().getCollection("format").updateOne(new Document(), Updates.inc("version", 1));
        }

        assertThatThrownBy(() -> Mongo.open(uri, vault)).hasMessageContainingAll("A newer Sluice", "Upgrade");
    }

    @Test
    void dataUnderAnotherMasterKeyIsRefused() {
        Mongo.open(uri, vault).close();
        byte[] otherKey = new byte[32];
        otherKey[0] = 1;

        assertThatThrownBy(() -> Mongo.open(uri, new Vault(otherKey))).hasMessageContaining("secrets/master-key");
    }

    @Test
    void aBrokenConnectionStringIsNotRepeated() {
        assertThatThrownBy(() -> Mongo.open("mongodb://me:hun@ter2@127.0.0.1", vault))
                .hasMessageStartingWith("mongodb.uri is not a valid")
                .hasNoCause();
    }
}
