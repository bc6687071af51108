package dev.sluice.runtime.cli.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FailingProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApplyCommandTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final PipelineRef pipeline = TestRuntime.newProject().pipeline("orders");
    private final String bundle =
            """
            organisation: %s
            project: %s
            connectors: {shop: {type: http, url: "http://127.0.0.1:1"}}
            pipelines:
              - pipelineCode: orders
                pipelineName: First
                startNodeId: store
                nodes: {store: {type: end, target_id: shop}}
                targets: {shop: {connector: shop}}
            """.formatted(pipeline.project().organisation(), pipeline.project().project());

    @TempDir
    Path folder;

    @BeforeEach
    void create() throws IOException {
        assertThat(apply(bundle).exitCode()).isZero();
    }

    @Test
    void anOlderExportIsRefusedWholeWithEachChangeThatItWouldUndoUnlessItIsForced() throws IOException {
        String older = export().replace("127.0.0.1:1", "127.0.0.1:2");
        runtime.api()
                .call(
                        ReplayApi.SAVE_REPAIR,
                        new ReplayApi.SavedRepair(pipeline, FailingProject.json(FailingProject.ZERO_FOR_NA), null));
        pause(true);
        String newer = export();

        Cli refused = apply(older);
        Cli dryRun = apply(older, "--dry-run");
        Cli forcedDryRun = apply(older, "--dry-run", "--force");

        assertThat(older).contains("\"basedOn\": 1");
        assertThat(Stream.of(refused, dryRun, forcedDryRun).map(Cli::exitCode)).containsExactly(1, 1, 0);
        assertThat(refused.err())
                .contains("orders version 2", "changed prepare", "version 3", "changed paused", "--force");
        assertThat(dryRun.out()).contains("connector shop updated", "pipeline orders updated", "changed paused");
        assertThat(export()).isEqualTo(newer);

        assertThat(apply(older, "--force").exitCode()).isZero();
        assertThat(export()).contains("\"basedOn\": 4").doesNotContain("paused", "prepare");
        assertThat(apply(older.replace("First", "Second")).exitCode()).isZero();
    }

    @Test
    void aFileIsEditedAndAppliedAgainAndAgainAlsoAfterAPauseThatHasEnded() throws IOException {
        String exported = export();
        pause(true);
        pause(false);

        for (String name : new String[] {"Second", "Second", "Third"}) {
            assertThat(apply(exported.replace("First", name)).exitCode()).isZero();
            assertThat(apply(bundle.replace("First", name + "!")).exitCode()).isZero();
        }
    }

    @Test
    void withoutBasedOnWhatCameSinceTheLastApplyIsKept() throws IOException {
        String second = bundle.replace("First", "Second");
        apply(second);
        runtime.api().call(VersionApi.ROLL_BACK, new VersionApi.Rollback(pipeline, 1, 2, "Applied from a bundle"));

        assertThat(apply(second).err()).contains("version 3", "changed pipelineName");
        assertThat(apply(bundle).err()).startsWith("Nothing changed");
        assertThat(apply(second).exitCode()).isZero();
    }

    @Test
    void aChangeStaysProtectedFromAnOlderExportAfterANewerOneWasApplied() throws IOException {
        String older = export();
        pause(true);

        assertThat(apply(export().replace("First", "Second")).exitCode()).isZero();
        assertThat(apply(older).err()).contains("version 2", "changed paused");
    }

    @Test
    void anOlderExportDoesNotResetAnEditedConnectorButANewerOneMayChangeIt() throws IOException {
        String older = export();
        runtime.api()
                .call(
                        ConnectorApi.SAVE,
                        new ConnectorApi.Definition(
                                pipeline.project(),
                                "shop",
                                Json.object().put("type", "http").put("url", "http://127.0.0.1:2")));

        assertThat(apply(older).err()).contains("connector shop changed url", "--force");
        assertThat(export()).contains("127.0.0.1:2");
        assertThat(apply(export().replace("127.0.0.1:2", "127.0.0.1:3")).exitCode())
                .isZero();
        assertThat(apply(older).exitCode()).isOne();
        assertThat(apply(older, "--force").exitCode()).isZero();
        assertThat(apply(older.replace("127.0.0.1:1", "127.0.0.1:2")).exitCode())
                .isZero();
        assertThat(apply(older).exitCode()).isZero();
    }

    @Test
    void aRefusalAndADryRunStoreNoSalt() throws IOException {
        String salted = bundle.replace(
                "pipelineName: First",
                "prepare: [{transformation_fn: hash, transformation_params: {key: a, salt: pepper}}]");
        var salts = runtime.mongo().getDatabase("sluice").getCollection("salts");
        long before = salts.countDocuments();
        pause(true);

        assertThat(apply(salted).exitCode()).isOne();
        assertThat(apply(salted, "--dry-run", "--force").exitCode()).isZero();
        assertThat(salts.countDocuments()).isEqualTo(before);
        assertThat(apply(salted, "--force").exitCode()).isZero();
        assertThat(salts.countDocuments()).isEqualTo(before + 1);
    }

    @Test
    void aDryRunCreatesNothing() throws IOException {
        String organisation = TestRuntime.newProject().organisation();

        Cli dryRun = apply(bundle.replace(pipeline.project().organisation(), organisation), "--dry-run");

        assertThat(dryRun.exitCode()).isZero();
        assertThat(dryRun.out()).contains("pipeline orders created");
        assertThat(runtime.api().call(CatalogApi.CATALOG).organisations())
                .noneMatch(each -> each.code().equals(organisation));
    }

    private void pause(boolean paused) {
        runtime.api().call(CatalogApi.SET_STATE, new CatalogApi.NewState(pipeline, null, paused));
    }

    private String export() {
        return runtime.cli("export", "--project", pipeline.project().toString()).out();
    }

    private Cli apply(String text, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("bundle"), text);
        return runtime.cli(Stream.concat(Stream.of("apply", file.toString()), Stream.of(options))
                .toArray(String[]::new));
    }
}
