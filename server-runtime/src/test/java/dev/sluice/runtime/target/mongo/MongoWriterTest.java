package dev.sluice.runtime.target.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.ConnectionOptions;
import dev.sluice.domain.target.MongoKind.MongoConnector;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.domain.target.Secret;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.bson.Document;
import org.bson.types.Decimal128;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoWriterTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final MongoDatabase own = runtime.mongo().getDatabase("target-tests");
    private final UndoNotes notes = new UndoNotes(own);
    private final MongoDriver driver = new MongoDriver(own, notes);
    private final MongoCollection<Document> stored = runtime.data(project).getCollection("rows");

    @AfterEach
    void close() {
        driver.close();
    }

    @Test
    void aRecordIsStoredExactlyAndARepeatHasNoEffect() throws Exception {
        var batch = List.of(delivery(1, """
                {"_id": 7, "long": 9007199254740993, "huge": 123456789012345678901234567890, "price": 0.10,
                 "a.b": "$a", "$set": {"東京": [1, null, true, "😀"]}}"""));

        assertThat(open().deliver(batch)).isEmpty();
        assertThat(open().deliver(batch)).isEmpty();

        assertThat(all())
                .containsExactly(new Document("_id", "m1.t.1")
                        .append("_source_id", 7)
                        .append("long", 9007199254740993L)
                        .append("huge", Decimal128.parse("123456789012345678901234567890"))
                        .append("price", Decimal128.parse("0.10"))
                        .append("a.b", "$a")
                        .append("$set", new Document("東京", Arrays.asList(1, null, true, "😀"))));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"n\": 0.12345678901234567890123456789012345678}",
                "{\"n\": [1e9999]}",
                "{\"a\\u0000b\": 1}",
                "{\"text\": \"\\ud83d\"}",
                "{\"_id\": 1, \"_source_id\": 2}",
                "{\"unique\": 1}"
            })
    void aRecordThatCannotBeHeldFailsAlone(String record) throws Exception {
        stored.createIndex(
                Indexes.ascending("unique"), new IndexOptions().unique(true).sparse(true));

        List<DeliveryFailure> failures =
                open().deliver(List.of(delivery(1, "{\"unique\": 1}"), delivery(2, record), delivery(3, "{}")));

        assertThat(failures).singleElement().satisfies(failure -> {
            assertThat(failure.delivery().id()).isEqualTo("m2.t.1");
            assertThat(failure.problem().type()).isEqualTo(Problem.Type.TARGET_REFUSED);
        });
        assertThat(stored.countDocuments()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"symbol", "a.b", "_id", "$x"})
    void anUpsertKeepsWhatArrivedLastInWhateverOrderItIsDelivered(String key) throws Exception {
        TargetWriter upserts = open(FieldKey.named(key));

        upserts.deliver(List.of(delivery(1, "{\"%s\": \"$A\", \"v\": 1, \"old\": true}".formatted(key))));
        upserts.deliver(List.of(delivery(3, "{\"%s\": \"$A\", \"v\": \"$v\"}".formatted(key))));
        assertThat(upserts.deliver(List.of(delivery(2, "{\"%s\": \"$A\", \"v\": 2}".formatted(key)))))
                .isEmpty();

        assertThat(all())
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("v", "$v").doesNotContainKey("old"));
    }

    @Test
    void aClashInAUniqueIndexFailsAlthoughALaterRecordOfTheBatchEndsIt() throws Exception {
        stored.createIndex(Indexes.ascending("email"), new IndexOptions().unique(true));

        List<DeliveryFailure> failures = open(FieldKey.named("n"))
                .deliver(List.of(
                        delivery(1, "{\"n\": 1, \"email\": \"a\"}"),
                        delivery(2, "{\"n\": 2, \"email\": \"a\"}"),
                        delivery(3, "{\"n\": 1, \"email\": \"b\"}")));

        assertThat(failures).extracting(failure -> failure.delivery().id()).containsExactly("m2.t.1");
    }

    @Test
    void batchesThatRaceInsertEachKeyOnce() throws Exception {
        List<Callable<List<DeliveryFailure>>> racers = IntStream.range(0, 4)
                .<Callable<List<DeliveryFailure>>>mapToObj(racer -> () -> open(FieldKey.parse("$.in.n"))
                        .deliver(IntStream.range(0, 200)
                                .mapToObj(n -> delivery(racer, "{\"in\": {\"n\": %d}, \"by\": %d}".formatted(n, racer)))
                                .toList()))
                .toList();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> racer : threads.invokeAll(racers)) {
                assertThat(racer.get()).isEmpty();
            }
        }

        assertThat(all()).hasSize(200).allSatisfy(row -> assertThat(row).containsEntry("by", 3));
    }

    @Test
    void anUpsertReplacesARowThatWasThereBeforeAndNeedsItsKey() throws Exception {
        stored.insertOne(new Document("_id", "theirs").append("symbol", "A"));

        List<DeliveryFailure> failures = open(FieldKey.named("symbol"))
                .deliver(List.of(
                        delivery(1, "{\"symbol\": \"A\", \"v\": 1}"),
                        delivery(2, "{}"),
                        delivery(3, "{\"symbol\": {\"$ne\": 1}}")));

        assertThat(failures).extracting(failure -> failure.problem().field()).containsExactly("symbol", "symbol");
        assertThat(all())
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("_id", "theirs").containsEntry("v", 1));
    }

    @Test
    void anExternalServerIsWrittenToAndAWrongPasswordIsAnOutageThatShowsNoSecret() throws Exception {
        String uri = runtime.credentials().mongoUri();
        String database = stored.getNamespace().getDatabaseName();
        var batch = List.of(delivery(1, "{}"));
        var pipeline = new LivePipeline(
                new PipelineIds("o", "p", "l"),
                project.pipeline("p"),
                1,
                Pipeline.parse(Json.parseDocument("""
                pipelineCode: p
                startNodeId: end
                nodes: {end: {type: end, target_id: t}}
                targets: {t: {connector: local-mongodb, collection: rows}}
                """), Map.of()),
                "default");

        List<DeliveryFailure> refused = driver.open(
                        pipeline,
                        "archive",
                        new MongoConnector(
                                new Secret(uri.replaceFirst(":[^:@]+@", ":wrong-s3cret@")),
                                database,
                                null,
                                ConnectionOptions.DEFAULT),
                        target())
                .deliver(batch);

        assertThat(refused.getFirst().problem().type()).isEqualTo(Problem.Type.TARGET_UNAVAILABLE);
        assertThat(refused.getFirst().problem().toString())
                .contains("refused the user or password")
                .doesNotContain("s3cret");
        assertThat(driver.open(
                                pipeline,
                                "archive",
                                new MongoConnector(new Secret(uri), database, null, ConnectionOptions.DEFAULT),
                                target())
                        .deliver(batch))
                .isEmpty();
        assertThat(stored.countDocuments()).isEqualTo(1);
    }

    private TargetWriter open(FieldKey... keyFields) {
        return new MongoWriter(
                "archive",
                new MongoWriter.Server(runtime.mongo(), ""),
                runtime.data(project),
                target(keyFields),
                List.of(),
                own,
                notes,
                "l");
    }

    private static MongoTarget target(FieldKey... keyFields) {
        return new MongoTarget("rows", List.of(keyFields));
    }

    private List<Document> all() {
        return stored.find().into(new ArrayList<>());
    }

    /** A higher number arrived later. */
    private static Delivery delivery(int number, String record) {
        return new Delivery(
                new DeliveryId(MessageId.of("m" + number), "t", 1),
                Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m" + number, Instant.ofEpochSecond(number)),
                Json.read(record, ObjectNode.class));
    }
}
