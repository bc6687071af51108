package dev.sluice.desktop.feature.failures;

import static org.assertj.core.api.Assertions.assertThat;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.FailureApi.Failure;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.JobsRequest;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.PutObjectArgs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The parts of the Failures screen that {@link AnalystWalkTest} does not use. */
class FailuresScreenTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private StockPriceProject stocks;
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        stocks = new StockPriceProject(runtime, folder);
        console = stocks.openConsole();
    }

    @AfterEach
    void close() {
        try (var _ = stocks) {
            console.close();
        }
    }

    @Test
    void pagesAsTheTableIsScrolledAndKeepsItsPlaceWhenMoreArrive() throws IOException {
        console.sees("No open failures");
        console.snapshot("failures-none");
        stocks.load("march.csv", rows(1, 250, "n/a"));
        console.sees("250 failures");
        TableView<?> table = console.find(TableView.class, "Failed records");
        console.eventually(() -> assertThat(Fx.get(() -> {
                    table.scrollTo(table.getItems().size() - 1);
                    return table.getItems().size();
                }))
                .isEqualTo(250));
        Fx.run(() -> {
            table.scrollTo(120);
            table.getSelectionModel().clearAndSelect(121);
        });
        Failure chosen = (Failure) Fx.get(() -> table.getSelectionModel().getSelectedItem());
        console.sees(".csv line " + chosen.line() + " ·");

        stocks.load("april.csv", rows(251, 290, "-1"));
        console.sees("290 failures");
        console.eventually(
                () -> assertThat(Fx.get(() -> table.getItems().size())).isEqualTo(290));
        assertThat(Fx.get(() -> List.<Object>copyOf(table.getSelectionModel().getSelectedItems())))
                .containsExactly(chosen);
        console.eventually(
                () -> assertThat(console.row(FailureLabels.source(chosen))).isNotEmpty());
    }

    @Test
    void anAdminRevealsASensitiveValueAndHidesItAgain() throws IOException {
        stocks.define(true);
        stocks.load("march.csv", rows(1, 3, "secret"));
        console.sees("3 failures", "Sensitive values are hidden", HiddenValues.MARK);
        console.seesNo("secret");
        console.snapshot("failures-hidden");

        console.click("Reveal");
        console.sees("secret", "The audit log has noted it");
        console.snapshot("failures-revealed");

        console.click("Hide");
        console.sees("Sensitive values are hidden");
        console.seesNo("secret");
    }

    @Test
    void narrowsToARunAFileOrAPathAndSaysWhyThereIsNothingToShow() throws IOException {
        JsonNode march = stocks.load("march.csv", rows(1, 7, "n/a"));
        stocks.load("april.csv", rows(8, 10, "-1"));
        console.go(Place.failuresOfRun(stocks.prices, march.path("runId").asText()));
        console.sees("7 failures\n", "Run: ", "×7");
        console.seesNo("below the minimum");
        console.click("Details");
        console.sees("failure-logs/", "Only this file");
        console.snapshot("failures-details");
        console.click("Stack");
        console.snapshot("failures-stack");
        console.click("Record");
        console.click("Remove the run filter");
        console.sees("10 failures\n");

        console.click("Filter by step, file or run");
        console.choose("File", FailureLabels.fileName(march.path("file").asText()));
        console.snapshot("failures-filters");
        console.click("Apply");
        console.sees("7 failures\n", "File: ");
        console.type("Search failures", "$.ticker = NVDA");
        console.sees("1 failure\n", "T00002");
        console.type("Search failures", "$.ticker = NV");
        console.sees("No open failures match");
        console.snapshot("failures-no-match");
        TableView<?> table = console.find(TableView.class, "Failed records");
        assertThat(Fx.get(table::getHeight)).as("no empty pane is left below").isGreaterThan(500);
        console.click("Clear the filters");
        console.sees("10 failures\n", "As it arrived");
        console.snapshot("failures-cleared");

        console.go(Place.of(Section.FAILURES, stocks.project.pipeline("gone")));
        console.sees("Could not load the failures", "gone", "Try again");
        console.snapshot("failures-refused");
    }

    @Test
    void correctsTheTextOfARowThatCouldNotBeRead() throws IOException {
        stocks.load(
                "march.csv",
                Stream.of(
                        StockPriceProject.row(1, "10.5"),
                        StockPriceProject.row(2, "11,5,5"),
                        StockPriceProject.row(3, "12.5")));
        console.sees("1 failure\n", "11,5,5");
        console.snapshot("failures-unreadable");
        console.click("Correct…");
        console.sees("with the columns: ticker, date, close", "It would still fail");
        console.snapshot("failures-edit-text");
        console.type("The row as it was written", StockPriceProject.row(2, "11.55"));
        console.press(KeyCode.ESCAPE);
        console.sees("Discard your changes?");
        console.click("Cancel");
        console.sees("This record would pass.");
        console.click("Replay this record");
        console.sees("The record was delivered", "No open failures");
        assertThat(stocks.delivered())
                .extracting(record -> record.path("close").asText())
                .containsExactly("10.5", "12.5", "11.55");

        stocks.load(
                "april.csv",
                Stream.of(
                        StockPriceProject.row(4, "10.5"),
                        StockPriceProject.row(5, "11,5,5"),
                        StockPriceProject.row(6, "12.5")));
        console.sees("Came back");
    }

    @Test
    void buildsAConditionalRepairSavesItAndReplaysWithoutRunningItTwice() throws IOException {
        stocks.load("march.csv", rows(1, 16, "-1"));
        console.click("Repair: close is below the minimum of 0");
        console.sees("Drops data");
        console.find(Label.class, "16 would still fail");
        console.click("close: Drop \"-1\", and leave the field empty");
        console.sees("This repair drops information. The values are lost.");
        Label passing = console.find(Label.class, "16 would pass");
        assertThat(Fx.get(() -> List.copyOf(passing.getParent().getStyleClass())))
                .contains("tone-warning");
        Button replay = console.find(Button.class, "Save and replay");
        assertThat(Fx.get(() -> List.copyOf(replay.getStyleClass()))).doesNotContain(Styles.ACCENT);
        console.snapshot("failures-repair-drops");
        console.click("Steps");
        console.type("With", "0");
        console.seesNo("This repair drops information");
        console.click("Add a condition");
        console.type("Field to check", "");
        console.sees("Choose the field that the condition checks.", "The preview waits");
        console.type("Field to check", "ticker");
        console.type("Value to compare", "SAP");
        console.find(Label.class, "2 would pass");
        console.click("Add a check");
        console.choose("How the checks combine", "Any of these");
        console.snapshot("failures-repair-condition");
        console.click("Remove the check");
        console.click("Remove the check");
        console.find(Label.class, "16 would pass");

        console.click("Save and replay");
        console.sees("The repair is in version 2");
        console.sees("Replay finished: 16 delivered");
        assertThat(stocks.delivered())
                .hasSize(16)
                .allMatch(record -> record.path("close").asText().equals("0"));
        assertThat(runtime.api()
                        .call(ReplayApi.JOBS, new JobsRequest(stocks.prices, null, null))
                        .jobs())
                .singleElement()
                .satisfies(job -> assertThat(job.repair()).isNull());
    }

    @Test
    void showsEveryWrongFieldAndStartsARepairWithTheSafeSuggestionsAlone() throws IOException {
        stocks.load(
                "march.csv",
                Stream.of(
                        "SAP,2026-03-01,12.5,40,T1",
                        "SAP,2026-03-02,16.0 oz. Alumi-Tek,5k,T2",
                        "SAP,2026-03-03,12.0 oz.,N/A,T3",
                        "SAP,2026-03-04,12.0 ounce,N/A,T4"));
        console.sees("3 failures\n");
        TableView<?> table = console.find(TableView.class, "Failed records");
        Fx.run(() -> table.getSelectionModel().clearAndSelect(0));
        console.sees("which is not a decimal\nvolume is \"N/A\", which is not a whole number");
        console.snapshot("failures-several-problems");

        console.click("Repair: close is not a decimal");
        console.sees("Keep the number, without its unit (oz)", "Drops data");
        console.snapshot("failures-repair-suggestions");
        console.seesNo("This repair drops information");
        console.click("Steps");
        console.sees("1. Take the number");
        console.seesNo("2. Take the number");
    }

    @Test
    void sendsCorrectionsThatFollowNoRuleAndShowsGoodRecordsBeforeARepairTouchesThem() throws IOException {
        stocks.load("march.csv", Stream.concat(rows(1, 3, "ask"), rows(4, 9, "12.5")));
        console.sees("3 failures\n");
        console.click("Repair…");
        console.sees("Drops data");
        correct("close in row 2", "17.25");
        correct("close in row 3", "403.1");
        console.sees("Sluice found no rule for close.");
        console.snapshot("failures-repair-no-rule");
        console.click("Send 2 corrected rows");
        console.sees("2 corrected rows went through.", "Replay 1 record\n");
        assertThat(stocks.delivered().stream().skip(6))
                .extracting(record -> record.path("trade_id").asText() + " "
                        + record.path("close").asText())
                .containsExactly("T00001 17.25", "T00002 403.1");

        console.click("Steps");
        console.click("Add a step");
        console.click("Replace a value");
        console.type("Field", "ticker");
        console.type("Replace", "SAP");
        console.type("With", "SAP.DE");
        console.click("Save and replay");
        console.sees("This repair touches good records", "would fail 0 and change 1");
        console.eventually(() -> assertThat(console.row("SAP.DE")).containsSubsequence("Change", "SAP", "SAP.DE"));
        console.snapshot("failures-repair-good-records");
        console.click("Save it anyway");
        console.sees("The repair is in version 2");
    }

    private void correct(String cell, String value) {
        console.click(cell);
        console.write(value);
        console.press(KeyCode.ENTER);
    }

    @Test
    void archivesOnlyWhatItCountedAndRestoresIt() throws IOException {
        stocks.load("march.csv", rows(1, 5, "n/a"));
        console.sees("5 failures\n", "×5");
        console.click("Archive…");
        console.type("Note (optional)", "Known gap");
        console.sees("Archive 5 failures");
        stocks.load("april.csv", rows(6, 8, "n/a"));
        console.click("Archive 5 failures");
        console.sees("Archived 5 failures.", "3 failures\n");

        console.click("Filter by status");
        console.click("Archived (5)");
        console.sees("5 failures\n", ": Known gap", "×5");
        console.snapshot("failures-archived");
        TableView<?> table = console.find(TableView.class, "Failed records");
        Fx.run(() -> table.getSelectionModel().selectRange(0, 2));
        console.sees("2 selected");
        console.click("Restore…");
        console.click("Restore 2 failures");
        console.sees("Restored 2 failures.");
        assertThat(stocks.count(FailureStatus.OPEN)).isEqualTo(5);
        assertThat(stocks.count(FailureStatus.ARCHIVED)).isEqualTo(3);
    }

    @Test
    void showsEveryAttemptAndCancelsAReplayThatPausedItself() throws IOException {
        stocks.load("march.csv", rows(1, 12, "n/a"));
        console.sees("12 failures\n", "×12");
        console.press(KeyCode.SHORTCUT, KeyCode.R);
        console.sees("12 records would fail again without a repair");
        console.snapshot("failures-replay");
        console.click("Replay 12 records");
        console.sees("The replay paused itself at 10 of 12 records");
        console.click("Cancel the replay");
        console.sees("2 records");
        console.snapshot("failures-cancel");
        console.click("Stop the replay");
        console.sees("Replay cancelled at 10 of 12 records");
        console.click("Dismiss the replay");
        assertThat(stocks.count(FailureStatus.OPEN)).isEqualTo(12);

        TreeView<?> tree = console.find(TreeView.class, "Organisations, projects and pipelines");
        Fx.run(() -> tree.getSelectionModel().getSelectedItem().setExpanded(true));
        console.eventually(() -> assertThat(Fx.get(() -> selectFirstLog(tree))).isTrue());
        console.sees("This is another of the record's logs", "Message: ");
        console.click("Attempts (2)");
        console.sees("FileWorkflow-schema", "ReplayWorkflow-schema");
        console.snapshot("failures-attempts");
        console.click("Show the newest");
        console.seesNo("This is another of the record's logs");
    }

    @Test
    void rebuildsTheIndexWithLogsThatDataNadhiWroteAndReportsWhatItCannotRead() throws Exception {
        String organisation = UUID.randomUUID().toString();
        String pipeline = UUID.randomUUID().toString();
        String folder = organisation + "/p1/" + pipeline;
        put(folder + "/m1/enqueue.json", """
                {"timestamp": "2025-10-23T12:00:00Z", "organisationId": "%s", "projectId": "p1", "pipelineId": "%s",
                 "messageId": "m1", "originalInput": {"account": 12345678901234567890123}, "currentInput": null,
                 "error": {"message": "The queue is full", "type": "QueueError", "stack": "", "description": ""}}
                """.formatted(organisation, pipeline));
        put(folder + "/m2/enqueue.json", "not a log");

        console.click("More actions");
        console.click("Rebuild the index…");
        console.click("Rebuild the index");
        console.sees("that could not be read.", folder + "/m2/enqueue.json");
        console.snapshot("failures-reindex");
        console.click("Close");
        console.type("Filter pipelines", pipeline);
        console.eventually(() -> assertThat(console.row("Markets")).isEmpty());
        console.click(organisation);
        console.eventually(() -> assertThat(console.row(organisation + " › p1")).endsWith("1", "0", "0"));
        console.snapshot("failures-folder");
        console.click(pipeline);
        console.sees("The queue is full", "12345678901234567890123", "No differences");
        console.seesNo("Edit and replay");
        console.snapshot("failures-foreign");
    }

    private void put(String key, String text) throws Exception {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        runtime.minio()
                .putObject(PutObjectArgs.builder()
                        .bucket(runtime.credentials().s3().failureBucket())
                        .object(key)
                        .data(bytes, bytes.length)
                        .build());
    }

    /** Opens the first message under the selected pipeline, and selects its first log. False until it has messages. */
    private static <T> boolean selectFirstLog(TreeView<T> tree) {
        Optional<TreeItem<T>> message = tree.getSelectionModel().getSelectedItem().getChildren().stream()
                .findFirst();
        message.ifPresent(item -> {
            item.setExpanded(true);
            tree.getSelectionModel().select(item.getChildren().getFirst());
        });
        return message.isPresent();
    }

    private static Stream<String> rows(int first, int last, String close) {
        return IntStream.rangeClosed(first, last).mapToObj(number -> StockPriceProject.row(number, close));
    }
}
