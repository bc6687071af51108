package dev.sluice.desktop.feature.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.UploadPausingProxy;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FilesScreenTest {
    private static final String UNCLEAR_DATES = "symbol,date\nA1,03/04/2026\nA2,05/04/2026\n";

    @TempDir
    Path localFiles;

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final PipelineRef prices = project.pipeline("stock_price");
    private final FileProject fileProject = new FileProject(runtime, prices);
    private ConsoleDriver console;

    @BeforeEach
    void open(@TempDir Path folder) {
        runtime.apply(project, PriceFiles.BUNDLE);
        console = new ConsoleDriver(() -> RuntimeAddress.find(runtime.environment()), folder);
        console.go(Place.of(Section.FILES, prices));
        console.sees("Drop files or folders anywhere in this window");
    }

    @AfterEach
    void close() {
        console.close();
    }

    @Test
    void chosenFilesGoAsOneBulkUploadThatIsFoundByItsToken() throws IOException {
        console.snapshot("files-empty");
        console.choosers()
                .answerWith(
                        file("a.csv", PriceFiles.csv("A", 3)),
                        file("b.csv", PriceFiles.csv("B", 4, row -> row == 2)),
                        file("c.csv", PriceFiles.csv("C", 5)));
        console.click("Choose files…");
        console.type("Publisher token", "no.dots");
        console.sees("no.dots\" ");
        console.type("Publisher token", "batch-7");
        console.click("One bulk upload");
        console.sees("Metadata");
        console.click("Include c.csv");
        console.sees("Left out");
        console.snapshot("files-plan-bulk");
        console.click("Upload 2 files");

        console.sees("7 read, 6 delivered, 1 failed", "2 files", "4 read, 3 delivered, 1 failed");
        console.snapshot("files-bulk");
        assertThat(PriceFiles.stored(runtime, project)).containsExactlyInAnyOrder("A1", "A2", "A3", "B1", "B3", "B4");
        assertThat(fileProject.receipts()).extracting(Receipt::publisherToken).containsExactly("batch-7");

        console.type("Search by file name or token", "batch-8");
        console.sees("No receipt matches");
        console.type("Search by file name or token", "batch-7");
        console.sees("7 read, 6 delivered, 1 failed");
    }

    @Test
    void pastedRowsWithUnclearDatesAreSettledInThePlan() {
        Fx.run(() -> Clipboard.getSystemClipboard()
                .setContent(Map.of(DataFormat.PLAIN_TEXT, UNCLEAR_DATES.replace(',', '\t'))));
        console.press(KeyCode.SHORTCUT, KeyCode.V);
        console.click("Answer…");
        console.snapshot("files-plan-unclear");
        console.click("Day first");
        console.click("Go on");
        console.sees("2026-04-03", "Change…");
        console.click("Upload 1 file");

        console.sees("2 read, 2 delivered");
        assertThat(dates()).containsExactlyInAnyOrder("2026-04-03", "2026-04-05");
    }

    @Test
    void aHeldRunGoesOnWithAnAnswerAndRunningItAgainDoublesNothing() {
        fileProject.put(fileProject.key("march", "csv"), UNCLEAR_DATES);
        console.sees("Which date is 03/04/2026?");
        console.snapshot("files-held");
        console.click("Answer…");
        console.click("Month first");
        console.click("Load the file");
        console.sees("Succeeded", "2 read, 2 delivered");
        Instant firstEnd = fileProject.settled(fileProject.key("march", "csv")).endedAt();

        console.click("Run again…");
        console.click("Run again");

        fileProject.when(
                fileProject.key("march", "csv"),
                receipt -> receipt.endedAt() != null && receipt.endedAt().isAfter(firstEnd));
        assertThat(dates()).containsExactlyInAnyOrder("2026-03-04", "2026-05-04");
    }

    @Test
    void aRunWithTooManyPartitionsIsHeldUntilItIsResumed() throws IOException {
        runtime.apply(project, """
                pipelines:
                  - pipelineCode: lake
                    startNodeId: end
                    nodes: {end: {type: end, target_id: lake}}
                    targets: {lake: {connector: local-objects, partitionBy: $.id, maxPartitions: 2}}
                """);
        console.go(Place.upload(project.pipeline("lake"), List.of(file("ids.csv", "id,name\n1,a\n2,b\n3,c\n"))));
        console.click("Upload 1 file");
        console.sees("more than 2 partitions in the target lake");
        console.snapshot("files-held-partitions");

        console.click("Resume…");
        console.sees("however many partitions it makes");
        console.click("Resume");

        console.sees("Succeeded", "3 read, 3 delivered");
    }

    @Test
    void aFileForAnInactivePipelineIsAnnouncedAsHeldAndCanBeCancelled() throws IOException {
        console.go(Place.upload(project.pipeline("trades"), List.of(file("t.csv", "id\n1\n"))));
        console.sees("Trades is inactive. Its files are held");
        console.click("Upload 1 file");
        console.sees("Open the pipeline");

        console.click("Cancel run…");
        console.click("Cancel run");

        console.sees("Cancelled");
        assertThat(runtime.data(project).getCollection("trades").countDocuments())
                .isZero();
    }

    @Test
    void anUnclaimedObjectIsFoundInTheBucketAndSentToAPipeline() {
        fileProject.load(PriceFiles.csv("A", 1));
        fileProject.put(fileProject.folder() + "inbox/export 7.csv", PriceFiles.csv("U", 2));
        console.click("Raw bucket");
        console.sees("Succeeded");
        console.snapshot("files-raw");
        console.doubleClick("inbox/");
        console.click("Unclaimed");
        console.click("Send to a pipeline…");
        console.snapshot("files-send");
        console.click("Send");

        console.sees("export 7.csv", "2 read, 2 delivered");
        assertThat(PriceFiles.stored(runtime, project)).containsExactlyInAnyOrder("A1", "U1", "U2");
    }

    @Test
    void aMissingFileBlocksItsBulkUploadUntilItIsCancelled() throws IOException {
        Path gone = file("gone.csv", PriceFiles.csv("G", 1));
        console.go(Place.upload(prices, List.of(file("here.csv", PriceFiles.csv("H", 1)), gone)));
        console.click("One bulk upload");
        console.sees("Metadata");
        console.eventually(() -> assertThat(Fx.get(console.find(Button.class, "Upload 2 files")::isDisabled))
                .isFalse());
        Files.delete(gone);
        console.click("Upload 2 files");
        console.sees("gone.csv cannot be read", "2 uploads stopped", "Retry");
        console.snapshot("files-transfer-failed");
        assertThat(fileProject.receipts()).isEmpty();

        Button cancel = console.find(Button.class, "Cancel gone.csv");
        Fx.run(() -> {
            cancel.fire();
            console.go(Place.of(Section.PIPELINES));
        });

        console.click("Show receipt");
        console.sees("here.csv", "1 read, 1 delivered");
        assertThat(PriceFiles.stored(runtime, project)).containsExactly("H1");
    }

    @Test
    void cancellingAllOfABulkUploadLeavesNothingAndStartsNoRun(@TempDir Path folder) throws IOException {
        List<Path> files = List.of(
                PriceFiles.largeZip(localFiles.resolve("a.zip")), PriceFiles.largeZip(localFiles.resolve("b.zip")));
        console.close();
        try (var proxy = new UploadPausingProxy(runtime)) {
            console = new ConsoleDriver(proxy::address, folder);
            console.go(Place.upload(prices, files));
            console.click("One bulk upload");
            console.sees("Metadata");
            console.click("Upload 2 files");
            console.eventually(() -> assertThat(proxy.parts()).containsExactlyInAnyOrder(1, 1, 2, 2));

            console.click("Cancel all");
            console.click("Cancel uploads");

            console.eventually(() -> assertThat(folder.resolve("transfers")).isEmptyDirectory());
            console.click("Raw bucket");
            console.sees("Nothing is in this folder");
            assertThat(fileProject.receipts()).isEmpty();
        }
    }

    @Test
    void olderReceiptsAndTheRestOfALargeArchiveAreListedOnRequest() throws IOException {
        Map<String, String> days = IntStream.rangeClosed(1, 120)
                .boxed()
                .collect(Collectors.toMap(
                        day -> "day-%03d.csv".formatted(day), day -> PriceFiles.csv("D" + day + "-", 1)));
        fileProject.put(
                fileProject.key("days", "zip"),
                Files.readAllBytes(PriceFiles.zip(localFiles.resolve("days.zip"), ".notes", days)));
        console.sees("120 read, 120 delivered", "121 files", "day-001.csv", "Run again…");
        console.snapshot("files-many");
        ListView<?> lines = console.find(ListView.class, "Files in this run");
        console.click("List them all");
        console.eventually(
                () -> assertThat(Fx.get(() -> lines.getItems().size())).isEqualTo(121));

        IntStream.range(0, 50).forEach(n -> fileProject.put(fileProject.key("old" + n, "xls"), "x"));
        ListView<?> receipts = console.find(ListView.class, "Receipts");
        console.click("Show older receipts");

        console.eventually(
                () -> assertThat(Fx.get(() -> receipts.getItems().size())).isEqualTo(51));
    }

    private Path file(String name, String content) throws IOException {
        return Files.writeString(localFiles.resolve(name), content);
    }

    private List<String> dates() {
        return runtime.data(project)
                .getCollection("prices")
                .find()
                .map(row -> LocalDate.ofInstant(row.getDate("date").toInstant(), ZoneOffset.UTC)
                        .toString())
                .into(new ArrayList<>());
    }
}
