package dev.sluice.runtime.target.bucket;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.PutObjectArgs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files are loaded into the built-in bucket, and DuckDB reads each target's objects as one dataset. */
class ObjectDatasetTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();

    @TempDir
    Path folder;

    @Test
    void allParquetObjectsHaveThePipelinesColumnsWhateverTheirRecordsHave() throws Exception {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: p
                    schema:
                      fields:
                        - {name: n, type: int}
                        - {name: rate, type: decimal}
                        - {name: price, type: decimal, scale: 2}
                        - {name: at, type: time}
                        - {name: card, type: int}
                        - {name: d, type: date}
                    startNodeId: mask
                    nodes:
                      mask: {type: transformation, transformation_fn: mask, transformation_params: {key: card}, next: [rename]}
                      rename: {type: transformation, transformation_fn: rename_key, transformation_params: {key: d, to: day}, next: [end]}
                      end: {type: end, target_id: t}
                    targets: {t: {connector: local-objects, prefix: t, format: parquet}}
                """);

        load("jsonl", "{\"n\": 1, \"rate\": 1.5}");
        load("jsonl", """
                {"d": "2026-03-15", "card": 41111111, "at": "23:59:59.9999999", "price": 2, "rate": 0.0000000001234, "n": 2}""");

        assertThat(ObjectReader.layouts(download()))
                .hasSize(2)
                .containsOnly("n BIGINT, rate DECIMAL(38,18), price DECIMAL(38,2), at TIME, card VARCHAR, day DATE");
        assertThat(read("parquet", "n", "rate", "at"))
                .containsExactly("1|1.500000000000000000|", "2|0.000000000123400000|23:59:59.999999");
        assertThat(latest().getFirst().path("at").asText()).isEqualTo("23:59:59.999999");
    }

    @Test
    void aLaterFileKeepsTheOrderOfCsvColumnsAndItsNewOneGoesLast() throws Exception {
        apply("format: csv");

        load("csv", "n,a,b\n1,x,y\n");
        load("csv", "c,b,n\nz,y,2\n");

        assertThat(ObjectReader.layouts(download()))
                .hasSize(2)
                .containsOnly("n VARCHAR, a VARCHAR, b VARCHAR, c VARCHAR");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet"})
    void earlierObjectsGetALateFieldsColumnAndKeepTheirValues(String format) throws Exception {
        apply("partitionBy: $.land, format: " + format);
        load("jsonl", """
                {"n": 1, "land": "DE", "a": "two\\r\\n\\"lines\\""}
                {"n": 2, "land": "FR", "a": "ü"}""");
        load("jsonl", """
                {"n": 3, "land": "SE", "late": "x"}""");

        assertThat(read(format, "land", "a", "late")).containsExactly("DE|two\r\n\"lines\"|", "FR|ü|", "SE||x");
    }

    @Test
    void objectsOfAnEarlierReleaseGiveLaterOnesTheirColumns() throws Exception {
        apply("format: parquet");
        load("jsonl", "{\"n\": 1, \"rate\": 1.5}");
        Path object = ObjectReader.files(download()).getFirst();
        try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckdb.createStatement()) {
            statement.execute("COPY (SELECT 1.5::DECIMAL(38, 9) rate, 1::DECIMAL(38, 9) n) TO '" + object + "'");
        }
        String key = project + "/t/" + object.getFileName();
        byte[] content = Files.readAllBytes(object);
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(runtime.credentials().s3().dataBucket())
                        .object(key)
                        .data(content, content.length)
                        .build());
        var database = runtime.mongo().getDatabase("sluice");
        Document written = database.getCollection("writtenObjects")
                .find(Filters.eq("key", key))
                .first();
        database.getCollection("objectLayouts").deleteOne(Filters.eq(written.get("place")));

        JsonNode receipt = ingest("jsonl", "{\"n\": 2, \"rate\": 0.25}\n{\"n\": 3, \"rate\": 0.0000000001234}");

        assertThat(receipt.path("failed").asInt()).as(receipt.toString()).isEqualTo(1);
        assertThat(ObjectReader.layouts(download())).hasSize(2).containsOnly("rate DECIMAL(38,9), n DECIMAL(38,9)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "csv", "parquet"})
    void theDayOfArrivalDoesNotHideARecordsOwnDate(String format) throws Exception {
        apply("partitionBy: date, format: " + format);

        load("csv", "n,Date\n1,1999-12-31\n");

        assertThat(read(format, "Date", "by_date"))
                .singleElement()
                .asString()
                .matches("1999-12-31\\|2\\d{3}-\\d\\d-\\d\\d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "csv", "parquet"})
    void aPartitionsFolderGivesItsValueExactly(String format) throws Exception {
        apply("partitionBy: $.land, format: " + format);

        load("jsonl", """
                {"n": 1, "land": "DE"}
                {"n": 2, "land": "007"}
                {"n": 3, "land": "NULL"}
                {"n": 4, "land": " "}
                {"n": 5, "land": "a/b=ü+%"}
                {"n": 6}""");

        assertThat(read(format, "land")).containsExactly("DE", "007", "NULL", " ", "a/b=ü+%", "");
        assertThat(latest())
                .extracting(record -> record.path("land").asText(""))
                .containsExactly("", "a/b=ü+%", " ", "NULL", "007", "DE");
        if (format.equals("parquet")) {
            assertThat(ObjectReader.layouts(download())).containsOnly("n DECIMAL(38,18)");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void csvTextThatASpreadsheetWouldRunStaysTextUnlessItIsVerbatim(boolean verbatim) throws Exception {
        apply("format: csv, verbatim: " + verbatim);

        load("jsonl", """
                {"n": 1, "=a": "=1+1", "b": " @x", "c": "-1.5E-3", "d": -7, "e": "'Tis"}""");

        assertThat(Files.readAllLines(ObjectReader.files(download()).getFirst()))
                .isEqualTo(
                        verbatim
                                ? List.of("n,=a,b,c,d,e", "1,=1+1, @x,-1.5E-3,-7,'Tis")
                                : List.of("n,'=a,b,c,d,e", "1,'=1+1,' @x,-1.5E-3,-7,'Tis"));
    }

    @Test
    void aRunWithOverAThousandPartitionsIsHeldBeforeItMakesOne() throws Exception {
        apply("partitionBy: $.n");

        JsonNode held = ingest(
                "csv",
                IntStream.rangeClosed(1, 1001).mapToObj(n -> n + ",x\n").collect(Collectors.joining("", "n,a\n", "")));

        assertThat(held.path("hold").asText()).isEqualTo("partitions");
        assertThat(held.path("reason").asText()).contains("more than 1,000 partitions in the target t");
        assertThat(ObjectReader.files(download())).isEmpty();

        apply("partitionBy: $.a");
        assertThat(resume(held).path("delivered").asInt()).isEqualTo(1001);
    }

    @Test
    void onlyResumingFromThatHoldAllowsMorePartitions() throws Exception {
        apply("partitionBy: $.n, maxPartitions: 2");
        load("csv", "n,a\n1,x\n2,x\n2,y\n");
        JsonNode asking = ingest("csv", "m,a\n3,x\n4,x\n5,x\n");
        assertThat(asking.path("hold").asText()).isEqualTo("columns");

        JsonNode held = runtime.cli("runs", "resume", asking.path("runId").asText(), "--map", "m=n", "--wait", "--json")
                .json();

        assertThat(held.path("hold").asText()).isEqualTo("partitions");
        assertThat(resume(held).path("status").asText()).isEqualTo("succeeded");
        assertThat(ObjectReader.files(download())).hasSize(5);
    }

    private void apply(String settings) throws Exception {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: p
                    startNodeId: end
                    nodes: {end: {type: end, target_id: t}}
                    targets: {t: {connector: local-objects, prefix: t, %s}}
                """.formatted(settings));
    }

    private void load(String extension, String content) throws Exception {
        JsonNode receipt = ingest(extension, content);
        assertThat(receipt.path("status").asText()).as(receipt.toString()).isEqualTo("succeeded");
    }

    private JsonNode ingest(String extension, String content) throws Exception {
        Path file = Files.writeString(folder.resolve(UUID.randomUUID() + "." + extension), content);
        return runtime.cli(
                        "ingest",
                        file.toString(),
                        "--pipeline",
                        project.pipeline("p").toString(),
                        "--wait",
                        "--json")
                .json();
    }

    private JsonNode resume(JsonNode receipt) throws Exception {
        return runtime.cli("runs", "resume", receipt.path("runId").asText(), "--wait", "--json")
                .json();
    }

    private List<JsonNode> latest() throws Exception {
        return runtime.api()
                .call(ResultApi.LATEST, new ResultApi.Latest(project.pipeline("p"), null))
                .targets()
                .getFirst()
                .records();
    }

    private Path download() throws Exception {
        return new ObjectReader(runtime, project + "/", folder).download("t/");
    }

    /** These fields of each record, as DuckDB reads them with its default settings. */
    private List<String> read(String format, String... fields) throws Exception {
        return ObjectReader.rows("(FROM '" + download() + "/**/*." + format + "' ORDER BY n)").stream()
                .map(record -> Stream.of(fields)
                        .map(field -> record.path(field).asText())
                        .collect(Collectors.joining("|")))
                .toList();
    }
}
