package dev.sluice.runtime.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.StandaloneMongo;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Path;
import org.bson.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the owner of a standalone MongoDB, on which release 3 was killed in the middle of a change. */
@Tag("slow")
class StandaloneUpgradeTest {
    private final ReleaseFixture fixture = ReleaseFixture.of("3");

    @Test
    void theStartIsRefusedAndAfterItsStepsAllWorkIsFinishedOnce(@TempDir Path scratch) throws Exception {
        var external = Json.read(fixture.read("outside.json"), WorkInFlight.ExternalState.class);
        try (var server = new StandaloneMongo();
                MongoClient mongo = MongoClients.create(server.uri());
                TestRuntime runtime = TestRuntime.builder().build();
                var sink = new HttpSink()) {
            var data = new StoredData(fixture, runtime);
            data.loadHome();
            runtime.start();
            runtime.kill();
            data.load(mongo, secret -> secret.replace(external.httpTarget().url(), sink.url()));
            ReleaseFixture.KILLED_ON_STANDALONE.loadCollections(mongo.getDatabase("sluice"));
            Object before = hash(mongo);
            runtime.setting("mongodb.uri", server.uri());

            Cli refusal = runtime.cliInOwnJvm("serve");

            assertThat(refusal.exitCode()).isEqualTo(1);
            assertThat(refusal.err()).contains("not a replica set", "--replSet rs0", "--keyFile", "rs.initiate()");
            assertThat(hash(mongo)).isEqualTo(before);
            assertThat(HomeFormat.check(runtime.home()))
                    .as("so release 3 can go on")
                    .isEqualTo(2);

            server.restartWithReplSet();
            assertThatThrownBy(() -> Mongo.open(server.uri(), new Secrets(runtime.home()).vault()))
                    .hasMessageContaining("rs.initiate()");
            server.initiate();
            runtime.start();

            new WorkInFlight(runtime, sink, scratch).finish(external);
        }
    }

    private static Object hash(MongoClient mongo) {
        return mongo.getDatabase("sluice").runCommand(new Document("dbHash", 1)).get("collections");
    }
}
