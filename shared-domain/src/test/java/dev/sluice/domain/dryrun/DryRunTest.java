package dev.sluice.domain.dryrun;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunTest {
    private static final String PIPELINE = """
            pipelineCode: prices
            schema: {fields: [{name: close, type: decimal}]}
            startNodeId: start
            nodes:
              start:
                type: condition-branching
                filters:
                  traded: {filter: {check: {key: close, operator: gt, value: 0}}, next: [plain, tagged]}
                  negative: {filter: {check: {key: close, operator: lt, value: 0}}, next: [refuse]}
              refuse: {type: transformation, transformation_fn: fail, transformation_params: {message: Negative}}
              plain: {type: end, target_id: a}
              tagged: {type: end, target_id: b}
            targets:
              a: {connector: local-mongodb, collection: a}
              b: {connector: local-mongodb, collection: b, includeMetadata: true}
            """;

    @TempDir
    Path folder;

    @Test
    void onlyATargetThatAsksForMetadataGetsIt() throws Exception {
        DryRun run = read("a.csv", "symbol,close\nACME,1.50\n").getFirst().dryRun(pipeline());

        assertThat(run.deliveries()).extracting(DryRun.Delivery::nodeId).containsExactly("plain", "tagged");
        assertThat(run.deliveries().getFirst().data().toString()).isEqualTo("{\"symbol\":\"ACME\",\"close\":1.50}");
        JsonNode meta = run.deliveries().getLast().data().path("_meta");
        assertThat(Stream.of("messageId", "file", "line")
                        .map(name -> meta.path(name).asText()))
                .containsExactly("preview-0-2", "a.csv", "2");
    }

    @Test
    void aRecordCanFailAtEveryStageAndIsTypedOnceItReachesTheGraph() throws Exception {
        Pipeline pipeline = pipeline();
        List<DryRun> runs = read("a.csv", "symbol,close\nA,1\nB,0\nC,-1\nD,n/a\nE,1,2,3\n").stream()
                .map(record -> record.dryRun(pipeline))
                .toList();

        assertThat(runs)
                .extracting(run -> run.firstFailure()
                        .map(failed -> failed.stage().code())
                        .orElse(run.verdict().code()))
                .containsExactly("delivered", "filtered", "transform", "schema", "read");
        assertThat(runs)
                .extracting(run -> run.typedRecord()
                        .map(typed -> typed.get("close").toString())
                        .orElse("none"))
                .containsExactly("1", "0", "-1", "none", "none");
    }

    @Test
    void recordsOnOneLineHaveKeysOfTheirOwn() throws Exception {
        assertThat(read("a.json", "[{\"close\": 1}, {\"close\": 2},\n{\"close\": 3}]"))
                .extracting(SampleRecord::key)
                .containsExactly("0-1-1", "0-1-2", "0-2-1");
    }

    private static Pipeline pipeline() throws Exception {
        return Pipeline.parse(Json.parseDocument(PIPELINE), Map.of());
    }

    private List<SampleRecord> read(String name, String text) throws Exception {
        LocalFile file = LocalFile.of(Files.writeString(folder.resolve(name), text));
        List<SampleRecord> records = new ArrayList<>();
        try (var entries = new FileEntryReader(file, pipeline().readPlan())) {
            var reader = new SampleReader(name, (FileEntry.Opened) entries.next(), Instant.EPOCH);
            for (SampleRecord record = reader.next(); record != null; record = reader.next()) {
                records.add(record);
            }
        }
        return records;
    }
}
