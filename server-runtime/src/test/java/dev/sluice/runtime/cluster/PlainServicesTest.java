package dev.sluice.runtime.cluster;

import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.EventClient;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SeaweedServer;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Two processes on minimal services: a MongoDB without change streams, and an S3 store without versions or
 * notifications.
 */
@Tag("slow")
class PlainServicesTest {

    private static SeaweedServer store;
    private static TestDeployment deployment;
    private static TestRuntime one;
    private static TestRuntime two;

    @BeforeAll
    static void start() {
        store = new SeaweedServer();

        deployment = new TestDeployment();
        store.settings().forEach(deployment::set);
        deployment.set("mongodb.uri", uriWithoutChangeStreams());
        deployment.set("cache.ttlSeconds", 2);
        var first = CompletableFuture.supplyAsync(deployment::start, Thread::startVirtualThread);
        two = deployment.start();
        one = first.join();
    }

    /** Makes a user of the shared MongoDB who may read and write, but not open a change stream. */
    private static String uriWithoutChangeStreams() {
        MongoDatabase admin = SharedRuntime.get().mongo().getDatabase("admin");
        admin.runCommand(Document.parse("""
                {createRole: "%s", roles: [], privileges: [{resource: {db: "", collection: ""}, actions: ["find", "insert",
                 "update", "remove", "createCollection", "createIndex", "dropCollection", "dropIndex", "listCollections",
                 "listIndexes"]}]}""".formatted(deployment.name)));
        admin.runCommand(
                Document.parse("{createUser: '%1$s', pwd: 'notasecret', roles: ['%1$s']}".formatted(deployment.name)));
        return deployment
                .inOwnDatabase(SharedRuntime.get().credentials().mongoUri())
                .replaceFirst("//.*@", "//" + deployment.name + ":notasecret@");
    }

    @AfterAll
    static void stop() {
        deployment.close();

        store.close();
    }

    @Test
    void theStartTheStatusAndTheDoctorSayWhatMongoDbLacks() {
        Cli status = one.cli("status", "--json");

        assertThat(List.of(
                        one.printed(),
                        one.cli("status").out(),
                        status.out(),
                        one.cli("doctor", "--json").out()))
                .allSatisfy(
                        said -> assertThat(said).contains("no change streams", "within 2 seconds (cache.ttlSeconds)"));
        assertThat(status.json().path("notes")).hasSize(1);
    }

    @Test
    void aRevokedKeyIsRefusedAtOnceWhereItWasRevokedAndInTimeByTheOther() {
        var files = new FileProject(one).define(FileProject.TYPED);
        KeyApi.CreatedKey key =
                one.api().call(KeyApi.CREATE, new KeyApi.NewKey(files.pipeline().project(), null));
        try (var toOne = new EventClient(one, key.key());
                var toTwo = new EventClient(two, key.key())) {
            toOne.send(files.code(), "{\"n\": 1}").messageId();
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> toTwo.send(files.code(), "{\"n\": 2}").status() == 200);

            one.api().call(KeyApi.REVOKE, new KeyApi.OfKey(key.info().id()));

            assertThat(toOne.send(files.code(), "{\"n\": 1}").status()).isEqualTo(401);
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> toTwo.send(files.code(), "{\"n\": 2}").status() == 401);
        }
    }

    @Test
    void eventsAndRowsFailOnceAndAreReplayedOnce() throws Exception {
        try (var project = new FailingProject(one)) {
            project.define("schema: {fields: [{name: close, type: decimal}]}");
            var files = new FileProject(one, project.pipeline);

            project.fail(records(40, "\"n/a\""));
            assertThat(FileProject.summary(files.load(FileProject.csv(1, 600, n -> n % 2 == 0))))
                    .isEqualTo("partial 600=300+0+300");
            assertThat(project.logs()).hasSize(340);

            Job replay = project.atRest(project.start(project.open, ZERO_FOR_NA, null));
            assertThat(replay.delivered()).as("%s", replay).isEqualTo(340);
            assertThat(project.deliveries()).hasSize(640).doesNotHaveDuplicates();
            assertThat(project.counts().resolved()).isEqualTo(340);
            assertThat(project.counts().open()).isZero();
        }
    }

    @Test
    void aFileThatIsOverwrittenIsLoadedAgainThoughTheStoreKeepsNoVersions() {
        var files = new FileProject(one).define(FileProject.TYPED);
        String key = files.key("daily", "csv");
        files.put(key, FileProject.csv(1, 2));
        String first = files.settled(key).runId();

        files.put(key, FileProject.csv(3, 5));

        files.when(key, run -> !run.runId().equals(first) && !run.status().isActive());
        assertThat(files.numbers()).containsExactlyInAnyOrder(1, 2, 3, 4, 5);
        assertThat(files.receipts()).hasSize(2);
    }
}
