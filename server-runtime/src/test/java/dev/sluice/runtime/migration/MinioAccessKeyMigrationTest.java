package dev.sluice.runtime.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.store.StoreAccess;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.ListObjectsArgs;
import io.minio.PutObjectArgs;
import io.minio.errors.ErrorResponseException;
import io.minio.errors.MinioException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class MinioAccessKeyMigrationTest {
    private static final String SECRET = "a-users-own-secret";

    @Test
    void anOlderHomeGetsARandomKeyAndAllButTheOldKeyGoesOnWorking() throws MinioException {
        try (TestRuntime runtime = TestRuntime.builder().build()) {
            Path keyFile = runtime.home().secrets().resolve("minio-access-key");
            PrivateFiles.write(keyFile, "sluice");
            runtime.start();
            StoreAccess old = runtime.credentials().s3();
            MinioIam.load(old, "users.json", Map.of("publisher", Map.of("secretKey", SECRET, "status", "enabled")));
            MinioIam.load(old, "user_mappings.json", Map.of("publisher", Map.of("version", 1, "policy", "readwrite")));
            MinioIam.load(
                    old,
                    "svcaccts.json",
                    Map.of(
                            "made-by-root",
                            Map.of(
                                    "parent",
                                    "sluice",
                                    "accessKey",
                                    "made-by-root",
                                    "secretKey",
                                    SECRET,
                                    "status",
                                    "on",
                                    "claims",
                                    Map.of("parent", "sluice", "sa-policy", "inherited-policy"))));
            FileProject project = new FileProject(runtime).define(FileProject.TYPED);
            project.load(FileProject.csv(1, 2));
            runtime.apply(
                    project.pipeline().project(), """
                    connectors: {lake: {type: s3, endpoint: "%s", bucket: %s, accessKey: sluice, secretKey: "%s"}}
                    """.formatted(old.endpoint(), old.dataBucket(), old.secretKey()));
            runtime.mongo().getDatabase("sluice").getCollection("migrations").deleteOne(Filters.eq("minio-access-key"));
            runtime.kill();
            PrivateFiles.delete(keyFile);

            runtime.start();

            String key = runtime.cli("credentials").json().at("/s3/accessKey").asText();
            assertThat(key).matches("[0-9a-f]{40}");
            assertThat(upload(old, key, old.secretKey(), project, 3)).isEqualTo("succeeded 1=1+0+0");
            assertThat(upload(old, "publisher", SECRET, project, 4)).isEqualTo("succeeded 1=1+0+0");
            assertThat(upload(old, "made-by-root", SECRET, project, 5)).isEqualTo("succeeded 1=1+0+0");
            assertThatThrownBy(() -> upload(old, "sluice", old.secretKey(), project, 6))
                    .isInstanceOfSatisfying(
                            ErrorResponseException.class,
                            refusal ->
                                    assertThat(refusal.errorResponse().code()).isEqualTo("InvalidAccessKeyId"));
            assertThat(runtime.minio()
                            .listObjects(ListObjectsArgs.builder()
                                    .bucket(old.rawBucket())
                                    .recursive(true)
                                    .build()))
                    .hasSize(4);
            assertThat(runtime.api()
                            .call(
                                    ConnectorApi.TEST,
                                    new ConnectorApi.Trial(project.pipeline().project(), "lake", null))
                            .findings())
                    .isNotEmpty()
                    .allMatch(finding -> finding.level() == Finding.Level.GOOD);
        }
    }

    /** Puts a file of one row in the raw bucket with these keys, and gives the summary of its run. */
    private static String upload(StoreAccess store, String accessKey, String secretKey, FileProject project, int row)
            throws MinioException {
        byte[] csv = FileProject.csv(row, row).getBytes(StandardCharsets.UTF_8);
        String name = project.key(String.valueOf(row), "csv");
        try (var objects =
                new ObjectStore(new StoreAccess(store.endpoint(), accessKey, secretKey, store.region(), "", "", ""))) {
            objects.client()
                    .putObject(PutObjectArgs.builder()
                            .bucket(store.rawBucket())
                            .object(name)
                            .data(csv, csv.length)
                            .build());
        }
        return FileProject.summary(project.settled(name));
    }
}
