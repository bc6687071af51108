package dev.sluice.runtime.ops.storage;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.ne;
import static com.mongodb.client.model.Updates.set;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoCollection;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.platform.home.RuntimeLog;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RemovableFiles;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.ListPartsArgs;
import io.minio.MinioAsyncClient;
import io.minio.PutObjectArgs;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Fills a runtime with what looks a hundred days old, and starts it again with a retention of thirty. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("slow")
class RetentionTest {
    private final Instant longAgo = Instant.now().minus(Duration.ofDays(100));
    private final Instant cutoff = Instant.now().minus(Duration.ofDays(30));
    private final TestRuntime runtime =
            TestRuntime.builder().setting("files.sweepSeconds", 1).start();
    private final HttpSink down = new HttpSink();
    private final ObjectStore store = new ObjectStore(runtime.credentials().s3());
    private final RawBucket bucket = new RawBucket(store.asyncClient(), store.rawBucket());
    private final FileProject files = new FileProject(runtime).define(FileProject.TYPED);
    private final FileProject corrected = new FileProject(runtime).define(FileProject.TYPED);
    private final List<String> stays = new ArrayList<>();
    private final List<String> uploads = new ArrayList<>();
    private int puts;
    private Receipt loaded;
    private Document abandoned;

    @BeforeAll
    void letAHundredDaysPass() throws Exception {
        loaded = load(files, "loaded", csv(1, 2));
        load(corrected, "archived", csv(1, 2, n -> n == 2));
        assertThat(runtime.cli(
                                "failures",
                                "archive",
                                "--pipeline",
                                corrected.pipeline().toString(),
                                "--all")
                        .exitCode())
                .isZero();
        putPair("pair", csv(3, 4));
        putBulk("bulk", csv(5, 6));
        Receipt undone = load(files, "undone", csv(11, 12, n -> n == 12));
        Cli undo = runtime.cli("runs", "undo", undone.runId(), "--wait");
        assertThat(undo.exitCode()).as("%s", undo).isZero();
        Path better = Files.writeString(runtime.home().root().resolve("better.csv"), csv(13, 14));
        String replaced = load(files, "replaced", csv(13, 14, n -> n == 14)).runId();
        Cli ingest = runtime.cli(
                "ingest",
                better.toString(),
                "--pipeline",
                files.pipeline().toString(),
                "--replaces",
                replaced,
                "--wait");
        assertThat(ingest.exitCode()).as("%s", ingest).isZero();
        // The upload has the real time, so its file is too new to go.
        stays.add(files.folder() + files.code() + ".better.pipeline.csv");
        collection("uploads").deleteMany(new Document());
        putWhatStays();
        Receipt lately = load(files, "run-lately", csv(7, 8));
        stays.add(lately.file());
        beginUploads();

        runtime.kill();
        collection("runs").updateMany(ne("_id", lately.runId()), set("execution.endedAt", longAgo));
        collection("uploads").updateMany(new Document(), set("createdAt", longAgo));
        collection("uploads").updateOne(eq(uploads.get(2)), set("object.time", longAgo));
        abandoned = collection("uploads").find(eq(uploads.getFirst())).first();
        runtime.setting("files.retentionDays", 30);
        runtime.start();
        await().atMost(FileProject.TIMEOUT)
                .until(() -> Files.readString(RuntimeLog.file(runtime.home())).contains("Retention has removed"));
    }

    @AfterAll
    void close() {
        store.close();
        runtime.close();
        down.close();
    }

    @Test
    void onlyWhatNoRunAndNoFailureNeedsIsRemoved() {
        List<String> left = new ArrayList<>();
        bucket.under("").forEach(page -> page.versions().forEach(version -> left.add(version.key())));

        assertThat(left).containsExactlyInAnyOrderElementsOf(stays);
    }

    @Test
    void aRemovedFileKeepsItsReceiptAndIsNeverLoadedAgain() {
        int receipts = files.receipts().size();
        long rows = files.rows().countDocuments();

        Cli again = runtime.cli("runs", "again", loaded.runId());
        stays.add(files.load(csv(100, 100)).file());

        assertThat(again.exitCode()).isEqualTo(1);
        assertThat(again.err()).contains(loaded.file(), "files.retentionDays", "Upload the file again");
        Receipt after = files.settled(loaded.file());
        assertThat(FileProject.summary(after)).isEqualTo("succeeded 2=2+0+0");
        assertThat(after.notes()).singleElement().asString().contains("Retention has removed");
        assertThat(files.receipts()).hasSize(receipts + 1);
        assertThat(files.rows().countDocuments()).isEqualTo(rows + 1);
    }

    @Test
    void theFailuresOfARemovedFileCanStillBeCorrected() {
        String pipeline = corrected.pipeline().toString();
        String id = corrected.failures("archived").getFirst().path("id").asText();
        runtime.cli("failures", "restore", "--pipeline", pipeline, "--all");
        String exported = runtime.cli("failures", "export", "--pipeline", pipeline, "--format", "csv")
                .out();

        stays.add(corrected.load(exported.replace("n/a", "2.5")).file());

        assertThat(corrected.numbers()).containsExactly(1, 2);
        assertThat(corrected.failures("resolved"))
                .singleElement()
                .matches(log -> log.path("id").asText().equals(id));
    }

    @Test
    void aFileIsEitherRunAgainOrRemovedAndNeverBoth() throws Exception {
        FileProject own = new FileProject(runtime).define(FileProject.TYPED);
        FileProject other =
                new FileProject(runtime, own.pipeline().project().pipeline("other")).define(FileProject.TYPED);
        Receipt rerun = load(own, "taken-up", csv(1, 1));
        Receipt removed = load(own, "given-up", csv(2, 2));
        stays.addAll(List.of(rerun.file(), removed.file()));
        collection("runs")
                .updateMany(eq("owner.pipeline", own.pipeline().toString()), set("execution.endedAt", longAgo));
        List<ObjectVersion> both = bucket.under(own.folder()).iterator().next().versions();
        try (Mongo mongo = Mongo.open(runtime.credentials().mongoUri(), new Secrets(runtime.home()).vault())) {
            var anotherProcess = new RemovableFiles(new RunStore(mongo), (_, _) -> false);
            assertThat(anotherProcess.among(both, cutoff)).hasSize(2);

            runtime.api().call(RunApi.AGAIN, new RunApi.Restart(rerun.runId(), null));

            assertThat(anotherProcess.markRemoved(both, cutoff))
                    .extracting(ObjectVersion::key)
                    .containsExactly(removed.file());
        }
        assertThatThrownBy(() -> runtime.api()
                        .call(UploadApi.SEND, new UploadApi.Send(other.pipeline(), removed.file(), null, null)))
                .hasMessageContaining("files.retentionDays");
        stays.add(put(
                own.folder() + "late.metadata.json",
                "{\"dataFileName\": \"%s\", \"pipeline\": \"other\"}".formatted(RawKeys.fileName(removed.file()))));
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(other.receipts())
                        .singleElement()
                        .satisfies(receipt -> assertThat(receipt.reason()).contains("files.retentionDays")));
    }

    @Test
    void aFileThatTheStoreWillNotRemoveCanStillBeRead() throws Exception {
        FileProject own = new FileProject(runtime).define(FileProject.TYPED);
        Receipt kept = load(own, "kept", csv(1, 1));
        stays.add(kept.file());
        collection("runs").updateOne(eq(kept.runId()), set("execution.endedAt", longAgo));
        try (Mongo mongo = Mongo.open(runtime.credentials().mongoUri(), new Secrets(runtime.home()).vault());
                MinioAsyncClient noRights = MinioAsyncClient.builder()
                        .endpoint(runtime.credentials().s3().endpoint())
                        .region("us-east-1")
                        .build()) {
            new RawRetention(
                            bucket,
                            noRights,
                            new RemovableFiles(new RunStore(mongo), (_, run) -> !run.equals(kept.runId())))
                    .removeOlderThan(cutoff);
        }

        assertThat(runtime.api()
                        .call(RunApi.AGAIN, new RunApi.Restart(kept.runId(), null))
                        .notes())
                .noneMatch(note -> note.contains("Retention"));
    }

    @Test
    void abandonedAndLongFinishedUploadsAreForgottenAndASlowOneIsNot() {
        await().atMost(FileProject.TIMEOUT)
                .untilAsserted(() -> assertThat(collection("uploads").distinct("_id", String.class))
                        .containsExactlyInAnyOrder(uploads.get(1), uploads.get(3)));
        assertThatThrownBy(() -> store.asyncClient()
                        .listParts(ListPartsArgs.builder()
                                .bucket(bucket.name())
                                .object(abandoned.getString("key"))
                                .uploadId(abandoned.getString("multipartId"))
                                .build())
                        .get())
                .hasStackTraceContaining("NoSuchUpload");
    }

    private void putWhatStays() throws Exception {
        stays.add(load(files, "open-failure", csv(10, 11, n -> n == 11)).file());
        stays.add(put(files.folder() + "unclaimed.csv", csv(12, 12)));
        stays.addAll(putPair("open-pair", csv(13, 14, n -> n == 14)));
        stays.addAll(putBulk("open-bulk", csv(15, 16, n -> n == 16)));
        stays.add(
                files.settled(put(files.key("rejected", "xlsx"), "no workbook")).file());
        stays.add(files.settled(put(files.key("half-read", "zip"), zipWithABrokenEntry()))
                .file());
        stays.add(files.load(csv(17, 17)).file());

        stays.add(put(files.folder() + "overwritten.csv", csv(18, 18)));
        stays.add(putPair("overwritten", csv(19, 19)).getFirst());

        FileProject paused =
                new FileProject(runtime, files.pipeline().project().pipeline("paused")).define("\"paused\": true");
        stays.add(load(paused, "held", csv(1, 1)).file());
        String shared = load(files, "shared", csv(20, 20)).file();
        runtime.api().call(UploadApi.SEND, new UploadApi.Send(paused.pipeline(), shared, null, null));
        stays.add(files.settled(shared).file());

        down.answer(503);
        FileProject running = new FileProject(runtime).deliverTo(down).define(FileProject.TYPED);
        stays.add(put(running.key("running", "csv"), csv(1, 1)));
        await().atMost(FileProject.TIMEOUT).until(() -> !down.requests().isEmpty());
    }

    /** One with no part, one whose part has just come, and two that are complete. */
    private void beginUploads() {
        for (int i = 0; i < 4; i++) {
            String id = UUID.randomUUID().toString();
            uploads.add(id);
            runtime.api()
                    .call(
                            UploadApi.START,
                            new UploadApi.NewUpload(id, files.pipeline().project(), id, 1, null, null));
            if (i > 0) {
                runtime.api()
                        .upload(UploadApi.PART, new UploadApi.Part(id, 1), new ByteArrayInputStream(new byte[1]), 1);
            }
            if (i > 1) {
                stays.add(runtime.api()
                        .call(UploadApi.COMPLETE, new UploadApi.OfUpload(id))
                        .key());
            }
        }
    }

    private List<String> putPair(String name, String csv) throws Exception {
        String data = put(files.folder() + name + ".csv", csv);
        String metadata = put(
                files.folder() + name + ".metadata.json",
                "{\"dataFileName\": \"%s.csv\", \"pipeline\": \"%s\"}".formatted(name, files.code()));
        files.settled(data);
        return List.of(data, metadata);
    }

    private List<String> putBulk(String name, String csv) throws Exception {
        String folder = files.folder() + name + "/";
        List<String> keys = List.of(
                put(folder + "a.csv", "n,close\n50," + name.length() + "\n"),
                put(folder + "b.csv", csv),
                put(
                        files.folder() + name + ".metadata.json",
                        "{\"dataFilePath\": \"s3://%s/%s\", \"pipeline\": \"%s\", \"bulkUpload\": true}"
                                .formatted(bucket.name(), folder, files.code())));
        files.settled(folder);
        return keys;
    }

    private static byte[] zipWithABrokenEntry() throws Exception {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            for (String name : List.of("good.csv", "broken.xlsx")) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(csv(30, 30).getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private Receipt load(FileProject into, String name, String csv) throws Exception {
        return into.settled(put(into.key(name, "csv"), csv));
    }

    private String put(String key, String text) throws Exception {
        return put(key, text.getBytes(UTF_8));
    }

    private String put(String key, byte[] content) throws Exception {
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(bucket.name())
                        .object(key)
                        .data(content, content.length)
                        .extraHeaders(Map.of(
                                "X-Minio-Source-Mtime",
                                longAgo.plusSeconds(++puts).toString()))
                        .build());
        return key;
    }

    private MongoCollection<Document> collection(String name) {
        return runtime.mongo().getDatabase("sluice").getCollection(name);
    }
}
