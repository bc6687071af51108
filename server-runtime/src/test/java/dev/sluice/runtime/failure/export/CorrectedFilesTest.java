package dev.sluice.runtime.failure.export;

import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** The ways to correct a failed row: an exported CSV that is loaded again, corrected text, and a repair. */
class CorrectedFilesTest {
    private static final List<String> AWKWARD = List.of(
            "=1+1",
            "+1",
            "-2+3",
            "@SUM(A1)",
            "\t=1",
            "  =1",
            "'",
            "'=1",
            "007",
            "-5",
            "1e3",
            "true",
            "null",
            "",
            " ",
            " padded ",
            "a,b;c|d\te",
            "say \"hi\"",
            "back\\",
            "\\\"",
            "two\nlines",
            "cr\r\nlf",
            "lone\rcr",
            "nul\0",
            "\uFFFD",
            "東京 😀",
            "{\"a\": 1}",
            "_error",
            "_failure_id",
            "a.b",
            "$x",
            "Close",
            "close");

    private final TestRuntime runtime = SharedRuntime.get();

    @Test
    void anUntouchedExportComesBackExactlyAndHoldsNoFormula() {
        var random = new Random(7);
        try (var prices = new FailingProject(runtime)) {
            runtime.apply(prices.project, """
                    connectors: {desk: {type: http, url: "%s"}}
                    pipelines:
                      - pipelineCode: prices
                        file: {format: json}
                        startNodeId: notify
                        nodes: {notify: {type: end, target_id: desk}}
                        targets: {desk: {connector: desk}}
                    """.formatted(prices.sink.url()));
            List<JsonNode> records = Stream.generate(() -> FailingProject.json(Json.text(record(random, 2))))
                    .limit(60)
                    .toList();
            prices.sink.answer(422);
            List<String> messageIds =
                    prices.fail(records.stream().map(Json::text).toList());
            prices.sink.answer(200);

            String csv = prices.cli("export", "--format", "csv").out();
            Receipt receipt = new FileProject(runtime, prices.pipeline).load(csv);

            assertThat(CsvReader.builder().ofCsvRecord(csv.substring(1)).stream()
                            .map(CsvRecord::getFields)
                            .flatMap(List::stream))
                    .noneMatch(cell -> cell.matches("(?s)\\s*[=+@].*|\\s*-.*[^0-9.].*"));
            assertThat(summary(receipt)).isEqualTo("succeeded 60=60+0+0");
            for (JsonNode envelope : prices.sink.received()) {
                assertThat(envelope.path("data").toString())
                        .isEqualTo(records.get(messageIds.indexOf(
                                        envelope.path("messageId").asText()))
                                .toString());
            }
            assertThat(prices.deliveries()).hasSize(60).doesNotHaveDuplicates();
            assertThat(prices.counts().resolved()).isEqualTo(60);
        }
    }

    @Test
    void aCorrectedExportResolvesThoseVeryFailuresWithTheFormatsOfTheirFile() {
        FileProject project = FileProject.typed();
        Receipt first =
                project.load("n;close;code\n1;1,25;001\n2;n/a;002\n3;tbd;003\n4;4,25;004;extra;cells\n5;5,75;005\n");
        assertThat(summary(first)).isEqualTo("partial 5=2+0+3");
        String csv = export(project);

        Receipt second =
                project.load(csv.replace("\"n/a\",\"002\"", "\"2,25\",2").replace(";extra;cells", ""));

        assertThat(summary(second)).isEqualTo("partial 3=2+0+1");
        assertThat(project.numbers()).containsExactly(1, 2, 4, 5);
        Document corrected = project.rows().find(new Document("n", 2)).first();
        assertThat(corrected.get("close")).hasToString("2.25");
        assertThat(corrected).containsEntry("code", "002").containsOnlyKeys("_id", "n", "close", "code", "_meta");
        assertThat(corrected.get("_meta", Document.class))
                .containsEntry("runId", first.runId())
                .containsEntry("file", first.file());
        Selection open = Selection.of(project.pipeline().toString()).withStatuses(FailureStatus.OPEN);
        for (Selection selection : List.of(
                open, open.withRunId(first.runId()), open.withRunId(second.runId()), open.withFile(first.file()))) {
            assertThat(page(selection))
                    .singleElement()
                    .extracting(Failure::line, Failure::attempts)
                    .containsExactly(4L, 2);
        }

        assertThat(summary(project.load(csv.replace(",\"tbd\",", ",3,")))).isEqualTo("succeeded 3=3+0+0");
        assertThat(project.numbers()).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void anExportDroppedOnAnotherPipelineTouchesNothing() {
        FileProject project = FileProject.typed();
        FileProject other = FileProject.typed();
        project.load("n,close\n1,n/a\n");

        Receipt receipt = other.load(export(project).replace(",\"n/a\",", ",1,") + ",2,2.5,\n");

        assertThat(summary(receipt)).isEqualTo("partial 2=1+0+1");
        assertThat(other.numbers()).containsExactly(2);
        assertThat(other.failures("open").getFirst().at("/error/message").asText())
                .contains("is not a failure of this pipeline");
        assertThat(project.failures("open")).hasSize(1);
    }

    @Test
    void anUnreadableRowIsReplayedByCorrectingItsTextAndStaysFixedWhenItsFileRunsAgain() {
        FileProject project = FileProject.typed();
        Receipt run = project.load("n;close\n1;1,25\n2;2;25;x\n3;3,25\n");
        JsonNode failure = project.failures("open").getFirst();
        String[] replay = {
            "failures",
            "replay",
            "--pipeline",
            project.pipeline().toString(),
            "--id",
            failure.path("id").asText(),
            "--wait"
        };

        assertThat(runtime.cli(replay).exitCode()).isEqualTo(3);
        assertThat(project.failures("open").getFirst().at("/error/description"))
                .isEqualTo(failure.at("/error/description"));
        assertThat(runtime.cli(Stream.concat(Stream.of(replay), Stream.of("--text", "2;2,25"))
                                .toArray(String[]::new))
                        .exitCode())
                .isZero();
        runtime.api().call(RunApi.AGAIN, new RunApi.Restart(run.runId(), null));

        assertThat(summary(project.when(
                        run.file(),
                        receipt -> receipt.failed() == 0 && !receipt.status().isActive())))
                .isEqualTo("succeeded 3=3+0+0");
        assertThat(project.numbers()).containsExactly(1, 2, 3);
        assertThat(project.rows().find(new Document("n", 2)).first().get("close"))
                .hasToString("2.25");
        assertThat(project.failures("open")).isEmpty();
    }

    private String export(FileProject project) {
        return runtime.cli(
                        "failures", "export", "--pipeline", project.pipeline().toString(), "--format", "csv")
                .out();
    }

    private List<Failure> page(Selection selection) {
        return runtime.api()
                .call(FailureApi.PAGE, new FailureApi.PageRequest(selection, null, null))
                .failures();
    }

    private static ObjectNode record(Random random, int depth) {
        ObjectNode record = Json.object();
        for (int i = random.nextInt(6); i > 0; i--) {
            String name = AWKWARD.get(random.nextInt(AWKWARD.size()));
            switch (random.nextInt(depth == 0 ? 6 : 8)) {
                case 0 -> record.putNull(name);
                case 1 -> record.put(name, new BigDecimal(new BigInteger(90, random).negate(), random.nextInt(4)));
                case 2 -> record.put(name, random.nextBoolean());
                case 6 -> record.set(name, record(random, depth - 1));
                case 7 -> record.putArray(name).add(1).add(record(random, depth - 1));
                default -> record.put(name, AWKWARD.get(random.nextInt(AWKWARD.size())));
            }
        }
        return record;
    }
}
