package dev.sluice.runtime.source.files.duplicate;

import static dev.sluice.runtime.testkit.FileProject.csv;
import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import io.minio.CopyObjectArgs;
import io.minio.Directive;
import io.minio.SourceObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuplicateRunTest {
    private final FileProject project = FileProject.typed();

    @TempDir
    Path dir;

    @Test
    void theSameBytesAreHeldHoweverTheyComeAndResumingLoadsOneCopy() throws Exception {
        Path file = Files.writeString(dir.resolve("March sales v1.2.CSV"), csv(1, 3, n -> n == 2));
        JsonNode first = ingest(file).json();
        assertThat(first.path("name").asText()).isEqualTo("March sales v1.2.CSV");
        assertThat(cli("failures", "list", "--pipeline", pipeline(), "--file", "March sales v1.2.CSV", "--json")
                        .json()
                        .at("/error/description")
                        .asText())
                .startsWith("March sales v1.2.CSV line 3");

        Cli uploaded = ingest(file, "--delimiter", ",");
        assertThat(uploaded.exitCode()).as("%s", uploaded).isEqualTo(3);
        assertThat(uploaded.json().path("reason").asText())
                .contains("March sales v1.2.CSV, which the run " + id(first), "Resume", "cancel", "--replaces");
        Receipt put = project.load(Files.readString(file));
        project.runtime()
                .minio()
                .copyObject(CopyObjectArgs.builder()
                        .bucket(project.bucket())
                        .object(put.file())
                        .source(SourceObject.builder()
                                .bucket(project.bucket())
                                .object(put.file())
                                .build())
                        .metadataDirective(Directive.REPLACE)
                        .userMetadata(Map.of("mtime", "1700000000"))
                        .build());
        assertThat(settled(4)).map(Receipt::hold).containsExactly(Hold.DUPLICATE, Hold.DUPLICATE, Hold.DUPLICATE, null);
        assertThat(project.numbers()).containsExactly(1, 3);

        assertThat(runs("resume", put.runId()).path("delivered").asInt()).isEqualTo(2);
        assertThat(runs("again", id(first)).path("status").asText()).isEqualTo("partial");
        assertThat(project.load(Files.readString(file)).hold()).isEqualTo(Hold.DUPLICATE);
        JsonNode skipped = ingest(file, "--duplicates", "skip").json();
        assertThat(skipped.path("status").asText()).isEqualTo("succeeded");
        assertThat(skipped.at("/files/0/reason").asText()).contains(id(first));
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 3, 1, 3);

        for (String loaded : List.of(id(first), put.runId())) {
            assertThat(runs("undo", loaded).path("removed").asInt()).isEqualTo(2);
        }
        String afterUndo = id(ingest(file).json());
        assertThat(ingest(file, "--replaces", afterUndo).json().path("status").asText())
                .isEqualTo("partial");
        assertThat(runs("again", id(first)).path("hold").asText()).isEqualTo("duplicate");
        assertThat(project.numbers()).containsExactly(1, 3);

        assertThat(summary(project.load(csv(4, 6, n -> n == 5)))).isEqualTo("partial 3=2+0+1");
        project.define(FileProject.LOADS_DUPLICATES);
        assertThat(summary(project.load(Files.readString(file)))).isEqualTo("partial 3=2+0+1");
    }

    @Test
    void ofCopiesThatArriveTogetherExactlyOneLoads() {
        for (int round = 1; round <= 3; round++) {
            String content = csv(round * 10_000, round * 10_000 + 1999);
            String name = "copy" + round + "-";
            assertThat(IntStream.range(0, 4)
                            .boxed()
                            .gather(Gatherers.mapConcurrent(
                                    4, n -> project.put(project.key(name + n, "csv"), content))))
                    .hasSize(4);
            assertThat(settled(round * 4))
                    .filteredOn(run -> run.hold() != Hold.DUPLICATE)
                    .map(Receipt::status)
                    .hasSize(round)
                    .containsOnly(Status.SUCCEEDED);
        }
        assertThat(project.numbers()).hasSize(6000).doesNotHaveDuplicates();
    }

    @Test
    void aBulkUploadIsHeldBeforeItsFirstFileAndCanSkipItsDuplicates() throws IOException {
        Path folder = Files.createDirectory(dir.resolve("exports"));
        project.load(csv(5, 6));
        Map<String, String> files = Map.of(
                "a", csv(1, 2), "b", csv(3, 4), "c", csv(1, 2), "d", csv(5, 6), "e", "n,close\n", "f", "n,close\n");
        for (var file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey() + ".csv"), file.getValue());
        }

        JsonNode held = ingest(folder, "--bulk").json();
        assertThat(held.path("name").asText()).isEqualTo("exports/");
        assertThat(held.path("reason").asText())
                .contains("c.csv has the same content as exports/a.csv", "1 more file is a duplicate");
        assertThat(project.numbers()).containsExactly(5, 6);

        JsonNode done = runs("resume", id(held), "--duplicates", "skip");
        assertThat(done.path("files").findValuesAsText("status"))
                .containsExactly("succeeded", "succeeded", "skipped", "skipped", "succeeded", "succeeded");
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6);
    }

    @Test
    void anotherSheetIsAnotherLoad() throws IOException {
        Path book = dir.resolve("months.xlsx");
        try (InputStream content = getClass().getResourceAsStream("../intake/two-months.xlsx")) {
            Files.copy(content, book);
        }
        assertThat(Stream.of("Jan", "Feb", "Jan")
                        .map(sheet -> ingest(book, "--sheet", sheet)
                                .json()
                                .path("status")
                                .asText()))
                .containsExactly("succeeded", "partial", "held");

        Receipt january = project.receipts().stream()
                .filter(run -> run.status() == Status.SUCCEEDED)
                .findFirst()
                .orElseThrow();
        assertThat(runs("again", january.runId(), "--sheet", "Feb").path("hold").asText())
                .isEqualTo("duplicate");
    }

    @Test
    void aCancelledRunThatDeliveredNothingLeavesItsContentToTheNextCopy() {
        String content = csv(1, 1500, _ -> true);
        Receipt first = project.load(content);
        assertThat(first.hold()).isEqualTo(Hold.FAILURES);
        assertThat(project.load(content).reason()).contains(first.runId() + " began to load before it was held");

        cli("runs", "cancel", first.runId());
        project.define(FileProject.LENIENT);
        assertThat(summary(project.load(content))).isEqualTo("succeeded 1500=1500+0+0");
        assertThat(runs("again", first.runId()).path("hold").asText()).isEqualTo("duplicate");
        assertThat(project.numbers()).hasSize(1500);
    }

    @Test
    void whatCannotDoubleIsNotHeldAndAClaimWithoutADigestStillCounts() throws IOException {
        Receipt first = project.load(csv(1, 2, n -> n == 2));
        String export = cli("failures", "export", "--pipeline", pipeline(), "--format", "csv")
                .out()
                .replace("n/a", "2.5");
        for (String content : List.of(export, export, "n,close\n", "n,close\n")) {
            assertThat(project.load(content).status()).isEqualTo(Status.SUCCEEDED);
        }
        assertThat(project.numbers()).containsExactly(1, 2);

        assertThat(project.runtime()
                        .mongo()
                        .getDatabase("sluice")
                        .getCollection("file_claims")
                        .updateOne(Filters.eq("runId", first.runId()), Updates.unset("sha256"))
                        .getModifiedCount())
                .isOne();
        assertThat(project.load(csv(1, 2, n -> n == 2)).hold()).isEqualTo(Hold.DUPLICATE);

        project.deliverTo("{}", "{\"connector\": \"local-mongodb\", \"collection\": \"keyed\", \"keyFields\": [\"n\"]}")
                .define(FileProject.TYPED);
        assertThat(summary(project.load(csv(1, 2, n -> n == 2)))).isEqualTo("partial 2=1+0+1");
    }

    private List<Receipt> settled(int count) {
        return await().atMost(FileProject.TIMEOUT)
                .until(
                        project::receipts,
                        all -> all.size() == count
                                && all.stream().noneMatch(run -> run.status().isActive()));
    }

    private Cli ingest(Path file, String... flags) {
        return with(List.of("ingest", file.toString(), "--pipeline", pipeline(), "--wait", "--json"), flags);
    }

    private JsonNode runs(String verb, String id, String... flags) {
        return with(List.of("runs", verb, id, "--wait", "--json"), flags).json();
    }

    private Cli with(List<String> command, String... flags) {
        return cli(Stream.concat(command.stream(), Stream.of(flags)).toArray(String[]::new));
    }

    private Cli cli(String... arguments) {
        return project.runtime().cli(arguments);
    }

    private String pipeline() {
        return project.pipeline().toString();
    }

    private static String id(JsonNode receipt) {
        return receipt.path("runId").asText();
    }
}
