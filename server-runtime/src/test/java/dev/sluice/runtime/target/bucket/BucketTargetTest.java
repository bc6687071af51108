package dev.sluice.runtime.target.bucket;

import static dev.sluice.runtime.target.UndoableTarget.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.TcpProxy;
import io.minio.CopyObjectArgs;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.RemoveObjectArgs;
import io.minio.Result;
import io.minio.SourceObject;
import io.minio.messages.Item;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"jsonl", "csv", "parquet"})
@TargetContract.Covers(ConnectorType.S3)
class BucketTargetTest extends TargetContract {
    private final StoreAccess store = runtime.credentials().s3();
    private final String folder = project.organisation() + "/";

    @Parameter
    String format;

    @TempDir
    Path downloads;

    private TcpProxy proxy;

    @BeforeEach
    void start() throws IOException {
        proxy = new TcpProxy(URI.create(store.endpoint()).getPort());
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
    }

    @Override
    protected String connector() {
        return "{\"type\": \"s3\", \"endpoint\": \"http://127.0.0.1:%d\", \"bucket\": \"%s\", \"accessKey\": \"%s\", \"secretKey\": \"%s\"}"
                .formatted(proxy.port(), store.dataBucket(), store.accessKey(), store.secretKey());
    }

    @Override
    protected String target() {
        return "{\"prefix\": \"%s\", \"format\": \"%s\", \"partitionBy\": \"$.land\"}".formatted(folder, format);
    }

    @Override
    protected List<Destination> destinations() {
        return List.of(new ObjectReader(runtime, "", downloads).destination(format, folder));
    }

    @Override
    protected List<JsonNode> held() throws Exception {
        List<JsonNode> records = new ArrayList<>();
        for (String key : keys()) {
            Path file = downloads.resolve(UUID.randomUUID() + "." + format);
            try (InputStream in = runtime.minio()
                    .getObject(GetObjectArgs.builder()
                            .bucket(store.dataBucket())
                            .object(key)
                            .build())) {
                Files.copy(in, file);
            }
            records.addAll(read(file));
        }
        return records;
    }

    @Override
    protected String unacceptable() {
        return switch (format) {
            case "parquet" -> "{\"n\": 1e40}";
            case "csv" -> "{\"text\": \"\\ud83d\"}";
            default -> "{\"land\": [\"no folder\"]}";
        };
    }

    @Override
    protected void down(boolean down) throws IOException {
        proxy.down(down);
    }

    @Test
    void aBatchThatComesAgainWithOtherRecordsLosesAndDoublesNone() throws Exception {
        deliver(numbered(1), numbered(3), numbered(4));

        deliver(numbered(1), numbered(2), numbered(4));

        assertThat(numbers()).containsExactly("1", "2", "3", "4");
    }

    @Test
    void anObjectThatWasRemovedIsWrittenAgainUnderItsName() throws Exception {
        deliver(numbered(1), numbered(2));
        String key = keys().getFirst();
        runtime.minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(store.dataBucket())
                        .object(key)
                        .build());

        deliver(numbered(1), numbered(2));

        assertThat(keys()).containsExactly(key);
    }

    @Test
    void anUndoKeepsWhatWasOverwrittenAndRemovesWhatWasOnlyWidened() throws Exception {
        UndoableTarget target = undoable(target());
        target.deliver(target.file(
                1,
                load("x"),
                "{\"land\": \"A\", \"n\": 1}",
                "{\"land\": \"B\", \"n\": 2}",
                "{\"land\": \"C\", \"n\": 3}",
                "{\"land\": \"C\", \"n\": 4}"));
        List<String> keys = keys();
        runtime.minio()
                .copyObject(CopyObjectArgs.builder()
                        .bucket(store.dataBucket())
                        .object(keys.getFirst())
                        .source(SourceObject.builder()
                                .bucket(store.dataBucket())
                                .object(keys.get(1))
                                .build())
                        .build());
        runtime.minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(store.dataBucket())
                        .object(keys.get(1))
                        .build());
        target.deliver(target.file(2, load("y"), "{\"land\": \"D\", \"n\": 5, \"late\": 1}"));

        assertThat(target.undo("x")).isEqualTo(new UndoableTarget.Counts(2, 0, 1, 1));

        assertThat(target.log().kept(Set.of("x"), 0, 10))
                .singleElement()
                .satisfies(row -> assertThat(row.now().path("object").asText()).isEqualTo(keys.getFirst()));
        target.deliver(target.file(3, load("z"), "{\"land\": \"D\", \"n\": 6, \"later\": 1}"));
        assertThat(numbers()).containsExactly("2", "5", "6");
    }

    @Test
    void wideningDuringAnUndoBringsNoObjectBack() throws Exception {
        UndoableTarget target = undoable(target());
        target.deliver(target.file(
                1,
                load("x"),
                IntStream.range(0, 20)
                        .mapToObj("{\"land\": \"L%d\", \"n\": 1}"::formatted)
                        .toArray(String[]::new)));

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Future<?> widening =
                    threads.submit(() -> target.deliver(target.file(2, load("y"), "{\"n\": 2, \"late\": 1}")));
            assertThat(target.takeBack("x").removed()).isEqualTo(20);
            widening.get();
        }

        assertThat(numbers()).containsExactly("2");
    }

    @Test
    void aWrongFirstFileLeavesNoColumnsBehind() throws Exception {
        UndoableTarget target = undoable(target());
        target.deliver(target.file(1, load("x"), "{\"n\": true, \"wrong\": 1}"));
        target.undo("x");

        target.deliver(target.file(2, load("y"), "{\"n\": 2}"));

        assertThat(numbers()).containsExactly("2");
        try (InputStream in = runtime.minio()
                .getObject(GetObjectArgs.builder()
                        .bucket(store.dataBucket())
                        .object(keys().getFirst())
                        .build())) {
            assertThat(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .doesNotContain("wrong");
        }
    }

    @Test
    void aKeyThatMayOnlyPutObjectsIsToldWhatAnUndoNeeds() throws Exception {
        WriteOnlyKey key = WriteOnlyKey.create(store);
        ObjectNode connector = Json.read(connector(), ObjectNode.class)
                .put("accessKey", key.accessKey())
                .put("secretKey", key.secretKey())
                .put("region", "us-east-1");
        UndoableTarget target = undoable(connector.toString(), target());
        target.deliver(target.file(1, load("x"), "{\"n\": 1}"));

        assertThatThrownBy(() -> target.takeBack("x")).isInstanceOfSatisfying(ProblemException.class, e -> {
            assertThat(e.problem().type()).isEqualTo(Problem.Type.TARGET_REFUSED);
            assertThat(e.problem().description()).contains("s3:GetObject, s3:DeleteObject and s3:ListBucket");
        });
        assertThat(undoable(target()).undo("x").removed()).isEqualTo(1);
    }

    @Test
    void aPartitionIsAFolderThatNoValueCanLeave() throws Exception {
        deliver(
                delivery(1, "{\"land\": \"../a b\"}"),
                delivery(2, "{\"land\": \"DE\"}"),
                delivery(3, "{\"land\": \"DE\"}"));
        open(connector(), target().replace("$.land", "date"), "[]").deliver(List.of(numbered(4)));

        assertThat(keys())
                .extracting(key -> key.substring(folder.length(), key.lastIndexOf('/')))
                .containsExactly("date=1970-01-01", "land=..%2Fa%20b", "land=DE");
        assertThatThrownBy(() -> open(connector(), "{\"prefix\": \"a/../../other\"}", "[]"))
                .hasMessageContaining("plain folder names");
    }

    @Test
    void typedAndNestedValuesAreReadBack() throws Exception {
        open(connector(), target(), """
                        [{"name": "id", "type": "int"}, {"name": "day", "type": "date"}, {"name": "at", "type": "timestamp"}]""")
                .deliver(List.of(
                        delivery(
                                1,
                                "{\"id\": 7, \"day\": \"2026-03-15\", \"at\": \"2026-03-15T09:00:00.123456Z\", \"ok\": true, \"in\": {\"a\": [1]}}"),
                        delivery(2, "{\"id\": null, \"ok\": false}")));

        JsonNode first = held().getFirst();
        assertThat(Stream.of("id", "day", "at", "ok", "in").map(name -> Values.text(first.path(name))))
                .containsExactly("7", "2026-03-15", "2026-03-15T09:00:00.123456Z", "true", "{\"a\":[1]}");
        assertThat(Values.isEmpty(held().getLast().path("id"))).isTrue();
    }

    @Test
    void aTestOfTheConnectionNamesTheRealCause() throws Exception {
        assertThat(fault(connector().replace(store.secretKey(), "wrong"), target()))
                .contains("refused the access key or secret key");
        assertThat(fault(connector().replace(store.dataBucket(), "nowhere"), target()))
                .contains("has no bucket nowhere");
    }

    @Test
    void aKeyThatMayOnlyPutObjectsIsToldToSetTheRegionAndThenWorks() throws Exception {
        WriteOnlyKey key = WriteOnlyKey.create(store);
        ObjectNode connector = Json.read(connector(), ObjectNode.class)
                .put("accessKey", key.accessKey())
                .put("secretKey", key.secretKey());
        assertThat(fault(connector.toString(), target())).contains("Set the connector's region");

        TargetWriter writer = open(connector.put("region", "us-east-1").toString(), target(), "[]");

        assertThat(writer.deliver(List.of(numbered(1)))).isEmpty();
        assertThat(writer.deliver(List.of(numbered(1), numbered(2)))).isEmpty();
        assertThat(numbers()).containsExactly("1", "2");
        assertThat(check(connector.toString(), target()))
                .extracting(Finding::level)
                .doesNotContain(Finding.Level.FAULT);
    }

    @Test
    void writersThatAddColumnsAtOnceAgreeOnTheirOrder() throws Exception {
        TargetWriter writer = open(connector(), target(), "[]");
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> failures : threads.invokeAll(IntStream.range(0, 8)
                    .<Callable<List<DeliveryFailure>>>mapToObj(n ->
                            () -> writer.deliver(List.of(delivery(n, "{\"f%d\": 1, \"n\": %d}".formatted(n, n)))))
                    .toList())) {
                assertThat(failures.get()).isEmpty();
            }
        }

        assertThat(numbers()).hasSize(8);
        if (!format.equals("jsonl")) {
            List<String> layouts = ObjectReader.layouts(new ObjectReader(runtime, "", downloads).download(folder));
            assertThat(layouts.getFirst()).contains("f0", "f7");
            assertThat(layouts).containsOnly(layouts.getFirst());
        }
    }

    private List<String> keys() throws Exception {
        List<String> keys = new ArrayList<>();
        for (Result<Item> item : runtime.minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(store.dataBucket())
                        .prefix(folder)
                        .recursive(true)
                        .build())) {
            keys.add(item.get().objectName());
        }
        return keys;
    }

    private List<JsonNode> read(Path file) throws Exception {
        if (format.equals("jsonl")) {
            return Files.readAllLines(file).stream()
                    .map(line -> Json.read(line, JsonNode.class))
                    .toList();
        }
        if (format.equals("csv")) {
            try (var csv = CsvReader.builder().ofNamedCsvRecord(file)) {
                return csv.stream().map(row -> Json.tree(row.getFieldsAsMap())).toList();
            }
        }
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement();
                ResultSet rows = statement.executeQuery("SELECT * FROM read_parquet('" + file + "')")) {
            List<JsonNode> records = new ArrayList<>();
            while (rows.next()) {
                ObjectNode record = Json.object();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    Object value = rows.getObject(i);
                    record.put(
                            rows.getMetaData().getColumnName(i),
                            Objects.toString(value instanceof OffsetDateTime time ? time.toInstant() : value, null));
                }
                records.add(record);
            }
            return records;
        }
    }
}
