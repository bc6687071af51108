package dev.sluice.runtime.source.files.intake;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.raw.MetadataFile;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.OtherServices;
import io.minio.ListObjectsArgs;
import io.minio.PutObjectArgs;
import io.minio.RemoveObjectArgs;
import io.minio.errors.MinioException;
import io.minio.messages.Item;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiddenFoldersTest {
    private final FileProject project = FileProject.typed();

    @BeforeEach
    void onlyMinioHidesFolders() {
        assumeFalse(OtherServices.onSeaweed());
    }

    @Test
    void filesInAProjectsHiddenFolderLoadOnceHoweverTheyCome(@TempDir Path dir) throws Exception {
        String object = project.pipeline().project().toString();
        project.put(object, "x");
        assertThat(faults(object)).singleElement().asString().contains("mc rm --versions");

        assertThat(summary(project.load(csv(1, 1)))).isEqualTo("succeeded 1=1+0+0");
        project.put(project.folder() + "plain.csv", csv(2, 2));
        project.put(
                project.folder() + "plain.metadata.json",
                new MetadataFile.Single(project.code(), null, "plain.csv").json());
        assertThat(summary(project.settled(project.folder() + "plain.csv"))).isEqualTo("succeeded 1=1+0+0");
        Path file = Files.writeString(dir.resolve("one.csv"), csv(3, 3));
        Cli ingest = project.runtime()
                .cli("ingest", file.toString(), "--pipeline", project.pipeline().toString(), "--wait");
        assertThat(ingest.exitCode()).as("%s", ingest).isZero();

        removeAllVersions(project.bucket(), object);
        assertThat(faults(object)).isEmpty();
        assertThat(versionsUnder(project.bucket(), project.folder())).hasSize(4);
        assertThat(project.receipts()).hasSize(3);
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 3);
    }

    @Test
    void aBulkUploadWithHiddenFilesIsRejectedUntilTheObjectIsGoneWithAllItsVersions() throws Exception {
        String batch = project.folder() + "batch";
        project.put(batch + "/a.csv", csv(1, 1));
        project.put(batch + "/east", "");
        project.put(batch + "/east/b.csv", csv(2, 2));
        project.put(
                batch + ".metadata.json",
                new MetadataFile.Bulk(project.code(), null, project.bucket(), batch + "/").json());

        RunApi.Receipt rejected = project.settled(batch + ".metadata.json");
        assertThat(rejected.reason()).contains("The object " + batch + "/east in");
        project.runtime()
                .minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(project.bucket())
                        .object(batch + "/east")
                        .build());
        assertThat(faults(batch + "/east")).hasSize(1);
        assertThat(again(rejected).path("reason").asText()).contains("The object " + batch + "/east in");

        removeAllVersions(project.bucket(), batch + "/east");
        project.put(batch, "");
        assertThat(again(rejected).path("reason").asText()).contains("The object " + batch + " in");

        removeAllVersions(project.bucket(), batch);
        assertThat(again(rejected).path("status").asText()).isEqualTo("succeeded");
        assertThat(project.numbers()).containsExactly(1, 2);
    }

    @Test
    void withoutNotificationsABulkUploadIsHeldOverAnObjectThatMayHideAFolder() {
        String batch = project.folder() + "batch";
        project.put(batch + "/a.csv", csv(1, 1));
        project.put(batch + "/2026.03", csv(2, 2));
        project.put(batch + "/2026.03/b.csv", csv(3, 3));
        var notified = project.runtime().mongo().getDatabase("sluice").getCollection("file_notifications");
        await().atMost(FileProject.TIMEOUT).until(() -> notified.countDocuments(Filters.eq("folders", batch)) == 3);
        notified.deleteMany(Filters.eq("folders", batch));
        project.put(
                batch + ".metadata.json",
                new MetadataFile.Bulk(project.code(), null, project.bucket(), batch + "/").json());

        RunApi.Receipt held = project.settled(batch + "/");
        assertThat(summary(held)).isEqualTo("held 0=0+0+0");
        assertThat(held.reason()).contains("The object " + batch + "/2026.03 has no file type");

        Cli resume = project.runtime().cli("runs", "resume", held.runId(), "--wait");
        assertThat(resume.exitCode()).as("%s", resume).isZero();
        assertThat(project.numbers()).containsExactly(1, 2);
    }

    @Test
    void theDoctorLooksInTheFailureAndDataBucketsToo() throws Exception {
        String object = project.pipeline().project().organisation();
        List<String> buckets = List.of("failure-logs", "oss-data");
        for (String bucket : buckets) {
            project.runtime()
                    .minio()
                    .putObject(PutObjectArgs.builder()
                            .bucket(bucket)
                            .object(object)
                            .data(new byte[1], 1)
                            .build());
        }
        assertThat(faults(object)).hasSize(2);
        for (String bucket : buckets) {
            removeAllVersions(bucket, object);
        }
    }

    private JsonNode again(RunApi.Receipt run) {
        return project.runtime()
                .cli("runs", "again", run.runId(), "--wait", "--json")
                .json();
    }

    private List<String> faults(String object) {
        return project.runtime().cli("doctor", "--json").jsonLines().stream()
                .filter(finding -> !finding.path("ok").asBoolean())
                .map(finding -> finding.path("message").asText())
                .filter(message -> message.startsWith("The object " + object + " in"))
                .toList();
    }

    private void removeAllVersions(String bucket, String key) throws MinioException {
        for (Item version : versionsUnder(bucket, key)) {
            if (version.objectName().equals(key)) {
                project.runtime()
                        .minio()
                        .removeObject(RemoveObjectArgs.builder()
                                .bucket(bucket)
                                .object(key)
                                .versionId(version.versionId())
                                .build());
            }
        }
    }

    private List<Item> versionsUnder(String bucket, String prefix) throws MinioException {
        List<Item> versions = new ArrayList<>();
        for (var listed : project.runtime()
                .minio()
                .listObjects(ListObjectsArgs.builder()
                        .bucket(bucket)
                        .prefix(prefix)
                        .recursive(true)
                        .includeVersions(true)
                        .build())) {
            versions.add(listed.get());
        }
        return versions;
    }
}
