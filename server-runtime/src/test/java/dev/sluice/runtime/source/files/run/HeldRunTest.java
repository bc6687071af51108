package dev.sluice.runtime.source.files.run;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import io.minio.RemoveObjectArgs;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class HeldRunTest {
    private final FileProject project = FileProject.typed();
    private final AdminApi api = project.runtime().api();

    @Test
    void aWrongFileIsHeldAndStartsOverWithTheCorrectedPipeline() {
        Receipt held = project.load(csv(1, 5000, _ -> true));
        assertThat(summary(held)).isEqualTo("held 1000=0+0+1000");
        assertThat(held.hold()).isEqualTo(Hold.FAILURES);
        assertThat(project.failures("open")).hasSize(1000);

        project.define(FileProject.LENIENT);
        Receipt resumed = resume(held);

        assertThat(summary(resumed)).isEqualTo("succeeded 5000=5000+0+0");
        assertThat(resumed.pipelineVersion()).isEqualTo(held.pipelineVersion() + 1);
        assertThat(resumed.reason()).isNull();
        assertThat(project.failures("open")).isEmpty();
        assertThat(project.rows().countDocuments()).isEqualTo(5000);
    }

    @Test
    void filesForAnInactivePipelineRunWhenItIsActivatedUnlessCancelledOrDeleted() throws Exception {
        setState(false, null);
        Receipt held = project.load(csv(1, 2));
        Receipt unwanted = project.load(csv(3, 3));
        String deleted = project.key("deleted", "csv");
        String version = project.put(deleted, csv(4, 4));
        project.settled(deleted);
        project.runtime()
                .minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(project.bucket())
                        .object(deleted)
                        .versionId(version)
                        .build());
        assertThat(summary(held)).isEqualTo("held 0=0+0+0");
        assertThatThrownBy(() -> resume(held)).hasMessageContaining("is inactive");
        assertThat(api.call(RunApi.CANCEL, new RunApi.OfRun(unwanted.runId())).status())
                .isEqualTo(Status.CANCELLED);

        setState(true, null);

        assertThat(summary(ended(held))).isEqualTo("succeeded 2=2+0+0");
        assertThat(project.when(deleted, run -> run.status() == Status.REJECTED).reason())
                .contains("deleted");
        assertThat(project.numbers()).containsExactly(1, 2);
    }

    @Test
    void anOutageHoldsTheRunWithNoFailuresAndItResumesWhereItStopped() {
        try (var sink = new HttpSink()) {
            sink.answer(
                    request -> HttpSink.Answer.of(request.body().at("/0/data/n").asInt() > 1000 ? 503 : 200));
            project.deliverTo(sink).define(FileProject.TYPED);

            Receipt held = project.load(csv(1, 2500, n -> n == 5 || n == 1500));
            assertThat(summary(held)).isEqualTo("held 1000=999+0+1");
            assertThat(held.hold()).isEqualTo(Hold.OUTAGE);
            assertThat(held.reason()).contains("503");
            assertThat(project.failures("open")).hasSize(1);

            sink.answer(200);
            assertThat(summary(resume(held))).isEqualTo("partial 2500=2498+0+2");
            assertThat(sink.received())
                    .map(envelope -> envelope.at("/data/n").asInt())
                    .doesNotHaveDuplicates()
                    .hasSize(2498);
            assertThat(project.failures("open")).hasSize(2);
        }
    }

    @Test
    void aTargetThatTookRowsWhileAnotherWasDownDoesNotGetThemAgain() {
        try (var well = new HttpSink();
                var down = new HttpSink()) {
            down.answer(request ->
                    HttpSink.Answer.of(request.body().at("/0/data/n").asText().matches("1|501") ? 200 : 503));
            project.runtime()
                    .apply(project.pipeline().project(), """
                    connectors: {well: {type: http, url: "%s"}, down: {type: http, url: "%s"}}
                    pipelines:
                      - pipelineCode: %s
                        startNodeId: both
                        nodes:
                          both: {type: condition-branching, filters: {all: {next: [well, down]}}}
                          well: {type: end, target_id: well}
                          down: {type: end, target_id: down}
                        targets: {well: {connector: well}, down: {connector: down}}
                    """.formatted(well.url(), down.url(), project.code()));
            Receipt held = project.load(csv(1, 3500, _ -> false));
            assertThat(held.hold()).isEqualTo(Hold.OUTAGE);
            assertThat(well.received()).hasSizeGreaterThan(2000);

            down.answer(200);

            assertThat(summary(resume(held))).isEqualTo("succeeded 3500=3500+0+0");
            assertThat(List.of(well, down))
                    .allSatisfy(sink -> assertThat(sink.received())
                            .map(envelope -> envelope.path("id").asText())
                            .doesNotHaveDuplicates()
                            .hasSize(3500));
        }
    }

    @Test
    void aPauseHoldsARunAtWorkAndACancelEndsIt() {
        try (var sink = new HttpSink()) {
            var gate = new Semaphore(0);
            sink.answer(_ -> {
                gate.acquireUninterruptibly();
                return HttpSink.Answer.of(200);
            });
            project.deliverTo(sink).define(FileProject.TYPED);
            String key = project.key("slow", "csv");
            project.put(key, csv(1, 3000));
            await().atMost(FileProject.TIMEOUT).until(gate::hasQueuedThreads);

            setState(null, true);
            Receipt held = project.settled(key);
            assertThat(held.hold()).isEqualTo(Hold.PIPELINE);
            assertThat(held.reason()).contains("paused");

            setState(null, false);
            project.when(key, run -> run.status() == Status.RUNNING);
            Cli cancel = project.runtime().cli("runs", "cancel", held.runId(), "--json");
            assertThat(cancel.exitCode()).isZero();
            assertThat(cancel.json().path("status").asText()).isEqualTo("cancelled");

            gate.release(10_000);
            assertThat(summary(again(held))).isEqualTo("succeeded 3000=3000+0+0");
            assertThat(sink.received().stream()
                            .map(envelope -> envelope.path("id").asText())
                            .distinct())
                    .hasSize(3000);
        }
    }

    @Test
    void anAmbiguousColumnHoldsTheRunUntilAnOptionSettlesIt() {
        project.define("\"schema\": {\"fields\": [{\"name\": \"day\", \"type\": \"date\"}]}");
        Receipt held = project.load("day\n03/04/2026\n");
        assertThat(held.hold()).isEqualTo(Hold.AMBIGUITY);
        assertThat(held.reason()).contains("day", "dateOrder");

        Cli resumed = project.runtime().cli("runs", "resume", held.runId(), "--date-order", "dmy", "--wait");

        assertThat(resumed.exitCode()).as("%s", resumed).isZero();
        assertThat(project.rows().find().first().toJson()).contains("2026-04-03");
    }

    @Test
    void runningAgainDoublesNothingAndResolvesWhatNowPasses() {
        Receipt first = project.load(csv(1, 4, n -> n == 2));
        assertThatThrownBy(() -> resume(first)).hasMessageContaining("Only a held run");
        assertThat(summary(again(first))).isEqualTo("partial 4=3+0+1");
        assertThat(project.failures("open")).hasSize(1);

        project.define(FileProject.LENIENT);

        assertThat(summary(again(first))).isEqualTo("succeeded 4=4+0+0");
        assertThat(project.numbers()).containsExactly(1, 2, 3, 4);
        assertThat(project.failures("open")).isEmpty();
        assertThat(project.failures("resolved")).isNotEmpty();
    }

    @Test
    void aCorrectedExportResolvesTheVeryFailuresThatItCameFrom() {
        project.load(csv(1, 4, n -> n % 2 == 0));
        String export = project.runtime()
                .cli("failures", "export", "--pipeline", project.pipeline().toString(), "--format", "csv")
                .out();

        Receipt corrected = project.load(export.replace("n/a", "7.5"));

        assertThat(summary(corrected)).isEqualTo("succeeded 2=2+0+0");
        assertThat(project.failures("open")).isEmpty();
        assertThat(project.numbers()).containsExactly(1, 2, 3, 4);
    }

    private void setState(Boolean active, Boolean paused) {
        api.call(CatalogApi.SET_STATE, new CatalogApi.NewState(project.pipeline(), active, paused));
    }

    private Receipt resume(Receipt run) {
        return ended(api.call(RunApi.RESUME, new RunApi.Restart(run.runId(), null)));
    }

    private Receipt again(Receipt run) {
        return ended(api.call(RunApi.AGAIN, new RunApi.Restart(run.runId(), null)));
    }

    private Receipt ended(Receipt run) {
        return project.when(run.file(), now -> now.status().hasEnded());
    }
}
