package dev.sluice.runtime.cli.files;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.RunApi;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IngestCommandTest {
    private final FileProject fileProject = FileProject.typed();

    @TempDir
    Path dir;

    @Test
    void aFolderGivesAReceiptForEachFileAndTheWorstOutcomeIsTheExitStatus() throws IOException {
        write("Q1 prices+final #2 50% 東京.csv", csv(1, 3, n -> n == 2));
        write("v1.2.json", "{\"n\": 4}");
        write(".DS_Store", "junk");

        Cli ingest = ingest(dir, "--wait", "--json");

        assertThat(ingest.exitCode()).as("%s", ingest).isEqualTo(Exit.INCOMPLETE);
        assertThat(ingest.jsonLines())
                .map(receipt -> receipt.path("status").asText())
                .containsExactlyInAnyOrder("partial", "succeeded");
        assertThat(ingest.jsonLines()).allSatisfy(receipt -> {
            assertThat(receipt.fieldNames())
                    .toIterable()
                    .startsWith(
                            "runId",
                            "file",
                            "pipeline",
                            "publisherToken",
                            "status",
                            "read",
                            "delivered",
                            "filtered",
                            "failed",
                            "reason");
            assertThat(receipt.path("publisherToken").isNull()).isTrue();
            assertThat(receipt.path("file").asText()).startsWith(fileProject.folder());
        });
        assertThat(ingest.err()).contains("Skipped", ".DS_Store");
        assertThat(ingest(dir.resolve("v1.2.json"), "--wait").out()).contains("held", "same content");
        assertThat(runs("--limit", "2")).hasSize(2).isEqualTo(runs().subList(0, 2));
        assertThat(runs("--search", "+FINAL #2")).hasSize(1);
        assertThat(runs("--status", "succeeded")).hasSize(1);
    }

    @Test
    void aBulkUploadIsOneRunThatTakesFileOptionsAndIsFoundByItsToken() throws IOException {
        write("a.csv", "n,close\nnot,this\nn,close\n1,1\n");
        write("b.csv", "x\ny\nn,close\n2,2\n");

        Cli ingest = ingest(dir, "--bulk", "--publisher-token", "week-12", "--header-row", "3", "--wait");

        assertThat(ingest.exitCode()).as("%s", ingest).isZero();
        assertThat(ingest.out()).contains("succeeded, 2 read, 2 delivered", "a.csv: succeeded", "b.csv: succeeded");
        assertThat(runs("--publisher-token", "week-12")).hasSize(1);
        assertThat(runs("--publisher-token", "week-1")).isEmpty();
    }

    @Test
    void whatCannotBeLoadedFailsWithItsReason() throws IOException {
        Cli empty = ingest(write("empty.csv", ""), "--wait", "--json");

        assertThat(empty.exitCode()).as("%s", empty).isEqualTo(Exit.FAILED);
        assertThat(empty.json().path("status").asText()).isEqualTo("rejected");
        assertThat(ingest(dir.resolve("gone.csv")).err()).contains("gone.csv does not exist");
        assertThat(ingest(dir, "--publisher-token", "a.b").exitCode()).isEqualTo(Exit.USAGE);
        assertThat(fileProject
                        .runtime()
                        .cli("ingest", dir.toString(), "--pipeline", fileProject.pipeline() + "x")
                        .err())
                .contains("has no pipeline");
        assertThat(fileProject.runtime().cli("runs", "cancel", "nothing").err()).contains("There is no run nothing");
        assertThat(runs()).hasSize(1);
    }

    @Test
    void receiptsArePagedByKeyWithinAProject() {
        IntStream.range(0, 5).forEach(n -> fileProject.put(fileProject.key("f" + n, "pdf"), "x"));
        IntStream.range(0, 5).forEach(n -> fileProject.settled(fileProject.key("f" + n, "pdf")));
        var query = new RunApi.Query(null, fileProject.pipeline().project().toString(), null, null, null, null, 2);
        List<RunApi.Receipt> paged = new ArrayList<>();

        String next = null;
        do {
            RunApi.Receipts page = fileProject.runtime().api().call(RunApi.LIST, query.page(next));
            paged.addAll(page.runs());
            next = page.next();
        } while (next != null);

        assertThat(paged).hasSize(5).isEqualTo(fileProject.receipts());
    }

    private Cli ingest(Path path, String... flags) {
        return fileProject
                .runtime()
                .cli(Stream.concat(
                                Stream.of(
                                        "ingest",
                                        path.toString(),
                                        "--pipeline",
                                        fileProject.pipeline().toString()),
                                Stream.of(flags))
                        .toArray(String[]::new));
    }

    private List<JsonNode> runs(String... flags) {
        Cli list = fileProject
                .runtime()
                .cli(Stream.concat(
                                Stream.of(
                                        "runs",
                                        "list",
                                        "--json",
                                        "--pipeline",
                                        fileProject.pipeline().toString()),
                                Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(list.exitCode()).as("%s", list).isZero();
        return list.jsonLines();
    }

    private Path write(String name, String content) throws IOException {
        return Files.writeString(dir.resolve(name), content);
    }
}
