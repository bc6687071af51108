package dev.sluice.runtime.platform.mongo;

import static com.mongodb.client.model.Filters.eq;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.DeleteOneModel;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.ReplaceOneModel;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.testkit.StandaloneMongo;
import dev.sluice.runtime.testkit.TcpProxy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each {@link Mongo} stands for a process. */
class StandaloneTransactionsTest {
    @AutoClose
    private static final StandaloneMongo SERVER = new StandaloneMongo();

    private static final List<Document> BEFORE =
            IntStream.range(0, 6).mapToObj(id -> thing(id, 0)).toList();

    private final String database = "own_" + UUID.randomUUID();

    @AutoClose
    private final Mongo mongo = open(SERVER.port());

    /** Has no id, and equals the things that are there in all else. */
    public record Count(int n) {}

    @BeforeEach
    void storeThings() {
        things(mongo).insertMany(BEFORE);
    }

    @Test
    void aTransactionThatReturnsKeepsItsWritesAndNoUndoLog() {
        mongo.transaction(session -> writeInEveryWay(mongo, session));

        assertThat(mongo.isStandalone()).isTrue();
        assertThat(all(mongo)).contains(thing(0, 2), thing(1, 7), thing(12, 1)).doesNotContain(thing(2, 0));
        assertThat(mongo.database().getCollection("transaction_undo").countDocuments())
                .isZero();
    }

    @Test
    void aTransactionThatThrowsLeavesNothing() {
        assertThatThrownBy(() -> mongo.transaction(session -> {
                    writeInEveryWay(mongo, session);
                    throw ApiException.conflict("No.");
                }))
                .hasMessage("No.");

        assertThat(all(mongo)).isEqualTo(BEFORE);
    }

    @Test
    void anInsertThatIsRefusedCostsNotTheDocumentInItsWay() {
        assertThatThrownBy(() -> mongo.transaction(session ->
                        things(mongo).insertMany(session, List.of(thing(10, 1), thing(0, 1)))))
                .hasMessageContaining("duplicate key");

        assertThat(all(mongo)).isEqualTo(BEFORE);
    }

    @Test
    void anInterruptedTransactionLeavesNothing() {
        assertThatThrownBy(() -> mongo.transaction(session -> {
                    writeInEveryWay(mongo, session);
                    Thread.currentThread().interrupt();
                    return things(mongo).insertOne(session, thing(99, 0));
                }))
                .isInstanceOf(MongoException.class);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(all(mongo)).isEqualTo(BEFORE);
    }

    @Test
    void afterAnOutageNoReadSeesWhatTheBrokenTransactionWrote() throws IOException {
        try (var relay = new TcpProxy(SERVER.port());
                Mongo cutOff = open(relay.port())) {
            assertThatThrownBy(() -> cutOff.transaction(session -> {
                        writeInEveryWay(cutOff, session);
                        cut(relay);
                        return true;
                    }))
                    .isInstanceOf(MongoException.class);
            relay.down(false);

            assertThat(await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> all(cutOff), _ -> true))
                    .isEqualTo(BEFORE);
        }
    }

    @Test
    void anotherProcessUndoesTheTransactionOfOneThatDied() {
        Mongo dying = open(SERVER.port());
        assertThatThrownBy(() -> dying.transaction(session -> {
                    writeInEveryWay(dying, session);
                    assertThat(all(mongo)).isNotEqualTo(BEFORE);
                    dying.close();
                    return true;
                }))
                .isInstanceOf(IllegalStateException.class);

        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(all(mongo)).isEqualTo(BEFORE));
    }

    @Test
    void anotherProcessForgetsWhatItCachedOfACatalogWriteThatWasUndone() {
        var cache = new CatalogCache(Duration.ofDays(1));
        try (Mongo other = open(SERVER.port())) {
            var _ = new CatalogWrites(other, cache);
            Supplier<Optional<Document>> cached = () -> cache.get(
                    "thing", Document.class, () -> Optional.of(all(other).getFirst()));
            assertThatThrownBy(() -> new CatalogWrites(mongo, new CatalogCache(Duration.ZERO)).write(session -> {
                        things(mongo).replaceOne(session, eq(0), thing(0, 1));
                        assertThat(cached.get()).contains(thing(0, 1));
                        throw ApiException.conflict("No.");
                    }))
                    .hasMessage("No.");

            cache.refresh();

            assertThat(cached.get()).contains(thing(0, 0));
        }
    }

    @Test
    void transactionsOfTwoProcessesTakeTurns() throws Exception {
        try (Mongo other = open(SERVER.port());
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            List<Callable<Object>> increments = IntStream.range(0, 20)
                    .mapToObj(n -> n % 2 == 0 ? mongo : other)
                    .<Callable<Object>>map(process -> () -> process.transaction(session -> {
                        int seen = things(process).find(session, eq(0)).first().getInteger("n");
                        return things(process).replaceOne(session, eq(0), thing(0, seen + 1));
                    }))
                    .toList();
            for (Future<Object> done : threads.invokeAll(increments)) {
                done.get();
            }
        }

        assertThat(all(mongo).getFirst()).isEqualTo(thing(0, 20));
    }

    private static boolean writeInEveryWay(Mongo mongo, ClientSession session) {
        MongoCollection<Document> things = things(mongo).withDocumentClass(Document.class);
        things.updateOne(session, eq(0), Updates.inc("n", 1));
        things.updateMany(session, Filters.lt("_id", 2), Updates.inc("n", 1));
        things.replaceOne(session, eq(1), thing(1, 7), new ReplaceOptions().upsert(true));
        things.deleteMany(session, Filters.in("_id", 2, 3));
        things.insertOne(session, new Document("without", "an id"));
        things.withDocumentClass(Count.class).insertOne(session, new Count(0));
        things.insertMany(session, List.of(thing(3, 9), thing(10, 1)));
        things.findOneAndUpdate(session, eq(11), Updates.set("n", 1), new FindOneAndUpdateOptions().upsert(true));
        things.bulkWrite(
                session,
                List.of(
                        new InsertOneModel<>(thing(12, 1)),
                        new DeleteOneModel<>(eq(4)),
                        new UpdateOneModel<>(eq("name", "new"), Updates.set("n", 1), new UpdateOptions().upsert(true)),
                        new ReplaceOneModel<>(eq(5), thing(5, 1), new ReplaceOptions().upsert(true))));
        return true;
    }

    private Mongo open(int port) {
        return Mongo.open("mongodb://127.0.0.1:" + port + "/" + database, new Vault(new byte[32]));
    }

    private static void cut(TcpProxy relay) {
        try {
            relay.down(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Document thing(int id, int n) {
        return new Document("_id", id).append("n", n);
    }

    private static MongoCollection<Document> things(Mongo mongo) {
        return mongo.database().getCollection("things");
    }

    private static List<Document> all(Mongo mongo) {
        return things(mongo).find().sort(new Document("_id", 1)).into(new ArrayList<>());
    }
}
