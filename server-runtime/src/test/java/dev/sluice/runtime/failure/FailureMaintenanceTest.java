package dev.sluice.runtime.failure;

import static dev.sluice.runtime.testkit.FailingProject.ZERO_FOR_NA;
import static dev.sluice.runtime.testkit.FailingProject.records;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.RemoveObjectArgs;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FailureMaintenanceTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final FailingProject prices = new FailingProject(runtime);

    @AfterEach
    void close() {
        prices.close();
    }

    @Test
    void archivedFailuresKeepTheirNoteAndAreNotReplayedUntilRestored() {
        prices.fail(records(3, "\"n/a\""));

        assertThat(prices.cli("archive", "--search", "$.symbol = S1", "--note", "A test row")
                        .out())
                .contains("Archived 1 failure.");
        assertThat(prices.list(prices.all.withStatuses(FailureStatus.ARCHIVED)))
                .extracting(Failure::note)
                .containsExactly("A test row");
        assertThat(prices.atRest(prices.start(prices.all, ZERO_FOR_NA, null)).selected())
                .isEqualTo(2);
        assertThat(prices.counts()).isEqualTo(new Counts(0, 0, 2, 1));

        assertThat(prices.cli("restore", "--all", "--json")
                        .json()
                        .path("restored")
                        .asInt())
                .isEqualTo(1);
        assertThat(prices.counts()).isEqualTo(new Counts(1, 0, 2, 0));
        assertThat(prices.causes(prices.open).getFirst().cameBackAt()).isNull();
    }

    @Test
    void aResolvedCauseThatReturnsIsMarked() {
        prices.fail(records(1, "\"n/a\""));
        prices.fail(records(1, "\"n/a\""));
        assertThat(prices.causes(prices.open).getFirst().cameBackAt()).isNull();
        prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null));

        prices.fail(records(1, "\"n/a\""));

        assertThat(prices.causes(prices.open).getFirst().cameBackAt())
                .isEqualTo(prices.list(prices.open).getFirst().timestamp());
        assertThat(prices.cli("causes").out()).contains("close is not a decimal (came back)");
    }

    @Test
    void reindexingKeepsStatusesReadsDataNadhiLogsAndNamesWhatItCannotRead() throws Exception {
        prices.fail(records(4, "\"n/a\""));
        prices.atRest(prices.start(prices.open.withSearch("$.symbol = S0"), ZERO_FOR_NA, null));
        prices.atRest(prices.start(prices.open.withSearch("$.symbol = S1"), null, null));
        prices.cli("archive", "--search", "$.symbol = S2");
        String lost =
                prices.list(prices.open.withSearch("$.symbol = S3")).getFirst().objectKey();
        List<Failure> kept = prices.list(prices.all).stream()
                .filter(failure -> !failure.objectKey().equals(lost))
                .toList();
        runtime.minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(prices.bucket())
                        .object(lost)
                        .build());
        String foreignFolder = "org_" + UUID.randomUUID() + "/Project 1/p1";
        prices.putLog(
                foreignFolder + "/m1/TransformationWorkflow-transform-20251023120000123456.json",
                foreign(foreignFolder, "m1", "Row 17 has no key 'a'"));
        prices.putLog(
                foreignFolder + "/m1/TransformationWorkflow-transform-20251023120000123457.json",
                foreign(foreignFolder, "m1", "Row 18 has no key 'b'"));
        prices.putLog(foreignFolder + "/enqueue.json", foreign(foreignFolder, "m2", "Temporal is down"));
        prices.putLog(foreignFolder + "/m3/cut-20251023120000123456.json", "{\"error\": {\"mess");
        prices.putLog(foreignFolder + "/notes.json", "[1]");

        Cli reindex = runtime.cli("failures", "reindex");

        assertThat(reindex.exitCode()).isZero();
        assertThat(reindex.err())
                .contains(
                        foreignFolder + "/m3/cut-20251023120000123456.json. It is not JSON",
                        foreignFolder + "/notes.json. It is not a failure log");
        assertThat(prices.list(prices.all)).isEqualTo(kept);
        assertThat(prices.counts()).isEqualTo(new Counts(1, 0, 1, 1));
        assertThat(runtime.cli("failures", "counts").out()).containsPattern(foreignFolder + " +3 ");
        assertThat(prices.causes(Selection.of(foreignFolder)))
                .extracting(Cause::title, Cause::step, Cause::count)
                .containsExactly(
                        tuple("Row … has no key …", "TransformationWorkflow-transform", 2L),
                        tuple("Temporal is down", "enqueue", 1L));
        JsonNode enqueue = runtime.cli("failures", "list", "--pipeline", foreignFolder, "--search", "m2", "--json")
                .json();
        assertThat(enqueue.path("currentInput")).isEqualTo(enqueue.path("originalInput"));
        assertThat(prices.detail(enqueue.path("id").asText()).log().timestamp())
                .isEqualTo("2025-10-23T12:00:00.123456Z");
        assertThat(runtime.cli("failures", "replay", "--pipeline", foreignFolder, "--all")
                        .err())
                .contains("only from its failure logs");

        runtime.cli("failures", "reindex");
        assertThat(prices.list(Selection.of(foreignFolder))).hasSize(3);
    }

    @Test
    void aDataNadhiLogOfAKnownPipelineIsReplayedWithItsMessageId() throws Exception {
        prices.putLog(prices.folder() + "/enqueue.json", foreign(prices.folder(), "m9", "Temporal is down"));
        runtime.cli("failures", "reindex");

        assertThat(prices.cli("replay", "--all", "--wait").exitCode()).isZero();

        assertThat(prices.deliveries()).containsExactly("m9.desk.1");
        assertThat(prices.counts()).isEqualTo(new Counts(0, 0, 1, 0));
    }

    @Test
    void aLostLogCostsOnlyItsOwnRecord() throws Exception {
        prices.fail(records(2, "\"n/a\""));
        Failure lost = prices.list(prices.open).getFirst();
        runtime.minio()
                .removeObject(RemoveObjectArgs.builder()
                        .bucket(prices.bucket())
                        .object(lost.objectKey())
                        .build());

        ReplayApi.Job job = prices.atRest(prices.start(prices.open, ZERO_FOR_NA, null));

        assertThat(List.of(job.delivered(), job.failed())).containsExactly(1L, 1L);
        assertThat(prices.cli("list", "--json").json().at("/error/description").asText())
                .contains("is not in the bucket");
        assertThatThrownBy(() -> prices.detail(lost.id())).hasMessageContaining("sluice failures reindex");
    }

    private static String foreign(String folder, String messageId, String message) {
        String[] ids = folder.split("/", -1);
        return """
                {"timestamp": "2025-10-23T12:00:00.123456", "organisationId": "%s", "projectId": "%s", "pipelineId": "%s",
                 "messageId": "%s", "originalInput": {"symbol": "OLD", "close": 1}, "currentInput": null,
                 "error": {"message": "%s", "type": "KeyError", "stack": null, "description": "It failed"},
                 "context": {"nodeId": 7}}""".formatted(ids[0], ids[1], ids[2], messageId, message);
    }
}
