package dev.sluice.desktop.feature.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ConsoleDriver;
import dev.sluice.desktop.testkit.Fx;
import dev.sluice.desktop.testkit.UploadPausingProxy;
import dev.sluice.desktop.ui.Place;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawNameConvention;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.testkit.TestRuntime;
import io.minio.ListMultipartUploadsArgs;
import io.minio.ListObjectsArgs;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An uploader sends a folder and reads its receipts. The test starts its own runtime, because it kills it. */
@Tag("slow")
class UploadersWalkTest {
    private static final String CSV = "Q1 prices+final #2 50% 東京.csv";
    private static final PipelineRef PIPELINE = PipelineRef.parse("acme/markets/stock_price");

    @TempDir
    Path localFiles;

    @TempDir
    Path consoleFolder;

    @Test
    void aFolderGoesUpThroughACancellationAndARestartAndEveryRowIsAccountedFor() throws Exception {
        Path folder = Files.createDirectory(localFiles.resolve("spring"));
        Files.writeString(folder.resolve(CSV), PriceFiles.csv("Q", 1000, UploadersWalkTest::isBad));
        PriceFiles.largeWorkbook(folder.resolve("Q2 draft.xlsx"));
        PriceFiles.largeZip(folder.resolve("april-may.zip"));
        Files.writeString(folder.resolve(".DS_Store"), "Bud1");
        Files.writeString(folder.resolve("broken.zip"), "PK\3\4 and nothing that an archive holds");

        try (TestRuntime runtime = TestRuntime.builder().start();
                var proxy = new UploadPausingProxy(runtime)) {
            runtime.apply(PIPELINE.project(), PriceFiles.BUNDLE);
            try (var console = new ConsoleDriver(proxy::address, consoleFolder)) {
                readThePlan(console, folder);
                console.click("Upload 4 files");
                console.eventually(() ->
                        assertThat(proxy.parts()).filteredOn(part -> part == 2).hasSize(2));
                console.sees(
                        "Uploading 2 files",
                        "2 uploads",
                        " of 9.0 MB",
                        "1,000 read, 993 delivered, 7 failed",
                        "Rejected");
                console.snapshot("files-transfers");

                console.click("Cancel spring/Q2 draft.xlsx");
                console.sees("Uploading 1 file");
                console.eventually(() -> assertThat(
                                consoleFolder.resolve("transfers").toFile().list())
                        .hasSize(1));

                runtime.kill();
                console.sees("Not connected", "Waiting for Sluice. It resumes by itself.");
                console.snapshot("files-runtime-away");
                runtime.start();
                console.seesNo("Not connected");
                console.eventually(() ->
                        assertThat(proxy.parts()).filteredOn(part -> part == 2).hasSize(3));
                console.requestClose();
                console.sees("Closing pauses 1 upload");
                console.click("Close anyway");
                console.eventually(() -> assertThat(console.isOpen()).isFalse());
            }
            proxy.open();
            try (var console = new ConsoleDriver(proxy::address, consoleFolder)) {
                console.sees(
                        "acme › markets › stock_price", "50 read, 50 delivered", "april.csv", "30 read, 30 delivered");
                assertThat(proxy.parts()).as("only the part that was missing").containsExactly(2);
                console.snapshot("files-archive");
                readTheReceipts(console, runtime);
                dropTheSameContentAgain(console, folder);
            }
            assertThat(PriceFiles.stored(runtime, PIPELINE.project()))
                    .containsExactlyInAnyOrderElementsOf(Stream.of(
                                    PriceFiles.symbols("Q", 1000, UploadersWalkTest::isBad),
                                    PriceFiles.symbols("APR", 30, _ -> false),
                                    PriceFiles.symbols("MAY", 20, _ -> false))
                            .flatMap(List::stream)
                            .toList());
            assertThat(rawObjects(runtime)).hasSize(3).noneMatch(key -> key.endsWith(".xlsx"));
            assertThat(unfinishedUploads(runtime, "Q2 draft.xlsx")).isEmpty();
        }
    }

    private static void readThePlan(ConsoleDriver console, Path folder) {
        console.go(Place.upload(PIPELINE, List.of(folder)));
        console.sees(
                "Upload 4 files",
                "1 skipped",
                "separated by semicolons",
                "Line 5: close is \"n/a\", which is not a decimal");
        console.eventually(() -> assertThat(console.row(CSV))
                .anyMatch(text -> text.matches("spring/stock_price\\..*\\.pipeline\\.csv")));
        console.eventually(() -> assertThat(console.row(".DS_Store")).contains("Skipped"));
        console.eventually(
                () -> assertThat(console.row("Q3")).containsSubsequence("Q3", "2026-03-16", "111.13", "1311", "XNYS"));
        console.snapshot("files-plan");

        console.click("spring/Q2 draft.xlsx");
        console.sees("XLS1");
        console.click("spring/broken.zip");
        console.sees("This file would be rejected.");
    }

    private static void readTheReceipts(ConsoleDriver console, TestRuntime runtime) {
        RunApi.Receipt broken = runtime.api().call(RunApi.LIST, RunApi.Query.of(PIPELINE)).runs().stream()
                .filter(receipt -> receipt.file().contains("broken"))
                .findFirst()
                .orElseThrow();
        console.eventually(() -> assertThat(console.row("broken")).contains("Rejected", broken.reason()));
        console.click("Rejected");
        console.sees(broken.runId());
        console.snapshot("files-rejected");

        console.click("1,000 read, 993 delivered, 7 failed");
        console.sees("Show 7 open failures", "separated by semicolons");
        console.snapshot("files-receipt");
        console.click("Show 7 open failures");
        console.sees("7 failures", "close is not a decimal");
        IntStream.rangeClosed(1, 1000)
                .filter(UploadersWalkTest::isBad)
                .limit(2)
                .forEach(row -> console.sees(":" + (row + 1)));
    }

    private void dropTheSameContentAgain(ConsoleDriver console, Path folder) throws IOException {
        console.go(Place.upload(PIPELINE, List.of(Files.copy(folder.resolve(CSV), localFiles.resolve("copy.csv")))));
        console.sees("1 file was already loaded into this pipeline", "Already loaded");
        console.snapshot("files-plan-repeat");
        console.click("Leave it out");
        console.sees("Left out");
        assertThat(Fx.get(console.find(Button.class, "Upload")::isDisabled)).isTrue();
    }

    private static List<String> rawObjects(TestRuntime runtime) throws MinioException {
        List<String> keys = new ArrayList<>();
        String bucket = runtime.credentials().s3().rawBucket();
        for (var item : runtime.minio()
                .listObjects(
                        ListObjectsArgs.builder().bucket(bucket).recursive(true).build())) {
            keys.add(item.get().objectName());
        }
        return keys;
    }

    private static List<?> unfinishedUploads(TestRuntime runtime, String name) {
        String key = "acme/markets/spring/" + RawNameConvention.generate(PIPELINE.code(), null, name);
        try (var store = new ObjectStore(runtime.credentials().s3())) {
            return store.asyncClient()
                    .listMultipartUploads(ListMultipartUploadsArgs.builder()
                            .bucket(runtime.credentials().s3().rawBucket())
                            .prefix(key)
                            .build())
                    .join()
                    .result()
                    .uploads();
        }
    }

    private static boolean isBad(int row) {
        return row % 150 == 4;
    }
}
