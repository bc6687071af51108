package dev.sluice.runtime.source.files.run;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.TestPostgres;
import io.temporal.api.history.v1.HistoryEvent;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SmallRunsTest {
    private final FileProject project = FileProject.typed();

    @Test
    void filesThatAreDroppedTogetherGetOneRunEachInTheirOwnPipelines() {
        FileProject other = FileProject.typed();

        IntStream.rangeClosed(1, 40).parallel().forEach(n -> {
            FileProject to = n % 10 == 0 ? other : project;
            to.put(to.key("f" + n, "csv"), csv(n, n));
        });

        await().atMost(FileProject.TIMEOUT).untilAsserted(() -> {
            assertThat(other.receipts()).map(FileProject::summary).hasSize(4).containsOnly("succeeded 1=1+0+0");
            assertThat(project.receipts()).map(FileProject::summary).hasSize(36).containsOnly("succeeded 1=1+0+0");
        });
        assertThat(other.numbers()).containsExactlyInAnyOrder(10, 20, 30, 40);
        assertThat(project.numbers()).hasSize(36).doesNotHaveDuplicates();
    }

    @Test
    void aFileIsLoadedBeforeTheEarlierFilesOfAnotherPipeline() {
        try (var sink = new HttpSink()) {
            var answer = new CompletableFuture<HttpSink.Answer>();
            sink.answer(_ -> answer.join());
            project.deliverTo(sink).define(FileProject.TYPED);
            try {
                IntStream.rangeClosed(1, 8).forEach(n -> project.put(project.key("f" + n, "csv"), csv(n, n)));
                await().atMost(FileProject.TIMEOUT)
                        .until(() -> project.receipts().size() == 8);

                assertThat(summary(FileProject.typed().load(csv(1, 1)))).isEqualTo("succeeded 1=1+0+0");
                assertThat(project.receipts())
                        .filteredOn(run -> run.status() == Status.QUEUED)
                        .hasSizeGreaterThanOrEqualTo(4);
            } finally {
                answer.complete(HttpSink.Answer.of(200));
            }
            await().atMost(FileProject.TIMEOUT).until(() -> sink.received().size() == 8);
        }
    }

    @Test
    void aSmallRunThatMustWaitIsTakenOverAndLoadsEachRowOnce() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String table = postgres.newSchema() + ".rows";
        postgres.run("CREATE TABLE " + table + " (n int, close numeric)");
        project.runtime().apply(project.pipeline().project(), """
                connectors: {db: {type: postgres, url: "%s", user: %s, password: %s, timeoutSeconds: 300}}
                pipelines:
                - {pipelineCode: %s, %s, startNodeId: store, nodes: {store: {type: end, target_id: db}},
                   targets: {db: {connector: db, table: %s}}}
                """.formatted(
                postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD, project.code(), FileProject.TYPED, table));
        String key = project.key("waiting", "csv");

        try (Connection locker = DriverManager.getConnection(postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD);
                Statement lock = locker.createStatement();
                var temporal = new Temporal(project.runtime().credentials().temporalAddress(), "default")) {
            lock.execute("BEGIN; LOCK TABLE " + table);
            project.put(key, csv(1, 4, n -> n == 2));
            Receipt running = project.when(key, run -> run.status() == Status.RUNNING);
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> history(temporal, running).stream()
                            .anyMatch(HistoryEvent::hasActivityTaskScheduledEventAttributes));
            assertThat(history(temporal, running)).anyMatch(HistoryEvent::hasMarkerRecordedEventAttributes);
        }

        assertThat(summary(project.settled(key))).isEqualTo("partial 4=3+0+1");
        assertThat(postgres.run("SELECT n FROM " + table + " ORDER BY n")).containsExactly("1", "3", "4");
        assertThat(project.failures("open")).hasSize(1);
    }

    private static List<HistoryEvent> history(Temporal temporal, Receipt run) {
        return temporal.client().fetchHistory("file-" + run.runId() + "-1").getEvents();
    }
}
