package dev.sluice.runtime.ops.backup;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.startup.Credentials;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.BucketExistsArgs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class NewerReleaseTest {
    @Test
    void everyCommandThatWritesToAHomeRefusesANewerOneAndChangesNoByte(@TempDir Path dir) throws IOException {
        try (TestRuntime runtime = TestRuntime.builder().build()) {
            Path root = runtime.home().root();
            HomeFormat.initialize(runtime.home());
            String older = dir.resolve("older.tar.gz").toString();
            assertThat(runtime.cli("backup", older).exitCode()).isZero();
            PrivateFiles.deleteFolder(runtime.home().run());
            PrivateFiles.write(root.resolve("format"), HomeFormat.CURRENT + 1 + "\n");
            PrivateFiles.write(runtime.home().settingsFile(), "aSettingOfTheFuture: true\n");
            Map<String, String> before = FolderSnapshot.of(root);

            for (List<String> command : List.<List<String>>of(
                    List.of(),
                    List.of("serve"),
                    List.of("demo"),
                    List.of("stop"),
                    List.of("doctor"),
                    List.of("backup", dir.resolve("newer.tar.gz").toString()))) {
                Cli refusal = runtime.cli(command.toArray(String[]::new));
                assertThat(refusal.exitCode()).as("%s", command).isEqualTo(1);
                assertThat(refusal.out() + refusal.err()).as("%s", command).contains("A newer Sluice wrote the home");
            }
            assertThat(runtime.cli("restore", older).exitCode()).isEqualTo(1);

            assertThat(FolderSnapshot.of(root)).isEqualTo(before);
            assertThat(dir.toFile().list()).containsExactly("older.tar.gz");
        }
    }

    @Test
    void aNewerDatabaseIsRefusedBeforeItOrItsStoreIsWritten() throws Exception {
        TestRuntime shared = SharedRuntime.get();
        Credentials services = shared.credentials();
        MongoDatabase newer = shared.mongo().getDatabase("of_a_newer_release");
        newer.getCollection("format").insertOne(new Document("_id", "format").append("version", 1000));
        Object before = newer.runCommand(new Document("dbHash", 1)).get("collections");
        try (TestRuntime runtime = TestRuntime.builder()
                .setting("environment", "newer")
                .setting("mongodb.uri", services.mongoUri().replace("/?", "/" + newer.getName() + "?"))
                .setting("objectStore.endpoint", services.s3().endpoint())
                .setting("objectStore.accessKey", services.s3().accessKey())
                .setting("objectStore.secretKey", services.s3().secretKey())
                .setting("temporal.address", services.temporalAddress())
                .build()) {
            Cli serve = runtime.cliInOwnJvm("serve");

            assertThat(serve.exitCode()).isEqualTo(1);
            assertThat(serve.err()).contains("A newer Sluice wrote the database");
        }
        assertThat(newer.runCommand(new Document("dbHash", 1)).get("collections"))
                .isEqualTo(before);
        assertThat(shared.minio()
                        .bucketExists(
                                BucketExistsArgs.builder().bucket("newer-raw").build()))
                .isFalse();
    }
}
