package dev.sluice.runtime.source.pull;

import static dev.sluice.runtime.testkit.TestOrganisation.refusal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.model.Filters;
import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.spi.SourceContract;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.PipelineOverview;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractIntegerAssert;
import org.bson.conversions.Bson;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pulls as users meet them. Each source's schedule lies years apart, so that it pulls only when it is new or asked. */
class PullSourceTest extends SourceContract {
    private static final String RARELY = "\"every\": \"99999h\"";

    private final TestRuntime runtime = project.runtime();
    private final PipelineRef pipeline = project.pipeline();

    @TempDir
    private Path folder;

    /** Leaves no source behind that would look for its folder. */
    @AfterEach
    void removeSources() {
        edit(runtime.api(), pipeline, definition -> definition.remove("sources"));
    }

    @Override
    protected void send(UUID requestId, List<Price> records) {
        try {
            Files.write(folder.resolve("." + requestId), csv(records));
            Files.move(
                    folder.resolve("." + requestId),
                    folder.resolve(requestId + ".csv"),
                    StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        edit(
                runtime.api(),
                pipeline,
                definition -> definition.set("sources", Json.read(share(folder, "0s"), JsonNode.class)));
        assertThatExitOf(pull()).isIn(0, 3);
    }

    @Test
    void pulledFilesHaveReceiptsHoldsAndUndoLikeAnyOther() throws Exception {
        Files.writeString(folder.resolve("x.march.pipeline.csv"), FileProject.csv(1, 3, n -> n == 2));
        watch(folder, "3s");
        pull();
        Receipt march = receipt("x.march.pipeline.csv");
        assertThat(FileProject.summary(march)).isEqualTo("partial 3=2+0+1");
        assertThat(march.source()).isEqualTo("share");
        assertThat(march.file()).startsWith(project.folder() + "pulled/");
        assertThat(pull().err()).contains("Nothing is new.");

        Files.copy(folder.resolve("x.march.pipeline.csv"), folder.resolve("copy.csv"));
        Cli held = pull();
        assertThatExitOf(held).isEqualTo(3);
        assertThat(held.json().path("hold").asText()).isEqualTo("duplicate");
        // The run is still held.
        assertThatExitOf(pull()).isEqualTo(3);

        assertThat(runtime.cli("runs", "again", march.runId(), "--wait").out()).contains("from the source share");
        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 3);
        assertThatExitOf(runtime.cli("runs", "undo", march.runId(), "--wait")).isZero();
        assertThat(project.numbers()).isEmpty();
        assertThat(runtime.cli("runs", "unclaimed", project.folder(), "--json").out())
                .isEmpty();

        JsonNode exported = runtime.api()
                .call(CatalogApi.EXPORT, new CatalogApi.OfProject(pipeline.project()))
                .bundle();
        assertThat(exported.at("/pipelines/0/sources/share/path").asText()).isEqualTo(folder.toString());
        assertThat(runtime.apply(Json.text(exported)).changes()).isEmpty();

        edit(runtime.api(), pipeline, definition -> definition.put("active", false));
        assertThat(pull().err()).contains("is inactive");
        assertThat(runtime.cli("sources", "list", "--pipeline", pipeline.toString())
                        .out())
                .contains("share", "inactive");
    }

    @Test
    void aFailingSourceSaysWhyRaisesAnAlertAndRecoversByItself() throws Exception {
        Path missing = folder.resolve("missing");
        watch(missing, "0s");
        Cli failed = pull();
        assertThatExitOf(failed).isEqualTo(1);
        assertThat(failed.err()).contains("The source share", "missing");
        var overview = new PipelineOverview(runtime, pipeline);
        assertThat(overview.figures().failingSources())
                .singleElement()
                .satisfies(source -> assertThat(source.error()).contains("missing"));
        await().atMost(FileProject.TIMEOUT)
                .until(() -> overview.figures().ongoing().contains(AlertApi.Kind.SOURCE_FAILING));
        assertThat(metrics()).contains("sluice_source_up{pipeline=\"" + pipeline + "\",source=\"share\"} 0");

        Path ready = Files.createDirectory(folder.resolve("ready"));
        Files.writeString(ready.resolve("a.csv"), FileProject.csv(1, 2));
        Files.move(ready, missing);

        await().atMost(FileProject.TIMEOUT).untilAsserted(() -> {
            assertThat(project.numbers()).containsExactly(1, 2);
            assertThat(overview.figures().failingSources()).isEmpty();
            assertThat(overview.figures().ongoing()).isEmpty();
        });
        assertThat(overview.alerts()).map(AlertApi.Alert::title).containsExactly("Source failing: share");
    }

    @Test
    void onlyTheOwnerSetsUpAFolderAndDeletingItsPipelineForgetsIt() {
        try (var team = new TestOrganisation()) {
            AdminApi admin = team.join(Role.ADMIN).api();
            PipelineRef theirs = team.fileProject().pipeline();
            ProjectRef in = theirs.project();
            JsonNode sources = Json.read(share(folder, "0s"), JsonNode.class);
            edit(team.owner(), theirs, definition -> definition.set("sources", sources));
            edit(
                    team.owner(),
                    theirs,
                    definition -> definition.withObject("/sources/share").put("pattern", "*.csv"));
            var current = admin.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(theirs));
            ObjectNode copy = current.definition().<ObjectNode>deepCopy().put("pipelineCode", "copy");
            var bundle = admin.call(CatalogApi.EXPORT, new CatalogApi.OfProject(in));
            bundle.bundle().withObject("/pipelines/0/sources/share").put("subfolders", true);
            var trial = new SourceApi.SourceTrial(in, sources.get("share"));

            assertThat(List.<Runnable>of(
                            () -> edit(
                                    admin,
                                    theirs,
                                    it -> it.withObject("/sources/share").put("afterwards", "delete")),
                            () -> admin.call(CatalogApi.CREATE_PIPELINE, new CatalogApi.NewPipeline(in, copy)),
                            () -> admin.call(VersionApi.ROLL_BACK, new VersionApi.Rollback(theirs, 2, 3, null)),
                            () -> admin.call(CatalogApi.APPLY, bundle),
                            () -> admin.call(SourceApi.TEST, trial),
                            () -> admin.call(SourceApi.SAMPLE, trial),
                            () -> admin.call(
                                    SourceApi.BROWSE, new SourceApi.Browsing(in, "local-folder", folder.toString())),
                            () -> admin.call(ConnectorApi.TEST, new ConnectorApi.Trial(in, "local-folder", null))))
                    .allSatisfy(call -> assertThat(refusal(call).code()).isEqualTo(ErrorCode.FORBIDDEN));
            edit(admin, theirs, definition -> definition.put("pipelineName", "Renamed"));

            var states = runtime.mongo().getDatabase("sluice").getCollection("sourceStates");
            Bson ofPipeline = Filters.eq("pipelineId", current.summary().pipelineId());
            await().atMost(FileProject.TIMEOUT).until(() -> states.countDocuments(ofPipeline) == 1);
            admin.call(
                    DeletionApi.DELETE_PIPELINE,
                    new DeletionApi.PipelineDeletion(
                            theirs, List.of(new DeletionApi.Loss(DeletionApi.Kind.VERSIONS, 4))));
            await().atMost(FileProject.TIMEOUT).until(() -> states.countDocuments(ofPipeline) == 0);
        }
    }

    @Test
    void aCursorIsShownAndSetBackAndRowsAreNeverDuplicates() throws Exception {
        TestPostgres postgres = TestPostgres.get();
        String table = postgres.newSchema() + ".prices";
        postgres.run("CREATE TABLE %1$s (n int PRIMARY KEY); INSERT INTO %1$s VALUES (1), (2), (3)".formatted(table));
        project.deliverTo(
                        """
                        {"shop": {"type": "postgres", "url": "%s", "user": "%s", "password": "%s"}}
                        """.formatted(postgres.url(), TestPostgres.USER, TestPostgres.PASSWORD),
                        "{\"connector\": \"local-mongodb\", \"collection\": \"rows\"}")
                .define(FileProject.LENIENT + """
                        , "sources": {"shop": {"connector": "shop", "table": "%s", "cursor": "n", %s}}
                        """.formatted(table, RARELY));
        assertThatExitOf(pull()).isZero();
        assertThat(cursor().out().strip()).isEqualTo("3");
        assertThat(runtime.api()
                        .call(ConnectorApi.TEST, new ConnectorApi.Trial(pipeline.project(), "shop", null))
                        .findings())
                .allMatch(finding -> finding.level() == Finding.Level.GOOD)
                .anyMatch(finding -> finding.message().contains("prices"));

        assertThatExitOf(cursor("--clear")).isZero();
        // The same content is no duplicate.
        assertThatExitOf(pull()).isZero();
        assertThat(cursor("--set", "yesterday").err()).contains("Write a number, a date or a time");
        assertThatExitOf(cursor("--set", "3")).isZero();
        assertThatExitOf(pull()).isZero();

        assertThat(project.numbers()).containsExactlyInAnyOrder(1, 2, 3, 1, 2, 3, 3);
    }

    private static String share(Path path, String stillFor) {
        return """
                {"share": {"connector": "local-folder", "path": "%s", "stillFor": "%s", %s}}
                """.formatted(path, stillFor, RARELY);
    }

    private void watch(Path path, String stillFor) {
        project.define(FileProject.TYPED + ", \"sources\": " + share(path, stillFor));
    }

    private static void edit(AdminApi api, PipelineRef ref, Consumer<ObjectNode> change) {
        var current = api.call(CatalogApi.PIPELINE, new CatalogApi.OfPipeline(ref));
        change.accept((ObjectNode) current.definition());
        api.call(
                CatalogApi.SAVE_PIPELINE,
                new CatalogApi.NewVersion(ref, current.summary().version(), current.definition(), null));
    }

    private static AbstractIntegerAssert<?> assertThatExitOf(Cli command) {
        return assertThat(command.exitCode()).as("%s", command);
    }

    private Cli pull() {
        return runtime.cli("sources", "pull", "--pipeline", pipeline.toString(), "--wait", "--json");
    }

    private Cli cursor(String... options) {
        return runtime.cli(Stream.concat(
                        Stream.of("sources", "cursor", "--pipeline", pipeline.toString(), "--source", "shop"),
                        Stream.of(options))
                .toArray(String[]::new));
    }

    private Receipt receipt(String name) {
        return project.receipts().stream()
                .filter(receipt -> receipt.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String metrics() throws Exception {
        try (var http = HttpClient.newHttpClient()) {
            return http.send(
                            HttpRequest.newBuilder(URI.create(runtime.url() + "/metrics"))
                                    .header(
                                            "Authorization",
                                            "Bearer " + runtime.credentials().adminToken())
                                    .build(),
                            HttpResponse.BodyHandlers.ofString())
                    .body();
        }
    }
}
