package dev.sluice.runtime.target.mongo;

import static dev.sluice.runtime.target.UndoableTarget.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationStrength;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.TimeSeriesOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.UndoableTarget.Counts;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an undo must do in collections that are their users' own. */
class MongoUndoTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final MongoDatabase data = runtime.data(TestRuntime.newProject());
    private final MongoDatabase own = runtime.mongo().getDatabase("target-tests");
    private final MongoCollection<Document> rows = data.getCollection("rows");
    private final InterceptedWrites writes = new InterceptedWrites();
    private final UndoableTarget plain = writes.target(data, own);
    private final UndoableTarget keyed = writes.target(data, own, "k");

    @Test
    void earlierDocumentsComeBackByteForByte() throws Exception {
        data.getCollection("rows", BsonDocument.class)
                .insertMany(Stream.of(
                                """
                {"_id": {"a": 1, "b": [2]}, "z": {"$numberLong": "1"}, "k": 1.0, "d": {"$numberDecimal": "1.50"},
                 "bin": {"$binary": {"base64": "AAE=", "subType": "80"}}, "$top": "$k", "a.b": null, "nan": NaN,
                 "re": {"$regularExpression": {"pattern": "^a", "options": "i"}}, "min": {"$minKey": 1},
                 "ts": {"$timestamp": {"t": 1, "i": 2}}, "code": {"$code": "1"}, "in": [{"y": -0.0, "x": []}]}""",
                                "{\"k\": {\"$numberDecimal\": \"2.00\"}, \"_arrived\": 7}",
                                "{\"_id\": 3, \"k\": [3, 30]}")
                        .map(BsonDocument::parse)
                        .toList());
        List<ByteBuffer> before = bytes();

        assertThat(keyed.deliver(keyed.file(1, load("x"), "{\"k\": 1}", "{\"k\": 2}", "{\"k\": 3}")))
                .containsOnly(Effect.REPLACED);

        assertThat(keyed.undo("x")).isEqualTo(new Counts(0, 3, 0, 0));
        assertThat(bytes()).isEqualTo(before);
        assertThat(data.listCollectionNames()).containsExactly("rows");
    }

    @Test
    void theLargestDocumentsAreHandedOnAndComeBack() throws Exception {
        for (int k = 1; k <= 3; k++) {
            rows.insertOne(new Document("_id", k).append("k", k).append("v", "o".repeat((16 << 20) - 29)));
        }
        List<ByteBuffer> before = bytes();
        String large = "{\"k\": 1, \"v\": \"" + "n".repeat(14 << 20) + "\"}";
        keyed.deliver(keyed.file(1, load("x"), large, "{\"k\": 2}", "{\"k\": 3}"));
        keyed.deliver(keyed.file(2, load("y"), "{\"k\": 1}"));

        assertThat(keyed.undo("x")).isEqualTo(new Counts(0, 2, 1, 0));
        keyed.log().forget(Set.of("x"));
        assertThat(keyed.undo("y")).isEqualTo(new Counts(0, 1, 0, 0));
        plain.deliver(plain.file(3, load("z"), large, "{}"));
        assertThat(plain.undo("z")).isEqualTo(new Counts(2, 0, 0, 0));

        assertThat(bytes().equals(before)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDocumentThatAPersonChangedIsKeptAndOneThatWasDeletedStaysAway(boolean keys) throws Exception {
        UndoableTarget target = keys ? keyed : plain;
        target.deliver(target.file(1, load("x"), numbered(45)));
        rows.updateMany(Filters.gt("k", 3), Updates.set("v", "edited"));
        rows.updateOne(Filters.eq("k", 3), Updates.set("k", 3L));
        rows.deleteOne(Filters.eq("k", 2));

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 43, 1));

        List<UndoApi.Row> kept = target.log().kept(Set.of("x"), 0, 100);
        assertThat(kept)
                .extracting(row -> row.now().path("k").asInt())
                .isEqualTo(IntStream.rangeClosed(3, 45).boxed().toList());
        assertThat(target.log().kept(Set.of("x"), 19, 21)).isEqualTo(kept.subList(19, 40));
        assertThat(target.deliver(target.file(1, load("y"), numbered(3))))
                .containsExactly(Effect.INSERTED, Effect.INSERTED, Effect.ALREADY_THERE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void documentsAreNotTakenForDeletedOnAnotherServerButAreFoundIfTheyMovedThere(boolean keys) throws Exception {
        UndoableTarget target = keys ? keyed : plain;
        UndoableTarget elsewhere =
                keys ? writes.targetAt("there", data, own, "k") : writes.targetAt("there", data, own);
        target.deliver(target.file(1, load("x"), numbered(3)));
        List<Document> loaded = rows.find().into(new ArrayList<>());
        rows.drop();

        assertThat(elsewhere.undo("x")).isEqualTo(new Counts(0, 0, 0, 0));

        rows.insertMany(loaded.subList(0, 2));
        assertThat(elsewhere.undo("x")).isEqualTo(new Counts(2, 0, 0, 1));
    }

    @Test
    void aDocumentThatIsChangedBetweenItsReadingAndItsDeletionIsKept() throws Exception {
        plain.deliver(plain.file(1, load("x"), numbered(3)));
        writes.at(1, () -> rows.updateOne(Filters.eq("k", 2), Updates.set("v", "edited")));

        assertThat(Counts.of(plain.takeBack("x"))).isEqualTo(new Counts(2, 0, 1, 0));

        assertThat(writes.hasActed()).isTrue();
        assertThat(rows.find().map(row -> row.get("v"))).containsExactly("edited");
    }

    @Test
    void aSupersedingLoadSkipsWhatAPersonChangedOrReplaced() throws Exception {
        keyed.deliver(keyed.file(1, load("x"), numbered(3)));
        rows.updateOne(Filters.eq("k", 1), Updates.set("v", "edited"));
        rows.replaceOne(Filters.eq("k", 2), new Document("k", 2).append("v", "replaced"));

        assertThat(keyed.deliver(keyed.file(2, load("y", "x"), "{\"k\": 3, \"v\": 7}", "{\"k\": 2}", "{\"k\": 1}")))
                .containsExactly(Effect.INSERTED, Effect.CHANGED_SINCE, Effect.CHANGED_SINCE);

        assertThat(keyed.undo("x")).isEqualTo(new Counts(0, 0, 2, 0));
        assertThat(values("v")).containsExactly("edited", "replaced", 7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEditBetweenTheReadingAndTheRemovalIsKept(boolean keys) throws Exception {
        UndoableTarget target = keys ? keyed : plain;
        target.deliver(target.file(1, load("x"), numbered(2)));
        writes.at(1, () -> rows.updateOne(Filters.eq("k", 1), Updates.set("v", "edited")));

        assertThat(Counts.of(target.takeBack("x"))).isEqualTo(new Counts(1, 0, 1, 0));

        assertThat(values("v")).containsExactly("edited");
    }

    @Test
    void anEditBetweenTheReadingAndTheWriteIsWhatComesBack() throws Exception {
        rows.insertOne(new Document("k", 1).append("v", "old"));
        writes.at(1, () -> rows.updateOne(Filters.eq("k", 1), Updates.set("v", "edited")));
        keyed.deliver(keyed.file(1, load("x"), numbered(1)));

        assertThat(keyed.undo("x")).isEqualTo(new Counts(0, 1, 0, 0));
        assertThat(values("v")).containsExactly("edited");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCrashAtAnyMomentLeavesRightCounts(boolean keys) throws Exception {
        UndoableTarget target = keys ? keyed : plain;
        for (int moment = 0; moment < 6; moment++) {
            List<Delivery> batch = target.file(moment + 1, load("abandoned" + moment), numbered(3));
            writes.crashAt(moment);
            assertThat(target.writer().deliver(batch)).hasSize(3);
            assertThat(new Counts(rows.countDocuments(), 0, 0, 0)).isEqualTo(target.undo("abandoned" + moment));

            String load = "retried" + moment;
            batch = target.file(moment + 1, load(load), numbered(3));
            writes.crashAt(moment);
            target.writer().deliver(batch);
            assertThat(target.deliver(batch)).containsOnly(Effect.INSERTED);
            writes.crashAt(moment);
            assertThat(catchThrowable(() -> target.takeBack(load))).isInstanceOf(ProblemException.class);
            assertThat(target.undo(load)).isEqualTo(new Counts(3, 0, 0, 0));
            assertThat(rows.countDocuments()).isZero();
        }
    }

    @Test
    void whatTheCollectionRefusesIsNotNotedAndWhatItWillNotTakeBackIsKept() throws Exception {
        rows.insertMany(Stream.of("a", "b", "c")
                .map(v -> new Document("k", v).append("v", v))
                .toList());
        rows.createIndex(Indexes.ascending("v"), new IndexOptions().unique(true));
        data.runCommand(new Document("collMod", "rows").append("validator", Filters.nin("v", "c", "bad")));

        assertThat(keyed.writer()
                        .deliver(keyed.file(
                                1,
                                load("x"),
                                "{\"k\": \"a\", \"v\": 1}",
                                "{\"k\": \"b\", \"v\": \"a\"}",
                                "{\"k\": \"c\", \"v\": 3}",
                                "{\"k\": \"c\", \"v\": \"bad\"}",
                                "{\"k\": \"d\", \"v\": 1}")))
                .extracting(failure -> failure.delivery().data().toString())
                .containsExactlyInAnyOrder("{\"k\":\"c\",\"v\":\"bad\"}", "{\"k\":\"d\",\"v\":1}");
        assertThat(values("v")).containsExactly(1, "a", 3);

        assertThat(Counts.of(keyed.takeBack("x"))).isEqualTo(new Counts(0, 2, 1, 0));
        assertThat(values("v")).containsExactly("a", "b", 3);
        assertThat(keyed.log().kept(Set.of("x"), 0, 9))
                .extracting(UndoApi.Row::action)
                .containsExactly(UndoApi.Action.REFUSED);
    }

    @Test
    void keysAreComparedAsTheCollectionComparesThem() throws Exception {
        data.createCollection(
                "rows",
                new CreateCollectionOptions()
                        .collation(Collation.builder()
                                .locale("en")
                                .collationStrength(CollationStrength.SECONDARY)
                                .build()));
        rows.insertOne(new Document("k", "A"));

        keyed.deliver(keyed.file(1, load("x"), "{\"k\": \"A\"}", "{\"k\": \"a\"}", "{\"k\": \"B\"}", "{\"k\": \"b\"}"));
        assertThat(values("k")).containsExactly("a", "b");

        assertThat(Counts.of(keyed.takeBack("x"))).isEqualTo(new Counts(1, 1, 0, 0));
        assertThat(values("k")).containsExactly("A");
    }

    @Test
    void aKeyOfSeveralFieldsFindsOnlyItsOwnDocument() throws Exception {
        UndoableTarget target = writes.target(data, own, "k", "v");
        target.deliver(
                target.file(1, load("x"), "{\"k\": 1, \"v\": 1}", "{\"k\": 1, \"v\": 2}", "{\"k\": 2, \"v\": 3}"));

        assertThat(target.deliver(target.file(
                        2, load("y"), "{\"k\": 1, \"v\": 3}", "{\"k\": 1, \"v\": 2}", "{\"k\": 2, \"v\": 1}")))
                .containsExactly(Effect.INSERTED, Effect.REPLACED, Effect.INSERTED);
        assertThat(target.undo("x", "y")).isEqualTo(new Counts(5, 0, 0, 0));
    }

    @Test
    void aTimeSeriesGivesItsRecordsBack() throws Exception {
        data.createCollection(
                "rows", new CreateCollectionOptions().timeSeriesOptions(new TimeSeriesOptions("at").metaField("m")));
        String record =
                "{\"z\": 1.50, \"m\": {\"b\": 1, \"a\": 2}, \"at\": \"2026-03-15T09:00:00Z\", \"in\": {\"y\": [1], \"x\": null}}";
        plain.deliver(plain.file(1, load("x"), record, record));
        plain.deliver(plain.file(2, load("y"), record));

        assertThat(plain.undo("x")).isEqualTo(new Counts(2, 0, 0, 0));
        assertThat(rows.countDocuments()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void convertedDatesAreNoChangeAndDoNotComeBackAsText(boolean keys) throws Exception {
        UndoableTarget target = keys ? keyed : plain;
        String record = "{\"k\": \"2026-03-15\", \"in\": [{\"at\": \"%s\"}]}";
        target.deliver(target.file(1, load("x"), record.formatted("2026-03-15T10:00:00.123456+01:00")));
        target.deliver(target.file(2, load("y"), record.formatted("2026-03-16")));
        CollectionDates dates = CollectionDates.findOrCreate(data, "rows", own);
        dates.mark(new FieldPath(List.of("k")));
        dates.mark(new FieldPath(List.of("in", "at")));
        dates.converter().convertAll();

        assertThat(target.undo("y").kept()).isZero();
        assertThat(values("in"))
                .containsExactly(List.of(new Document("at", Date.from(Instant.parse("2026-03-15T09:00:00.123Z")))));
        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 0));
    }

    @Test
    void aLoadDoesNotAnswerForWhatAnotherInsertedAfterADrop() throws Exception {
        plain.deliver(plain.file(1, load("x"), numbered(2)));
        rows.drop();
        assertThat(Counts.of(plain.log().preview(Set.of("x")))).isEqualTo(new Counts(0, 0, 0, 2));
        plain.deliver(plain.file(1, load("y"), numbered(1)));

        assertThat(plain.undo("x")).isEqualTo(new Counts(0, 0, 0, 2));
        assertThat(plain.undo("y")).isEqualTo(new Counts(1, 0, 0, 0));
    }

    @Test
    void earlierValuesGoWithTheirPipeline() throws Exception {
        rows.insertOne(new Document("k", 1).append("v", "o".repeat(100_000)));
        long notes = stored();
        keyed.deliver(keyed.file(1, load("x"), numbered(2)));
        keyed.undo("x");
        assertThat(stored()).isGreaterThan(notes);

        new UndoNotes(own).deletePipeline(keyed.ids().pipelineId());

        assertThat(stored()).isEqualTo(notes);
    }

    private long stored() {
        return own.getCollection("mongoUndoNotes").countDocuments()
                + own.getCollection("mongoUndoValues").countDocuments();
    }

    private static String[] numbered(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj("{\"k\": %d, \"v\": 0}"::formatted)
                .toArray(String[]::new);
    }

    private List<Object> values(String name) {
        return rows.find().map(row -> row.get(name)).into(new ArrayList<>());
    }

    private List<ByteBuffer> bytes() {
        return rows.find(RawBsonDocument.class)
                .map(row -> row.getByteBuffer().asNIO())
                .into(new ArrayList<>());
    }
}
