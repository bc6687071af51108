package dev.sluice.desktop.feature.failures;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.failures.replay.ReplayJobBanner;
import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.ui.json.JsonArea;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.JobsRequest;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An analyst repairs and replays 1,200 failures of one cause, and saves the repair. Records are counted at the target. */
@Tag("slow")
class AnalystWalkTest {
    private static final int ROWS = 2000;
    private static final int GOOD = 770;
    private static final String CAUSE = "close is not a decimal";

    @TempDir
    Path folder;

    private TestRuntime runtime;
    private StockPriceProject stocks;
    private ConsoleDriver console;

    @Test
    void theAnalystFindsRepairsAndReplaysWithoutLosingOrDoublingARecord() throws IOException {
        try (var started = TestRuntime.builder().start();
                var project = new StockPriceProject(started, folder)) {
            runtime = started;
            stocks = project;
            JsonNode receipt =
                    stocks.load("march.csv", IntStream.rangeClosed(1, ROWS).mapToObj(AnalystWalkTest::row));
            assertThat(receipt.path("failed").asInt()).isEqualTo(1230);
            assertThat(stocks.delivered()).hasSize(GOOD);
            try (var opened = stocks.openConsole()) {
                console = opened;
                findsOneRecordByItsPayload();
                editsItAndDeliversItOnce();
                buildsARepairForTheRest();
                replaysThroughAnOutageAndARestart();
                exportsAndArchivesTheLastTen();
                savesTheRepairSoThatNewRowsPass();
            }
        }
    }

    private void findsOneRecordByItsPayload() {
        console.eventually(() -> assertThat(console.row(CAUSE)).contains("1,200", "\"n/a\"", "×1,190"));
        console.sees("1,230 failures", "close is below the minimum of 0", "symbol is required but has no value");
        console.eventually(() -> assertThat(console.row("Stock prices")).contains("1,230"));
        console.snapshot("failures");

        console.type("Search failures", "T01041");
        console.sees("1 failure\n", ".csv line 1042 · step schema · version 1", "2 added, 1 removed");
        assertThat(shown("As it arrived")).contains("\"ticker\": \"MSFT\"", "\"close\": \"n/a\"", "T01041");
        assertThat(shown("Where it failed")).contains("\"symbol\": \"MSFT\"", "\"currency\": \"USD\"");
    }

    private void editsItAndDeliversItOnce() {
        console.click("Edit and replay");
        console.sees("It would still fail");
        console.snapshot("failures-edit");
        console.type("close", "412.50");
        console.sees("This record would pass.");
        console.doubleClick("Replay this record");
        console.sees("The record was delivered", "No open failures match");

        assertThat(newRecords()).singleElement().satisfies(record -> {
            assertThat(record.path("trade_id").asText()).isEqualTo("T01041");
            assertThat(record.path("close").decimalValue()).isEqualByComparingTo("412.5");
        });
        assertThat(runtime.api()
                        .call(ReplayApi.JOBS, new JobsRequest(stocks.prices, null, null))
                        .jobs())
                .hasSize(1);
        console.click("Clear the filters");
    }

    private void buildsARepairForTheRest() {
        console.eventually(() -> assertThat(console.row(CAUSE)).contains("1,199"));
        console.click("Repair: " + CAUSE);
        console.sees("close: Treat \"n/a\" as empty", "close: Drop \"#REF!\"", "Drops data");
        console.sees("Nothing was written or sent.", "Replay 1,199 records");
        console.find(Label.class, "1,189 would pass");
        console.find(Label.class, "10 would still fail");
        console.snapshot("failures-repair");
        console.click("Steps");
        console.sees("1. Replace a value");
        assertThat(newRecords()).hasSize(1);
    }

    private void replaysThroughAnOutageAndARestart() {
        stocks.target.answer(503);
        int requests = stocks.target.requests().size();
        console.type("Records a second", "10");
        console.click("Replay 1,199 records");
        console.sees("The replay paused itself", "503");
        console.snapshot("failures-paused-itself");
        ReplayJobBanner banner = console.find(ReplayJobBanner.class, "The replay in hand");
        assertThat(Fx.get(banner::getHeight))
                .as("the notice leaves the records in view")
                .isLessThan(80);
        assertThat(stocks.target.requests().stream()
                        .skip(requests)
                        .mapToInt(request -> request.body().size())
                        .sum())
                .isBetween(1, 10);
        assertThat(newRecords()).hasSize(1);

        stocks.target.answer(200);
        console.click("Resume");
        console.eventually(() -> assertThat(newRecords()).hasSizeGreaterThan(20));
        console.snapshot("failures-replaying");
        console.click("Pause");
        console.sees("Replay paused at");
        int beforeRestart = newRecords().size();
        assertThat(beforeRestart).isLessThan(1190);

        runtime.stop();
        console.sees("Not connected");
        runtime.start();
        console.seesNo("Not connected");
        assertThat(newRecords()).hasSize(beforeRestart);
        console.click("Outcomes");
        console.type("Records a second", "");
        console.snapshot("failures-job-paused");
        console.click("Resume");
        console.sees("Replay finished: 1,189 delivered, 10 failed again");
        console.click("Failed (10)");
        console.eventually(() -> assertThat(console.row("march.csv:102")).anyMatch(text -> text.contains("#REF!")));
        console.snapshot("failures-job-outcomes");

        assertThat(newRecords())
                .hasSize(1190)
                .extracting(record -> record.path("trade_id").asText())
                .doesNotHaveDuplicates();
        assertThat(stocks.count(FailureStatus.OPEN)).isEqualTo(40);
    }

    private void exportsAndArchivesTheLastTen() throws IOException {
        console.click("Records");
        console.click(CAUSE);
        console.sees("10 failures\n", "Attempts (2)");

        Path export = folder.resolve("last-ten.csv");
        console.choosers().answerWith(export);
        console.click("Export…");
        console.sees("Export 10 failures…");
        console.snapshot("failures-export");
        console.click("Export 10 failures…");
        console.sees("Exported 10 failures to last-ten.csv.");
        List<String> lines = Files.readAllLines(export);
        assertThat(lines.getFirst()).contains("_failure_id");
        assertThat(lines.stream().skip(1)).hasSize(10).allMatch(line -> line.contains("#REF!"));

        console.click("Archive…");
        console.type("Note (optional)", "The vendor has no prices for these");
        console.sees("Archive 10 failures");
        console.snapshot("failures-archive");
        console.click("Archive 10 failures");
        console.sees("Archived 10 failures.");
        assertThat(stocks.count(FailureStatus.ARCHIVED)).isEqualTo(10);
        assertThat(stocks.count(FailureStatus.OPEN)).isEqualTo(30);
    }

    private void savesTheRepairSoThatNewRowsPass() throws IOException {
        console.click("Save the repair to the pipeline");
        console.sees("The repair is in version 2 of the pipeline.");

        JsonNode receipt = stocks.load(
                "april.csv", Stream.of(StockPriceProject.row(ROWS + 1, "n/a"), StockPriceProject.row(ROWS + 2, "n/a")));
        assertThat(receipt.path("delivered").asInt()).isEqualTo(2);
        assertThat(newRecords()).hasSize(1192);
        assertThat(stocks.count(FailureStatus.OPEN)).isEqualTo(30);
    }

    private List<JsonNode> newRecords() {
        return stocks.delivered().stream().skip(GOOD).toList();
    }

    private String shown(String side) {
        JsonArea area = console.find(JsonArea.class, side);
        return Fx.get(area::getText);
    }

    /** In three rows of five the price is not a decimal, and ten of those have a different bad value. Thirty other rows have other faults. */
    private static String row(int number) {
        if (number % 5 < 3) {
            return StockPriceProject.row(number, number % 200 == 101 ? "#REF!" : "n/a");
        }
        if (number % 100 == 3) {
            return StockPriceProject.row(number, "-1");
        }
        String good = StockPriceProject.row(number, 100 + number % 300 + ".25");
        return number % 200 == 4 ? good.substring(good.indexOf(',')) : good;
    }
}
