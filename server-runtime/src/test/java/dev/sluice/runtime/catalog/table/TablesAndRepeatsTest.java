package dev.sluice.runtime.catalog.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TablesAndRepeatsTest {
    private static final String LOOKUP = """
            "prepare": [{"transformation_fn": "lookup", "transformation_params": {"key": "shop", "table": "shops", "column": "city", "to": "city"}}]""";
    private static final String KEEP_FIRST = FileProject.TYPED + """
            , "prepare": [{"transformation_fn": "keep_first", "transformation_params": {"keys": ["n"], "repeats": "%s"}}]""";
    private static final String DIGITS = """
            [{"transformation_fn": "take_part", "transformation_params": {"key": "n", "kind": "digits",
              "when": {"check": {"key": "n", "operator": "contains", "value": "#"}}}}]""";

    private final TestRuntime runtime = SharedRuntime.get();
    private final FileProject files = FileProject.typed();
    private final String project = files.pipeline().project().toString();

    @TempDir
    Path folder;

    @Test
    void addingAMissingKeyAndReplayingMendsItsFailures() throws IOException {
        assertThat(put("code;city\n007;Bern\n7;Graz\n007;Linz\n").err()).contains("\"007\" in line 2 and line 4");
        assertThat(put("code;city\n007;Bern\n7;Graz\n").exitCode()).isZero();
        files.define(LOOKUP);

        assertThat(FileProject.summary(files.load("n,shop\n1,007\n2,7\n3,9\n"))).isEqualTo("partial 3=2+0+1");
        assertThat(tables("remove", "shops").err()).contains("is used by " + files.code());
        assertThat(put("code,town\n9,Linz\n").err()).contains("reads the column city");
        assertThat(put("city,code\nBern,007\nLinz,9\n").err()).contains("version 2. Key: code");
        replay();

        assertThat(files.rows().find().map(row -> row.get("shop") + " " + row.get("city")))
                .containsExactlyInAnyOrder("007 Bern", "7 Graz", "9 Linz");
        assertThat(tables("show", "shops", "--version", "1", "--json").out())
                .contains("{\"code\":\"7\",\"city\":\"Graz\"}");
    }

    @Test
    void aTableTravelsWithItsBundleAndGoesWithItsProject() throws IOException {
        put("code,city\n007,Bern\n");
        files.define(LOOKUP);
        String exported = runtime.cli("export", "--project", project).out();
        String bundle = write("bundle.json", exported);
        assertThat(runtime.cli("apply", bundle).err()).contains("Nothing changed");
        assertThat(runtime.cli("preview", write("rows.csv", "n,shop\n1,007\n"), "--bundle", bundle)
                        .out())
                .contains("Bern");

        put("code,city\n007,Basel\n");
        assertThat(runtime.cli("apply", bundle).err()).contains("the table shops version 2");
        assertThat(runtime.cli("apply", bundle, "--force", "--dry-run").out()).contains("table shops updated");
        assertThat(tables("show", "shops").out()).contains("Basel");

        ProjectRef other = TestRuntime.newProject();
        ObjectNode copy = Json.read(exported, ObjectNode.class)
                .put("organisation", other.organisation())
                .put("project", other.project());
        assertThat(runtime.cli(
                                "apply",
                                write("bare.json", Json.text(copy.deepCopy().without("tables"))))
                        .err())
                .contains("which the project does not have");
        runtime.apply(Json.text(copy));
        assertThat(runtime.cli("tables", "show", "shops", "--project", other.toString())
                        .out())
                .contains("007", "Bern");

        var stored = runtime.mongo().getDatabase("sluice").getCollection("referenceTables");
        long before = stored.countDocuments();
        var lost = runtime.api()
                .call(DeletionApi.PROJECT_IMPACT, new CatalogApi.OfProject(other))
                .lost();
        assertThat(lost).contains(new DeletionApi.Loss(DeletionApi.Kind.TABLES, 1));
        runtime.api().call(DeletionApi.DELETE_PROJECT, new DeletionApi.ProjectDeletion(other, lost));
        assertThat(stored.countDocuments()).isEqualTo(before - 1);
    }

    @Test
    void repeatsAreFoundAcrossBatchesAndStayRepeatsInAReplayAndWhenRunAgain() {
        files.define(KEEP_FIRST.formatted("fail"));
        Receipt run = files.load(FileProject.csv(1, 6000) + "2,9.5\n5999,9.5\n");
        assertThat(FileProject.summary(run)).isEqualTo("partial 6002=6000+0+2");

        replay();
        assertThat(files.failures("open").toString()).contains("on line 3", "on line 6000");
        assertThat(files.rows().countDocuments()).isEqualTo(6000);

        files.define(KEEP_FIRST.formatted("drop"));
        runtime.cli("runs", "again", run.runId(), "--wait");
        assertThat(FileProject.summary(files.settled(run.file()))).isEqualTo("succeeded 6002=6000+2+0");
        assertThat(files.numbers()).hasSize(6000).doesNotHaveDuplicates();
    }

    @Test
    void aResumedRunKnowsTheKeysBeforeItsCheckpoint() {
        files.define(KEEP_FIRST.formatted("drop"));
        Receipt held = files.load(FileProject.csv(1, 1200, n -> n <= 1000) + "1,9.5\n1100,9.5\n");
        assertThat(held.status()).isEqualTo(RunApi.Status.HELD);

        runtime.cli("runs", "resume", held.runId(), "--wait");

        assertThat(FileProject.summary(files.settled(held.file()))).isEqualTo("partial 1202=200+2+1000");
    }

    @Test
    void aKeyThatARepairChangesIsComparedWithTheFileAgain() throws IOException {
        files.define(KEEP_FIRST.formatted("drop"));
        Receipt run = files.load("n,close\n#7,1\n7,2\n#8,3\n# 8,4\nx,5\ny,6\nz,7\n");
        assertThat(FileProject.summary(run)).as("%s", run).isEqualTo("partial 7=1+0+6");

        // One edit takes a key of the file, and two take the same new one.
        String export = failures("export", "--format", "csv").out();
        String edited = export.replace("\"x\"", "\"7\"").replaceAll("\"[yz]\"", "\"20\"");
        runtime.cli(
                "ingest",
                write("fix.csv", edited),
                "--pipeline",
                files.pipeline().toString(),
                "--wait");
        assertThat(files.numbers()).as("%s", edited).containsExactly(7, 20);
        assertThat(files.failures("open").toString()).contains("has the n of another row", "that row is on line 3");

        String twenty = write("twenty.json", """
                [{"transformation_fn": "add_key", "transformation_params": {"key": "n", "value": 20}}]""");
        assertThat(failures("replay", "--all", "--repair", twenty, "--preview").toString())
                .contains("has the n of another row");
        failures("replay", "--all", "--repair", twenty, "--wait");
        assertThat(files.numbers()).hasSize(2);

        failures("replay", "--all", "--repair", write("digits.json", DIGITS), "--save", "--wait");
        assertThat(files.rows().find().map(row -> row.get("n") + "=" + row.get("close")))
                .hasSize(3)
                .contains("7=2", "8=3");
    }

    @Test
    void aSavedRepairDoublesNoKeyOfARunThatWasResumedBeforeTheReplay() throws IOException {
        files.define(KEEP_FIRST.formatted("drop"));
        var archive = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(archive)) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write("n,close\n#7,1\n7,2\n#8,3\n".getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("b.csv"));
            zip.write("number,close\n9,4\n".getBytes(StandardCharsets.UTF_8));
        }
        String key = files.key("both", "zip");
        files.put(key, archive.toByteArray());
        Receipt held = files.settled(key);
        assertThat(FileProject.summary(held)).as("%s", held).isEqualTo("held 3=1+0+2");

        assertThat(failures("save-repair", write("digits.json", DIGITS)).exitCode())
                .isZero();
        runtime.cli("runs", "resume", held.runId(), "--map", "number=n", "--wait");
        assertThat(files.numbers()).containsExactly(7, 9);
        replay();

        assertThat(files.rows().find().map(row -> row.get("n") + "=" + row.get("close")))
                .containsExactlyInAnyOrder("7=2", "8=3", "9=4");
    }

    @Test
    void aNewStepDoublesNoKeyOfARunThatStillReadsWithoutIt() {
        var lastRowMayPass = new CompletableFuture<Void>();
        try (var sink = new HttpSink()) {
            sink.answer(request -> {
                if (request.body()
                        .valueStream()
                        .anyMatch(row -> row.at("/data/close").asInt() == -1)) {
                    lastRowMayPass.join();
                }
                return HttpSink.Answer.of(200);
            });
            files.deliverTo(
                            "{\"sink\": {\"type\": \"http\", \"timeoutSeconds\": 600, \"url\": \"" + sink.url()
                                    + "\"}}",
                            "{\"connector\": \"sink\"}")
                    .define(KEEP_FIRST.formatted("drop"));
            String key = files.key("slow", "csv");
            // The first batch ends with #8.
            files.put(key, FileProject.csv(11, 1008) + "#7,1\n#8,2\n7,-1\n");
            files.when(key, run -> run.failed() == 2);

            files.define(KEEP_FIRST
                    .formatted("drop")
                    .replace("\"prepare\": [", "\"prepare\": " + DIGITS.replaceFirst("]$", ",")));
            replay();
            assertThat(files.failures("open"))
                    .singleElement()
                    .asString()
                    .contains("its run is still loading", "line 1002");

            lastRowMayPass.complete(null);
            files.settled(key);
            replay();
            assertThat(files.failures("open")).isEmpty();
            assertThat(sink.received())
                    .map(row -> row.at("/data/n").asInt() + "="
                            + row.at("/data/close").asInt())
                    .filteredOn(row -> row.matches("[78]=.*"))
                    .containsExactlyInAnyOrder("7=-1", "8=2");
        } finally {
            lastRowMayPass.complete(null);
        }
    }

    private Cli failures(String... words) {
        return runtime.cli(Stream.of(
                        List.of("failures"),
                        List.of(words),
                        List.of("--pipeline", files.pipeline().toString()))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private void replay() {
        String id = runtime.api()
                .call(
                        ReplayApi.START,
                        new ReplayApi.NewReplay(Selection.of(files.pipeline().toString()), null, null, null, null))
                .id();
        await().atMost(FileProject.TIMEOUT)
                .until(() -> !runtime.api()
                        .call(ReplayApi.JOB, new ReplayApi.OfJob(id))
                        .status()
                        .isActive());
    }

    private Cli put(String csv) throws IOException {
        return tables("put", "shops", write("shops.csv", csv));
    }

    private Cli tables(String... words) {
        return runtime.cli(Stream.of(List.of("tables"), List.of(words), List.of("--project", project))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    private String write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content).toString();
    }
}
