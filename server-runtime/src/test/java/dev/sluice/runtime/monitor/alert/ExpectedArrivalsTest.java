package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.source.files.duplicate.NewFiles;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real runs are moved to the days of a story, and judged on that story's clock against a deadline at 06:00. */
class ExpectedArrivalsTest {
    private final Instant dayZero = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofDays(12));
    private final FileProject project = FileProject.typed();
    private final TestRuntime runtime = project.runtime();
    private final String pipelineId = new PipelineOverview(runtime, project.pipeline())
            .figures()
            .summary()
            .pipelineId();
    private final Mongo mongo = Mongo.open(runtime.credentials().mongoUri(), new Secrets(runtime.home()).vault());
    private final MongoDatabase own = mongo.client().getDatabase("arrivals-" + project.code());
    private final AlertStore alerts = new AlertStore(own);
    private final ExpectedArrivals arrivals = new ExpectedArrivals(own, alerts, new NewFiles(new RunStore(mongo)));

    @AfterEach
    void close() {
        own.drop();
        mongo.close();
    }

    @Test
    void onlyNewContentThatHasLoadedCounts(@TempDir Path folder) throws Exception {
        Receipt first = loadAt(0, "05:00", csv(1, 3, n -> n == 2));
        assertThat(judgeAt(0, "05:55")).as("a deadline before the expectation").isEmpty();
        assertThat(judgeAt(0, "06:01"))
                .as("a partly failed file from before it")
                .isEmpty();

        Receipt resumed = loadAt(1, "01:00", csv(1, 3, n -> n == 2));
        assertThat(resumed.hold()).isEqualTo(RunApi.Hold.DUPLICATE);
        runtime.api().call(RunApi.RESUME, new RunApi.Restart(resumed.runId(), null));
        assertThat(moveTo(1, "01:00", project.settled(resumed.file())).delivered())
                .isEqualTo(2);
        project.define(FileProject.TYPED + ", \"file\": {\"duplicates\": \"skip\"}");
        assertThat(loadAt(1, "02:00", csv(1, 3, n -> n == 2)).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(loadAt(1, "03:00", csv(4, 5, _ -> true)).status()).isEqualTo(Status.PARTIAL);
        assertThat(loadAt(1, "03:30", "a,b\n1,2\n").status()).isEqualTo(Status.HELD);
        Receipt undone = loadAt(1, "04:00", csv(6, 7));
        var undo = runtime.cli("runs", "undo", undone.runId(), "--wait");
        assertThat(undo.exitCode()).as("%s", undo).isZero();
        String report =
                runtime.cli("runs", "report", first.runId(), "--format", "csv").out();
        assertThat(loadAt(1, "04:30", report.replace("n/a", "1.5")).delivered()).isOne();
        assertThat(judgeAt(1, "06:00")).containsExactly("1 open");

        Path better = Files.writeString(folder.resolve("better.csv"), csv(1, 4));
        var replaced = runtime.cli(
                "ingest",
                better.toString(),
                "--pipeline",
                project.pipeline().toString(),
                "--replaces",
                first.runId(),
                "--wait");
        assertThat(replaced.exitCode()).as(replaced.err()).isZero();
        moveTo(1, "07:00", project.receipts().getFirst());
        assertThat(judgeAt(1, "07:01")).as("an older file was replaced").containsExactly("1 open");

        loadAt(1, "08:00", "n,close\n");
        assertThat(judgeAt(1, "08:01")).as("a file that says there is nothing").containsExactly("1 over");
    }

    @Test
    void eachMissedDeadlineIsOneAlertAndALateFileCountsOnce() {
        judgeAt(0, "12:00");
        assertThat(judgeAt(2, "06:10")).as("after downtime").containsExactly("1 open", "2 open");
        own.getCollection("expectedArrivals")
                .updateOne(eq(pipelineId), combine(set("judgedUntil", at(0, "06:00")), set("owed", 0)));
        assertThat(judgeAt(2, "06:11"))
                .as("after a crash before the progress was stored")
                .containsExactly("1 open", "2 open");

        loadAt(2, "09:00", csv(1, 1));
        loadAt(2, "09:30", csv(2, 2));
        assertThat(judgeAt(2, "10:00")).containsExactly("1 over", "2 over");
        assertThat(judgeAt(3, "06:00")).containsExactly("1 over", "2 over", "3 open");
        assertThat(alerts.ongoing().getFirst().detail()).contains("at 09:30", "was taken as late");

        // A sender who sends in the afternoon for the next morning is in time again.
        loadAt(3, "16:00", csv(3, 3));
        assertThat(judgeAt(4, "06:00")).containsExactly("1 over", "2 over", "3 over");

        // After a day without a file, one shortly before the next deadline is that deadline's.
        loadAt(6, "05:00", csv(4, 4));
        assertThat(judgeAt(6, "07:00")).endsWith("3 over", "5 over");

        // A late file and one in time serve two deadlines.
        loadAt(7, "06:30", csv(5, 5));
        loadAt(7, "07:00", csv(6, 6));
        assertThat(judgeAt(8, "07:00")).endsWith("5 over", "7 over");

        assertThat(judgeAt(9, "07:00")).endsWith("9 open");
        arrivals.update(List.of(), at(9, "08:00"));
        assertThat(alerts.ongoing()).isEmpty();
        assertThat(own.getCollection("expectedArrivals").countDocuments()).isZero();
    }

    @Test
    void aFileThatIsStillLoadingGetsTenMinutes() {
        try (var sink = new HttpSink()) {
            project.deliverTo(
                            "{\"sink\": {\"type\": \"http\", \"url\": \"%s\", \"timeoutSeconds\": 3600}}"
                                    .formatted(sink.url()),
                            "{\"connector\": \"sink\"}")
                    .define(FileProject.TYPED);
            judgeAt(0, "12:00");
            var answer = new CompletableFuture<HttpSink.Answer>();
            sink.answer(_ -> answer.join());
            String key = project.key("slow", "csv");
            project.put(key, csv(1, 1));
            moveTo(1, "05:59", project.when(key, run -> run.status() == Status.RUNNING));

            assertThat(judgeAt(1, "06:09")).isEmpty();
            assertThat(judgeAt(1, "06:11")).containsExactly("1 open");
            assertThat(alerts.ongoing().getFirst().detail()).contains("still loading");
            answer.complete(HttpSink.Answer.of(200));
            project.settled(key);
            assertThat(judgeAt(1, "06:30")).containsExactly("1 over");
            assertThat(judgeAt(2, "06:00")).containsExactly("1 over", "2 open");
        }
    }

    private Instant at(int day, String time) {
        return dayZero.plus(Duration.ofDays(day))
                .plusSeconds(LocalTime.parse(time).toSecondOfDay());
    }

    private Receipt loadAt(int day, String time, String csv) {
        return moveTo(day, time, project.load(csv));
    }

    private Receipt moveTo(int day, String time, Receipt run) {
        Instant at = at(day, time);
        mongo.database()
                .getCollection("runs")
                .updateOne(eq(run.runId()), combine(set("createdAt", at), set("execution.queuedAt", at)));
        return run;
    }

    /** Gives the day of each alert's deadline, and whether the alert is over. */
    private List<String> judgeAt(int day, String time) {
        ObjectNode definition = Json.read("""
                {"pipelineCode": "p", "alerts": {"expect": {"schedule": "0 6 * * *"}}, "startNodeId": "store",
                 "nodes": {"store": {"type": "end", "target_id": "out"}},
                 "targets": {"out": {"connector": "local-mongodb", "collection": "rows"}}}""", ObjectNode.class);
        var pipeline = new LivePipeline(
                new PipelineIds("o", "p", pipelineId),
                project.pipeline(),
                1,
                Pipeline.parse(definition, Map.of()),
                "default");
        arrivals.update(List.of(pipeline), at(day, time));
        return alerts.messages()
                .find()
                .sort(Sorts.ascending("key"))
                .map(alert ->
                        Duration.between(dayZero, Instant.parse(alert.key().replaceFirst(".*/", "")))
                                        .toDays()
                                + (alert.endedAt() == null ? " open" : " over"))
                .into(new ArrayList<>());
    }
}
