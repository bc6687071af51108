package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.OtherServices;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.CopyObjectArgs;
import io.minio.GetObjectArgs;
import io.minio.ListObjectsArgs;
import io.minio.PutObjectArgs;
import io.minio.Result;
import io.minio.SetObjectTagsArgs;
import io.minio.SourceObject;
import io.minio.messages.Item;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class SingleFileTest {
    private final FileProject project = FileProject.typed();

    @Test
    void goodRowsReachMongoAndBadRowsLieInMinio() throws Exception {
        String key = project.key("publisher-001.2026-03-15.1", "csv");
        project.put(key, csv(1, 2500, n -> n % 1000 == 0));

        Receipt receipt = project.settled(key);

        assertThat(summary(receipt)).isEqualTo("partial 2500=2498+0+2");
        assertThat(receipt.publisherToken()).isEqualTo("publisher-001");
        assertThat(receipt.pipeline()).isEqualTo(project.pipeline());
        assertThat(receipt.bytesRead()).isEqualTo(receipt.bytes()).isPositive();
        assertThat(receipt.files())
                .singleElement()
                .satisfies(line -> assertThat(line.detected()).contains("CSV"));
        assertThat(project.numbers())
                .isEqualTo(IntStream.rangeClosed(1, 2500)
                        .filter(n -> n % 1000 != 0)
                        .boxed()
                        .toList());
        assertThat(project.rows()
                        .find()
                        .sort(new Document("_id", 1))
                        .map(row -> row.get("n", Number.class).intValue()))
                .containsExactlyElementsOf(project.numbers());
        Document meta = project.rows().find(new Document("n", 7)).first().get("_meta", Document.class);
        assertThat(meta)
                .containsEntry("runId", receipt.runId())
                .containsEntry("file", key)
                .containsEntry("publisherToken", "publisher-001");

        List<JsonNode> logs = logsUnder(meta.getString("organisationId") + "/" + meta.getString("projectId") + "/"
                + meta.getString("pipelineId") + "/");
        assertThat(logs).extracting(log -> log.at("/originalInput/n").asInt()).containsExactly(1000, 2000);
        assertThat(logs)
                .extracting(log -> log.at("/context/source/line").asInt())
                .containsExactly(1001, 2001);
    }

    @Test
    void jsonAndXmlLoadToo() {
        project.put(project.key("a", "json"), "[{\"n\": 1}, {\"n\": 2}]");
        project.put(project.key("a", "xml"), "<rows><row><n>3</n></row><row><n>4</n></row></rows>");

        assertThat(summary(project.settled(project.key("a", "json")))).isEqualTo("succeeded 2=2+0+0");
        assertThat(summary(project.settled(project.key("a", "xml")))).isEqualTo("succeeded 2=2+0+0");
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void oddKeysWorkInAnyFolderAndLetterCase() {
        // SeaweedFS stores a backslash as a slash.
        String backslash = OtherServices.onSeaweed() ? "" : "\\";
        List<String> keys = List.of(
                project.key("Q1 prices+final #2 50% 東京", "csv"),
                project.key("a%20b%2B&c=d?e;f'\"<g>" + backslash + "h*😀", "csv"),
                "in box+" + project.code() + "/2026 %/" + project.code().toUpperCase(Locale.ROOT) + ".x.PIPELINE.CSV");
        keys.forEach(key -> project.put(key, csv(keys.indexOf(key), keys.indexOf(key))));

        assertThat(keys).map(key -> summary(project.settled(key))).containsOnly("succeeded 1=1+0+0");
        assertThat(project.numbers()).hasSize(3);
    }

    @Test
    void multipartUploadsAndCopiesGetRunsButTaggingStartsNothing() throws Exception {
        String large = project.key("large", "csv");
        String copy = project.key("copy", "csv");
        byte[] content = IntStream.rangeClosed(1, 60)
                .mapToObj(n -> n + ",1," + "x".repeat(100_000) + "\n")
                .collect(Collectors.joining("", "n,close,text\n", ""))
                .getBytes(UTF_8);
        var minio = project.runtime().minio();

        String etag = minio.putObject(PutObjectArgs.builder().bucket(project.bucket()).object(large).stream(
                                new ByteArrayInputStream(content), (long) content.length, 5L << 20)
                        .build())
                .etag();
        assertThat(etag).contains("-2");
        assertThat(summary(project.settled(large))).isEqualTo("succeeded 60=60+0+0");
        minio.setObjectTags(SetObjectTagsArgs.builder()
                .bucket(project.bucket())
                .object(large)
                .tags(Map.of("seen", "yes"))
                .build());
        minio.copyObject(CopyObjectArgs.builder()
                .bucket(project.bucket())
                .object(copy)
                .source(SourceObject.builder()
                        .bucket(project.bucket())
                        .object(large)
                        .build())
                .build());

        assertThat(project.settled(copy).hold()).isEqualTo(RunApi.Hold.DUPLICATE);
        assertThat(project.receipts()).extracting(Receipt::file).containsExactly(copy, large);
    }

    @Test
    void uploadingAgainIsANewVersionAndItsReusedTokenIsNoted() {
        String key = project.key("tok.1", "csv");
        project.put(key, csv(1, 2));
        Receipt first = project.settled(key);
        project.put(key, csv(2, 3));

        Receipt second = project.when(
                key, run -> !run.runId().equals(first.runId()) && run.status().hasEnded());

        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 2, 3);
        assertThat(first.notes()).isEmpty();
        assertThat(second.notes()).singleElement().asString().contains("tok is reused", first.runId());
    }

    @Test
    void aFileThatCannotBeUsedIsRejectedOnceWithItsReason() {
        Map<String, String> reasons = Map.of(
                project.key("a", "pdf"),
                "ends in .pdf",
                project.key("a", "csv"),
                "required",
                project.folder() + "nothing.a.pipeline.csv",
                "has no pipeline \"nothing\"",
                project.code() + "-nothing.a.pipeline.csv",
                "There is no pipeline");
        reasons.keySet().forEach(key -> project.put(key, "close\n1\n2\n"));

        reasons.forEach((key, reason) -> {
            Receipt receipt = project.settled(key);
            assertThat(summary(receipt)).isEqualTo("rejected 0=0+0+0");
            assertThat(receipt.reason()).contains(reason);
        });
        assertThat(project.failures("open")).isEmpty();
    }

    @Test
    void aCodeOutsideProjectFoldersBelongsToTheProjectThatUsedItFirst() {
        FileProject laterProject = new FileProject(
                        project.runtime(), TestRuntime.newProject().pipeline(project.code()))
                .define(FileProject.TYPED);
        String outside = project.code() + ".a.pipeline.csv";
        project.put(outside, csv(1, 1));
        laterProject.load(csv(2, 2));
        project.settled(outside);

        assertThat(project.numbers()).containsExactly(1);
        assertThat(laterProject.numbers()).containsExactly(2);
    }

    private List<JsonNode> logsUnder(String prefix) throws Exception {
        var minio = project.runtime().minio();
        String bucket = project.runtime().credentials().s3().failureBucket();
        List<JsonNode> logs = new ArrayList<>();
        for (Result<Item> item : minio.listObjects(ListObjectsArgs.builder()
                .bucket(bucket)
                .prefix(prefix)
                .recursive(true)
                .build())) {
            String key = item.get().objectName();
            assertThat(key.substring(prefix.length())).matches("[\\w-]+/FileWorkflow-schema-\\d{20}\\.json");
            try (InputStream log = minio.getObject(
                    GetObjectArgs.builder().bucket(bucket).object(key).build())) {
                logs.add(Json.read(log.readAllBytes(), JsonNode.class));
            }
        }
        return logs;
    }
}
