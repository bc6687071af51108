package dev.sluice.runtime.target;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultsTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();

    @Test
    void aFileIsFoundInEachBuiltInTargetOnceHoweverOftenItIsRun(@TempDir Path folder) throws Exception {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: prices
                    schema: {fields: [{name: n, type: int}, {name: close, type: decimal}, {name: day, type: date}]}
                    startNodeId: fan
                    nodes:
                      fan: {type: condition-branching, filters: {all: {next: [mongo, keyed, jsonl, csv, parquet]}}}
                      mongo: {type: end, target_id: mongo}
                      keyed: {type: end, target_id: keyed}
                      jsonl: {type: end, target_id: jsonl}
                      csv: {type: end, target_id: csv}
                      parquet: {type: end, target_id: parquet}
                    targets:
                      mongo: {connector: local-mongodb, collection: all}
                      keyed: {connector: local-mongodb, collection: keyed, keyFields: [n]}
                      jsonl: {connector: local-objects, prefix: j}
                      csv: {connector: local-objects, prefix: c, format: csv}
                      parquet: {connector: local-objects, prefix: p, format: parquet, partitionBy: date}
                """);
        Path file = Files.writeString(
                folder.resolve("march.csv"), "n,close,day\n1,1.5,2026-03-14\n2,12345678901234567.25,2026-03-15\n");
        PipelineRef pipeline = project.pipeline("prices");

        JsonNode receipt = runtime.cli("ingest", file.toString(), "--pipeline", pipeline.toString(), "--wait", "--json")
                .json();
        var again = runtime.cli("runs", "again", receipt.path("runId").asText(), "--wait");
        assertThat(again.exitCode()).as("%s", again).isZero();

        assertThat(runtime.api()
                        .call(ResultApi.LATEST, new ResultApi.Latest(pipeline, null))
                        .targets())
                .hasSize(5)
                .allSatisfy(target -> {
                    assertThat(target.total()).as(target.target()).isEqualTo(2);
                    assertThat(target.records())
                            .extracting(record -> record.path("n").asText() + " "
                                    + record.path("close").asText() + " "
                                    + record.path("day").asText())
                            .containsExactly("2 12345678901234567.25 2026-03-15", "1 1.5 2026-03-14");
                });
    }
}
