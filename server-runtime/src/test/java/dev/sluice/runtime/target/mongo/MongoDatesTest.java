package dev.sluice.runtime.target.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.CreateCollectionOptions;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.TimeSeriesOptions;
import com.mongodb.client.model.ValidationOptions;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MongoDatesTest {
    private static final String NINE = "2026-03-15T09:00:00Z";
    private static final String ID = "65f40e9a8f1b2c3d4e5f6071";

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final MongoDatabase database = runtime.data(project);
    private final MongoCollection<Document> stored = database.getCollection("rows");

    @TempDir
    Path folder;

    @Test
    void whatTheSchemaOrAStepTypesIsADateAndIsShownAsItWasWritten() throws Exception {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: p
                    prepare:
                      - {transformation_fn: parse_time, transformation_params: {key: seen, format: dd/MM/yyyy HH:mm}}
                    schema: {fields: [{name: day, type: date}, {name: $.in.at, type: timestamp}, {name: note, type: string}]}
                    startNodeId: rename
                    nodes:
                      rename: {type: transformation, transformation_fn: rename_key, transformation_params: {key: in, to: out}, next: [end]}
                      end: {type: end, target_id: t}
                    targets: {t: {connector: local-mongodb, collection: rows, includeMetadata: true}}
                """);

        load("""
                {"_id": {"$oid": "%s"}, "day": "1582-10-10", "in": {"at": {"$date": "1969-12-31T23:59:59.9999Z"}},\
                 "seen": "15/03/2026 09:00", "note": "2026-03-15", "list": [{"$date": {"$numberLong": "-1"}}]}
                """.formatted(ID));

        Document row = stored.find().first();
        assertThat(row)
                .containsEntry("_source_id", new ObjectId(ID))
                .containsEntry("day", date("1582-10-10T00:00:00Z"))
                .containsEntry("out", new Document("at", date("1969-12-31T23:59:59.999Z")))
                .containsEntry("seen", date(NINE))
                .containsEntry("note", "2026-03-15")
                .containsEntry("list", List.of(date("1969-12-31T23:59:59.999Z")));
        assertThat(row.get("_meta", Document.class).get("receivedAt")).isInstanceOf(Date.class);
        assertThat(latest().retain("_source_id", "day", "seen", "list")).isEqualTo(Json.parse("""
                {"_source_id": "%s", "day": "1582-10-10", "seen": "%s", "list": ["1969-12-31T23:59:59.999Z"]}""".formatted(ID, NINE)));
        assertThat(advice()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"at", "a.t"})
    void textStaysTextUntilTheDoctorsCommandConvertsIt(String key) throws Exception {
        apply(key, "keyFields: ['" + key + "']");
        stored.insertMany(List.of(
                new Document("_id", 1).append("other", 1),
                new Document("_id", "x").append(key, "unknown"),
                new Document("_id", new ObjectId()).append(key, "2026-03-16T09:00:00Z")));
        assertThat(advice()).singleElement().asString().contains("rows", key);

        load("{\"%s\": \"%s\", \"v\": 1}".formatted(key, NINE));
        assertThat(values(key)).containsExactly(null, "unknown", "2026-03-16T09:00:00Z", NINE);

        String[] command = advice().getFirst().replaceFirst(".*: sluice ", "").split(" ");
        assertThat(runtime.cli(command).out()).contains("Converted 2 values", "no ISO dates: 1 value");
        assertThat(runtime.cli(command).out()).contains("Converted 0 values");
        load("{\"%s\": \"%s\", \"v\": 2}".formatted(key, NINE));

        assertThat(values(key)).containsExactly(null, "unknown", date("2026-03-16T09:00:00Z"), date(NINE));
        assertThat(values("v")).containsExactly(null, null, null, 2);
        assertThat(advice()).isEmpty();
    }

    @Test
    void aCollectionOfAnExternalServerIsConvertedFromWhereTheLastCallEnded() {
        runtime.apply(project, """
                connectors: {far: {type: mongodb, uri: "%s", database: %s}}
                pipelines:
                  - pipelineCode: p
                    schema: {fields: [{name: at, type: timestamp}]}
                    startNodeId: end
                    nodes: {end: {type: end, target_id: t}}
                    targets: {t: {connector: far, collection: rows}}
                """.formatted(runtime.credentials().mongoUri(), database.getName()));
        stored.insertMany(Stream.of(1, 2, "a")
                .map(id -> new Document("_id", id).append("at", NINE))
                .toList());

        assertThat(runtime.api()
                        .call(
                                ResultApi.CONVERT_DATES,
                                new ResultApi.ConvertDates(project.pipeline("p"), "t", "{\"_id\": 2}")))
                .isEqualTo(new ResultApi.Converted(2, 0, null));

        assertThat(values("at")).containsExactly(NINE, date(NINE), date(NINE));
        assertThat(advice()).hasSize(1);
    }

    @Test
    void aKeyThatWouldBeCutIsNeitherConvertedNorStored() throws Exception {
        apply("at", "keyFields: [at]");
        String fine = "2026-03-15T09:00:00.000001Z";
        assertThat(writer(true, "at").deliver(List.of(at(1, fine), at(2, NINE))))
                .singleElement()
                .satisfies(failure -> assertThat(failure.problem().message()).contains("finer than the milliseconds"));

        stored.drop();
        stored.insertOne(new Document("at", NINE));
        assertThat(writer(true, "at").deliver(List.of(at(1, fine)))).isEmpty();

        assertThat(convert().err()).contains("stays text");
        assertThat(values("at")).containsExactly(NINE, fine);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aConversionDuringLoadsLeavesOneFormAndEachRecordOnce(boolean keyed) throws Exception {
        apply("at", keyed ? "keyFields: [at]" : "");
        TargetWriter writer = keyed ? writer(true, "at") : writer(true);
        stored.insertMany(IntStream.range(0, 2500)
                .mapToObj(n -> new Document("_id", n % 2 == 0 ? n : "n" + n)
                        .append("at", Instant.ofEpochSecond(n).toString()))
                .toList());
        int sent = 0;
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<Cli> conversion = threads.submit(this::convert);
            do {
                int first = sent;
                sent += 20;
                assertThat(writer.deliver(IntStream.range(first, first + 20)
                                .mapToObj(n -> at(
                                        n, Instant.ofEpochSecond(n * 7L % 2500).toString()))
                                .toList()))
                        .isEmpty();
            } while (!conversion.isDone());
            assertThat(conversion.get()).matches(command -> command.exitCode() == 0);
        }

        assertThat(values("at")).hasSize(keyed ? 2500 : 2500 + sent).hasOnlyElementsOfType(Date.class);
    }

    @Test
    void aBatchThatBeganBeforeAConversionAndIsRepeatedAfterItLeavesNoText() throws Exception {
        apply("at", "");
        stored.insertOne(new Document("at", NINE));
        CollectionDates before = CollectionDates.findOrCreate(database, "rows", own());
        assertThat(convert()).matches(command -> command.exitCode() == 0);
        new MongoBatch(writer(false), before, EffectListener.NONE).write(List.of(at(1, NINE)));
        assertThat(before.refresh()).isTrue();

        assertThat(writer(true).deliver(List.of(at(1, NINE)))).isEmpty();

        assertThat(values("at")).containsExactly(date(NINE), date(NINE));
    }

    @Test
    void aConversionThatTheCollectionRefusesGoesOnOnceItsRuleIsMended() {
        apply("at", "");
        database.createCollection(
                "rows",
                new CreateCollectionOptions()
                        .validationOptions(new ValidationOptions().validator(Filters.type("at", "string"))));
        stored.insertOne(new Document("at", NINE));
        assertThat(convert().err()).contains("code 121", "run the command again");

        database.runCommand(new Document("collMod", "rows").append("validator", new Document()));

        assertThat(convert()).matches(command -> command.exitCode() == 0);
        assertThat(values("at")).containsExactly(date(NINE));
    }

    @Test
    void workersThatStartAtOnceAgreeOnOneFormEvenIfOnlySomeTypeTheField() throws Exception {
        List<Callable<List<DeliveryFailure>>> workers = IntStream.range(0, 6)
                .<Callable<List<DeliveryFailure>>>mapToObj(
                        n -> () -> writer(n % 2 == 0).deliver(List.of(at(n, NINE))))
                .toList();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> worker : threads.invokeAll(workers)) {
                assertThat(worker.get()).isEmpty();
            }
        }

        assertThat(values("at")).hasSize(6).containsOnly(values("at").getFirst());
    }

    @Test
    void extendedJsonTakesTheFormOfTheFirstRecordAlsoInOneBatch() throws Exception {
        apply("unused", "");
        String wrapped = "{\"$date\": \"" + NINE + "\"}";

        writer(false)
                .deliver(List.of(
                        delivery(
                                1,
                                "{\"a\": [{\"b\": \"%s\"}], \"c\": %s, \"d\": {\"$date\": \"never\"}}"
                                        .formatted(NINE, wrapped)),
                        delivery(
                                2, "{\"a\": [{\"b\": %s}], \"c\": \"2026-03-15T10:00:00+01:00\"}".formatted(wrapped))));

        assertThat(values("a")).containsOnly(List.of(new Document("b", NINE)));
        assertThat(values("c")).containsOnly(date(NINE));
        assertThat(values("d")).containsExactly(new Document("$date", "never"), null);
        assertThat(advice()).singleElement().asString().contains("dates in a.b as text");
        convert();
        assertThat(values("a")).containsOnly(List.of(new Document("b", date(NINE))));
    }

    @Test
    void extendedJsonCanBeAKey() throws Exception {
        String record = "{\"_id\": {\"$oid\": \"" + ID + "\"}, \"at\": {\"$date\": %s}, \"v\": %d}";

        assertThat(writer(false, "_id", "at")
                        .deliver(List.of(
                                delivery(1, record.formatted("\"1970-01-01T01:00:01.000+0100\"", 1)),
                                delivery(2, record.formatted("1000", 2)))))
                .isEmpty();

        assertThat(values("v")).containsExactly(2);
    }

    @Test
    void aTimeSeriesTakesEachRecordOnceAndRefusesOneWithoutATime() throws Exception {
        apply("day", "");
        database.createCollection("rows", new CreateCollectionOptions().timeSeriesOptions(new TimeSeriesOptions("at")));
        List<Delivery> batch = List.of(at(1, NINE), delivery(2, "{}"), at(3, "1969-12-31"));

        for (int tries = 0; tries < 2; tries++) {
            assertThat(writer(false).deliver(batch))
                    .extracting(failure -> failure.problem().type())
                    .containsExactly(Problem.Type.TARGET_REFUSED);
        }
        load("{\"at\": \"2026-03-16 09:00\", \"day\": \"%s\"}".formatted(NINE));

        assertThat(values("at"))
                .containsExactlyInAnyOrder(date(NINE), date("1969-12-31T00:00:00Z"), date("2026-03-16T09:00:00Z"));
        assertThat(values("day")).containsOnly(null, date(NINE));
        assertThat(latest().path("day").asText()).isEqualTo(NINE);
        assertThat(writer(true, "at").deliver(List.of(at(4, NINE))))
                .singleElement()
                .satisfies(failure -> assertThat(failure.problem().message()).contains("is a time series"));
    }

    private void apply(String timestamp, String settings) {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: p
                    schema: {fields: [{name: '%s', type: timestamp}]}
                    startNodeId: end
                    nodes: {end: {type: end, target_id: t}}
                    targets: {t: {connector: local-mongodb, collection: rows, %s}}
                """.formatted(timestamp, settings));
    }

    private void load(String line) throws Exception {
        Path file = Files.writeString(Files.createTempFile(folder, "rows", ".jsonl"), line);
        Cli ingest = runtime.cli(
                "ingest", file.toString(), "--pipeline", project.pipeline("p").toString(), "--wait", "--json");
        assertThat(ingest.json().path("status").asText()).as(ingest.out()).isEqualTo("succeeded");
    }

    private Cli convert() {
        return runtime.cli("convert-dates", "--pipeline", project.pipeline("p").toString(), "--target", "t");
    }

    private List<String> advice() {
        return runtime.api().call(RuntimeApi.CHECKS).findings().stream()
                .filter(finding -> finding.check().equals("dates"))
                .map(RuntimeApi.Finding::message)
                .filter(message -> message.contains(project.toString()))
                .toList();
    }

    private ObjectNode latest() {
        return (ObjectNode) runtime.api()
                .call(ResultApi.LATEST, new ResultApi.Latest(project.pipeline("p"), null))
                .targets()
                .getFirst()
                .records()
                .getFirst();
    }

    /** {@code typed} says whether the pipeline types the field {@code at}. */
    private MongoWriter writer(boolean typed, String... keyFields) {
        return new MongoWriter(
                "c",
                new MongoWriter.Server(SharedRuntime.get().mongo(), ""),
                database,
                new MongoTarget(
                        "rows", Stream.of(keyFields).map(FieldKey::named).toList()),
                typed ? List.of(new FieldPath(List.of("at"))) : List.of(),
                own(),
                new UndoNotes(own()),
                "l");
    }

    private MongoDatabase own() {
        return runtime.mongo().getDatabase("sluice");
    }

    private List<Object> values(String name) {
        return stored.find().map(row -> row.get(name)).into(new ArrayList<>());
    }

    private static Date date(String instant) {
        return Date.from(Instant.parse(instant));
    }

    private static Delivery at(int number, String time) {
        return delivery(number, "{\"at\": \"" + time + "\"}");
    }

    private static Delivery delivery(int number, String record) {
        return new Delivery(
                new DeliveryId(MessageId.of("m" + number), "t", 1),
                Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m" + number, Instant.ofEpochSecond(number)),
                Json.read(record, ObjectNode.class));
    }
}
