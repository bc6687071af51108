package dev.sluice.runtime.ops.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.StorageApi;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageUsageTest {
    private final TestRuntime runtime = SharedRuntime.get();

    @Test
    void theRouteMeasuresEveryPartAndKeepsEverythingByDefault() {
        StorageApi.Use use = await().atMost(FileProject.TIMEOUT)
                .until(() -> runtime.api().call(StorageApi.USE), answer -> answer.measuredAt() != null);

        assertThat(use.parts())
                .allMatch(part -> !part.external() && part.bytes() != null)
                .extracting(StorageApi.Part::name)
                .containsExactly("raw", "failures", "data", "database", "temporal", "queue", "logs");
        assertThat(use.parts().get(3).bytes()).isPositive();
        assertThat(use.freeBytes()).isBetween(1L, use.totalBytes());
        assertThat(use.retention()).isEqualTo(new StorageApi.Retention(0, 0));
    }

    @Test
    void aFileCountsAsRawAndOfOthersServicesOnlyTheDatabaseIsKnown(@TempDir Path dir) throws Exception {
        byte[] noise = new byte[3 << 20];
        new Random(1).nextBytes(noise);
        FileProject files = FileProject.typed();
        Settings external = Settings.load(
                dir.resolve("none.yaml"),
                Map.of(
                        "SLUICE_MONGODB_URI",
                        runtime.credentials().mongoUri(),
                        "SLUICE_OBJECT_STORE_ENDPOINT",
                        runtime.credentials().s3().endpoint(),
                        "SLUICE_OBJECT_STORE_ACCESS_KEY",
                        "key",
                        "SLUICE_OBJECT_STORE_SECRET_KEY",
                        "secret"));
        try (Mongo mongo = Mongo.open(runtime.credentials().mongoUri(), new Secrets(runtime.home()).vault())) {
            var managed = new StorageLocations(runtime.home(), Settings.defaults(), mongo);
            long before = managed.measure().getFirst().bytes();
            files.put(files.folder() + "noise.bin", noise);
            assertThat(managed.measure().getFirst().bytes() - before).isBetween(3L << 20, 4L << 20);

            Files.write(Files.createDirectory(dir.resolve("logs")).resolve("sluice.log"), noise);
            List<StorageApi.Part> parts = new StorageLocations(new Home(dir, dir), external, mongo).measure();
            assertThat(parts.subList(0, 3)).allMatch(part -> part.external() && part.bytes() == null);
            assertThat(parts.get(3)).matches(part -> part.external() && part.bytes() > 0);
            assertThat(parts.getLast().bytes()).isBetween(3L << 20, 4L << 20);
        }
    }
}
