package dev.sluice.runtime.source.files.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ReceiptCountsTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FileProject project = new FileProject(runtime);
    private final String pipeline = project.pipeline().toString();

    @Test
    void aReceiptFollowsItsFailuresThroughAReplayACorrectedExportAndTheArchive() {
        try (var sink = new HttpSink()) {
            runtime.apply(project.pipeline().project(), """
                    {"connectors": {"sink": {"type": "http", "url": "%s"}},
                     "pipelines": [{"pipelineCode": "%s", %s, "startNodeId": "both",
                       "nodes": {"both": {"type": "transformation", "transformation_fn": "add_key",
                                          "transformation_params": {"key": "seen", "value": true}, "next": ["store", "post"]},
                                 "store": {"type": "end", "target_id": "db"}, "post": {"type": "end", "target_id": "hook"}},
                       "targets": {"db": {"connector": "local-mongodb", "collection": "rows"}, "hook": {"connector": "sink"}}}]}
                    """.formatted(sink.url(), project.code(), FileProject.TYPED));
            sink.answer(request -> HttpSink.Answer.of(request.body().toString().contains("7.5") ? 422 : 200));

            Receipt run = project.load(FileProject.csv(1, 10, n -> n <= 2));
            assertThat(state(run)).isEqualTo("3 failed, 3 still open; db 8, hook 7");
            assertThat(runtime.cli("runs", "show", run.runId()).out())
                    .contains(
                            "7 delivered, 0 filtered, 3 failed, 3 still open",
                            "Target db: 8 inserted",
                            "See the failures");

            sink.answer(200);
            assertThat(runtime.cli("failures", "replay", "--all", "--pipeline", pipeline, "--wait")
                            .out())
                    .contains("1 delivered");
            assertThat(state(run)).isEqualTo("3 failed, 2 still open; db 8, hook 8");

            String export = runtime.cli("failures", "export", "--pipeline", pipeline, "--format", "csv")
                    .out();

            String firstRow = export.lines().toList().get(1);
            Receipt corrections = project.load(export.replace(firstRow, firstRow.replace("n/a", "1.5")));
            assertThat(state(corrections)).isEqualTo("1 failed, 1 still open; db 1, hook 1");
            assertThat(state(run)).isEqualTo("3 failed, 1 still open; db 9, hook 9");
            assertThat(project.rows().countDocuments()).isEqualTo(9);
            assertThat(sink.received()).hasSize(9);

            runtime.cli("failures", "archive", "--pipeline", pipeline, "--run", run.runId());
            assertThat(state(run)).isEqualTo("3 failed, none still open; db 9, hook 9");
            assertThat(runtime.cli("runs", "show", run.runId()).out())
                    .contains("Nothing is left to do")
                    .doesNotContain("See the failures");
        }
    }

    private String state(Receipt run) {
        Receipt now = runtime.api().call(RunApi.GET, new RunApi.OfRun(run.runId()));
        return now.describeFailures() + "; "
                + now.targets().entrySet().stream()
                        .map(target -> target.getKey() + " "
                                + target.getValue().describe().replace(" inserted", ""))
                        .collect(Collectors.joining(", "));
    }
}
