package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.model.Accumulators;
import com.mongodb.client.model.Aggregates;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import dev.sluice.runtime.platform.queue.FileQueue;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.OtherServices;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.DeleteBucketNotificationArgs;
import io.minio.RemoveObjectArgs;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With a runtime of its own, which has a 512 MB heap and sweeps only when it starts. */
@Tag("slow")
class FileRecoveryTest {
    private static final int ROWS = 1_000_000;
    private static final TestRuntime RUNTIME = TestRuntime.builder()
            .quickTakeover()
            .heap("512m")
            .fullSpeed()
            .setting("files.sweepSeconds", 3600)
            .build();

    private final FileProject project = new FileProject(RUNTIME).define(FileProject.TYPED);

    @BeforeAll
    static void start() {
        RUNTIME.start();
    }

    @AfterAll
    static void stop() {
        RUNTIME.close();
    }

    @Test
    void aKilledRuntimeFinishesAMillionRowsAndWhatCameMeanwhile(@TempDir Path dir) throws Exception {
        FileProject meanwhile = new FileProject(RUNTIME).define(FileProject.TYPED);
        var uploader = new Uploader(RUNTIME.api(), FileProject.TIMEOUT);
        Path file = Files.writeString(dir.resolve("large.csv"), csv(1, ROWS, n -> n % 5000 == 0));
        var choices = new UploadPlan.Choices(project.pipeline(), null, false, FileOptions.DETECT);
        Transfer large = uploader.plan(List.of(file), choices).transfers().getFirst();
        Transfer small = uploader.plan(
                        List.of(Files.writeString(dir.resolve("small.csv"), csv(4, 4))),
                        new UploadPlan.Choices(meanwhile.pipeline(), null, false, FileOptions.DETECT))
                .transfers()
                .getFirst();
        uploader.send(large, _ -> {});
        Receipt before = project.when(large.key(), run -> run.read() >= ROWS / 5);

        RUNTIME.kill();
        assertThat(project.rows().estimatedDocumentCount()).isBetween(before.delivered(), ROWS * 9L / 10);
        silenceTheBucket();
        meanwhile.put(meanwhile.key("twice", "csv"), csv(1, 1));
        meanwhile.put(meanwhile.key("twice", "csv"), csv(2, 2));
        meanwhile.put(meanwhile.key("deleted", "csv"), csv(98, 98));
        RUNTIME.minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(meanwhile.bucket())
                        .object(meanwhile.key("deleted", "csv"))
                        .build());
        meanwhile.put(meanwhile.folder() + "z.csv", csv(3, 3));
        meanwhile.put(
                meanwhile.folder() + "a.metadata.json",
                new MetadataFile.Single(meanwhile.code(), null, "z.csv").json());
        if (OtherServices.onSeaweed()) {
            // Its times are whole seconds, within which nothing tells what came first.
            long second = Instant.now().getEpochSecond();
            await().until(() -> Instant.now().getEpochSecond() > second);
        }
        meanwhile.put(meanwhile.folder() + "z.csv", csv(99, 99));
        CompletableFuture<UploadApi.Upload> upload = CompletableFuture.supplyAsync(() -> uploader.send(small, _ -> {}));
        RUNTIME.start();

        await().atMost(FileProject.TIMEOUT.multipliedBy(4))
                .until(() -> !project.receipts().getFirst().status().isActive());
        assertThat(project.receipts()).map(FileProject::summary).containsExactly("partial 1000000=999800+0+200");
        assertThat(new PipelineOverview(RUNTIME, project.pipeline()).counts()).isEqualTo("999800+0+200");
        Document stored = project.rows()
                .aggregate(List.of(Aggregates.group(null, Accumulators.sum("rows", 1), Accumulators.sum("sum", "$n"))))
                .first();
        assertThat(stored.get("rows", Number.class).longValue()).isEqualTo(999_800);
        assertThat(stored.get("sum", Number.class).longValue())
                .isEqualTo(LongStream.rangeClosed(1, ROWS)
                        .filter(n -> n % 5000 != 0)
                        .sum());
        assertThat(project.failures("open"))
                .map(log -> log.at("/originalInput/n").asInt())
                .doesNotHaveDuplicates()
                .hasSize(200);
        assertThat(upload.join().complete()).isTrue();
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(meanwhile.receipts())
                        .map(FileProject::summary)
                        .hasSize(4)
                        .containsOnly("succeeded 1=1+0+0"));
        assertThat(meanwhile.numbers()).containsExactlyInAnyOrder(1, 2, 3, 4);
    }

    @Test
    void eventsFromTheWebhookAndFromOtherSystemsAreHandledAlikeAndOnce() throws Exception {
        silenceTheBucket();
        String queued = project.key("a b+c", "csv");
        String posted = project.key("posted", "csv");
        String last = project.key("last", "csv");
        String queuedEvent = event("s3:ObjectCreated:Put", queued, project.put(queued, csv(1, 1)));
        String postedEvent = event("s3:ObjectCreated:Put", posted, project.put(posted, csv(2, 2)));
        String tagged = project.key("tagged", "csv");

        for (String path : List.of("/minio-events", "/api/v1/minio-events")) {
            assertThat(post(path, postedEvent, RUNTIME.credentials().adminToken()))
                    .isEqualTo(401);
            assertThat(post(path, "not json", RUNTIME.credentials().webhookToken()))
                    .isEqualTo(400);
            assertThat(post(path, postedEvent, RUNTIME.credentials().webhookToken()))
                    .isEqualTo(200);
        }
        try (var queue = new FileQueue(RUNTIME.credentials().activemq(), Duration.ofSeconds(1))) {
            Stream.of(
                            "not json",
                            event("s3:ObjectCreated:Put", project.key("absent", "csv"), "v"),
                            event("s3:ObjectCreated:Put", "../" + last, "v"),
                            queuedEvent,
                            queuedEvent,
                            postedEvent,
                            event("ObjectCreated:Put", queued, null),
                            event("s3:ObjectCreated:PutTagging", tagged, project.put(tagged, csv(9, 9))),
                            event("s3:ObjectCreated:Put", last, project.put(last, csv(3, 3))))
                    .forEach(queue::send);
        }

        assertThat(Stream.of(last, queued, posted).map(key -> summary(project.settled(key))))
                .containsOnly("succeeded 1=1+0+0");
        assertThat(project.receipts()).hasSize(3);
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 3);
    }

    private void silenceTheBucket() throws MinioException {
        if (OtherServices.onSeaweed()) {
            // It notifies nobody in the first place.
            return;
        }
        RUNTIME.minio()
                .deleteBucketNotification(DeleteBucketNotificationArgs.builder()
                        .bucket(project.bucket())
                        .build());
    }

    private String event(String name, String key, String version) {
        ObjectNode event = Json.object();
        ObjectNode s3 =
                event.putArray("Records").addObject().put("eventName", name).putObject("s3");
        s3.putObject("bucket").put("name", project.bucket());
        s3.putObject("object")
                .put("key", URLEncoder.encode(key, StandardCharsets.UTF_8))
                .put("versionId", version);
        return event.toString();
    }

    private static int post(String path, String body, String token) throws IOException, InterruptedException {
        try (HttpClient http = HttpClient.newHttpClient()) {
            return http.send(
                            HttpRequest.newBuilder(URI.create(RUNTIME.url() + path))
                                    .header("Authorization", "Bearer " + token)
                                    .POST(HttpRequest.BodyPublishers.ofString(body))
                                    .build(),
                            HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        }
    }
}
