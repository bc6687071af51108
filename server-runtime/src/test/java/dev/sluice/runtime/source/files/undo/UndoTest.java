package dev.sluice.runtime.source.files.undo;

import static dev.sluice.runtime.testkit.FileProject.LENIENT;
import static dev.sluice.runtime.testkit.FileProject.TYPED;
import static dev.sluice.runtime.testkit.FileProject.csv;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.HttpSink;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TcpProxy;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UndoTest {
    private static final String TABLE = "{connector: pg, table: rows}";
    private static final String KEYED = "{connector: pg, table: rows, keyFields: [n]}";

    private final UndoProject project = new UndoProject(SharedRuntime.get());
    private final FileProject files = project.files;

    UndoTest() throws SQLException {}

    @Test
    void aWrongFileIsPreviewedAndTakenBackExceptForWhatAPersonChanged() throws Exception {
        project.define(TYPED, Map.of("out", KEYED));
        files.load(csv(1, 3));
        Receipt wrong = files.load("n,close\n2,20\n3,30\n4,40\n5,n/a\n");
        project.sql("UPDATE $.rows SET close = 33 WHERE n = 3");

        Cli preview = project.undo(wrong, "--preview");
        assertThat(preview.out())
                .contains("1 removed, 1 restored, 1 kept, 1 open failure archived", "kept, changed since", "2.5");
        assertThat(project.sql("SELECT count(*) FROM $.rows")).containsExactly("4");

        assertThat(project.undone(wrong)).isEqualTo("partial removed=1 restored=1 kept=1 notUndone=0");
        assertThat(project.undone(wrong)).isEqualTo("partial removed=1 restored=1 kept=1 notUndone=0");
        assertThat(project.sql("SELECT n || '=' || close FROM $.rows ORDER BY n"))
                .containsExactly("1=1.5", "2=2.5", "3=33");
        assertThat(project.undo(wrong, "--kept", "--json").json().toString()).contains("\"out\"", "33");
        assertThat(project.receipt(wrong))
                .returns(Status.UNDONE, Receipt::status)
                .returns(0L, Receipt::open);
        assertThat(files.failures("archived")).singleElement().asString().contains("was undone");
    }

    @Test
    void aRestoredFailureGoesEverywhereButWhereItCannotBeTakenBackAndCanBeUndoneAgain() throws Exception {
        try (var sink = new HttpSink()) {
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            project.sql("CREATE TABLE $.rows (n int CONSTRAINT small CHECK (n < 3), close numeric)");
            project.define(TYPED, Map.of("table", TABLE, "documents", UndoProject.MONGO, "hook", "{connector: sink}"));
            Receipt run = files.load(csv(1, 3));

            assertThat(project.undone(run)).isEqualTo("partial removed=5 restored=0 kept=0 notUndone=3");
            assertThat(project.undo(run).out()).contains("What was sent to sink cannot be taken back");
            assertThat(project.receipt(run).status()).isEqualTo(Status.UNDONE);

            project.sql("ALTER TABLE $.rows DROP CONSTRAINT small");
            project.failures("restore", "--run", run.runId());
            project.replay(run);
            assertThat(project.sql("SELECT n FROM $.rows")).containsExactly("3");
            assertThat(files.numbers()).containsExactly(3);
            assertThat(sink.received()).hasSize(3);

            assertThat(project.undone(run)).isEqualTo("succeeded removed=2 restored=0 kept=0 notUndone=0");
            assertThat(project.sql("SELECT n FROM $.rows")).isEmpty();
            assertThat(files.numbers()).isEmpty();
        }
    }

    @Test
    void aCorrectedExportIsUndoneAloneOrWithTheRunThatItCorrects() {
        project.define(TYPED, Map.of("out", UndoProject.MONGO));
        Receipt run = files.load(csv(1, 4, n -> n > 2));
        String corrected = project.failures("export", "--format", "csv").out().replace("n/a", "7.5");
        Receipt export = files.load(corrected);

        assertThat(project.undone(export)).isEqualTo("succeeded removed=2 restored=0 kept=0 notUndone=0");
        assertThat(files.numbers()).containsExactly(1, 2);
        assertThat(project.receipt(run).open()).isEqualTo(2);
        assertThat(project.receipt(run).targets().get("out").inserted()).isEqualTo(2);

        Receipt second = files.load(corrected);
        assertThat(files.numbers()).containsExactly(1, 2, 3, 4);
        assertThat(project.undone(run)).isEqualTo("succeeded removed=4 restored=0 kept=0 notUndone=0");
        assertThat(project.undone(second)).isEqualTo("succeeded removed=0 restored=0 kept=0 notUndone=0");
        assertThat(files.numbers()).isEmpty();
        assertThat(files.failures("open")).isEmpty();
    }

    @Test
    void aReplayAndAnExportThatAreAtTheTargetAreWaitedFor() throws Exception {
        project.define(TYPED, Map.of("out", TABLE));
        Receipt run = files.load(csv(1, 60, n -> n > 10));
        String corrected = project.failures("export", "--format", "csv", "--search", "$.n = 60")
                .out();
        project.define(LENIENT, Map.of("out", "{connector: pg, table: late}"));
        project.sql("CREATE TABLE $.late (n int, close text)");
        String key = files.key("corrected", "csv");

        try (Connection lock =
                DriverManager.getConnection(TestPostgres.get().url(), TestPostgres.USER, TestPostgres.PASSWORD)) {
            lock.setAutoCommit(false);
            lock.createStatement().execute("LOCK " + project.schema + ".late IN SHARE MODE");
            files.put(key, corrected);
            awaitWriters(1);
            project.failures("replay", "--run", run.runId());
            awaitWriters(2);
            Cli started = project.undo(run);
            assertThat(started.exitCode()).as("%s", started).isZero();
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> files.failures("open").isEmpty());
            assertThat(project.receipt(run).status()).isEqualTo(Status.UNDOING);
        }

        assertThat(project.undone(run)).startsWith("succeeded");
        files.settled(key);
        assertThat(project.sql("SELECT n FROM $.rows UNION ALL SELECT n FROM $.late"))
                .isEmpty();
        assertThat(project.receipt(run).open()).isZero();
    }

    @Test
    void parentAndChildTablesAreUndoneWhole() throws Exception {
        project.sql("""
                CREATE TABLE $.parent (n int PRIMARY KEY, close numeric);
                CREATE TABLE $.child (n int, close numeric)""");
        project.define(
                TYPED,
                Map.of("a", "{connector: pg, table: parent, keyFields: [n]}", "b", "{connector: pg, table: child}"));
        Receipt run = files.load(csv(1, 3));
        project.sql("ALTER TABLE $.child ADD FOREIGN KEY (n) REFERENCES $.parent ON DELETE CASCADE");

        assertThat(project.undo(run, "--preview").out()).contains("6 removed, 0 restored, 0 kept");
        assertThat(project.undone(run)).isEqualTo("succeeded removed=6 restored=0 kept=0 notUndone=0");
        assertThat(project.sql("SELECT n FROM $.parent UNION ALL SELECT n FROM $.child"))
                .isEmpty();
    }

    @Test
    void aRunIsNotUndoneWhileItsTargetIsDownOrElsewhere() throws Exception {
        try (var proxy = new TcpProxy(TestPostgres.get().port())) {
            project.pointAt(proxy.port(), project.schema);
            project.define(TYPED, Map.of("out", TABLE));
            Receipt run = files.load(csv(1, 3));

            project.pointAt(proxy.port(), TestPostgres.get().newSchema());
            project.define(TYPED, Map.of("out", TABLE));
            assertThat(project.undo(run, "--preview").out()).contains("3 not undone", "pointed elsewhere");
            assertThat(project.undone(run)).isEqualTo("partial removed=0 restored=0 kept=0 notUndone=3");
            assertThat(project.receipt(run).status()).isEqualTo(Status.SUCCEEDED);

            project.pointAt(proxy.port(), project.schema);
            project.define(TYPED, Map.of("out", TABLE));
            proxy.down(true);
            assertThat(project.undone(run)).startsWith("paused");
            assertThat(project.receipt(run).status()).isEqualTo(Status.UNDOING);
            assertThat(project.receipt(run).undo().reason()).contains("unavailable", "undo the run again");

            await().atMost(FileProject.TIMEOUT).until(() -> hasAlert(run));

            Cli cancel = project.runtime.cli("runs", "cancel", run.runId());
            assertThat(cancel.exitCode()).as("%s", cancel).isZero();
            assertThat(project.receipt(run).status()).isEqualTo(Status.CANCELLED);
            assertThat(project.receipt(run).reason()).contains("undo was cancelled");
            await().atMost(FileProject.TIMEOUT).until(() -> !hasAlert(run));
            assertThat(project.undone(run)).startsWith("paused");

            proxy.down(false);
            assertThat(project.undone(run)).isEqualTo("succeeded removed=3 restored=0 kept=0 notUndone=0");
            assertThat(project.sql("SELECT n FROM $.rows")).isEmpty();
        }
    }

    @Test
    void aHeldRunIsUndonePastItsCheckpointAndCanBeRunAgain() {
        try (var sink = new HttpSink()) {
            sink.answer(
                    request -> HttpSink.Answer.of(request.body().at("/0/data/n").asInt() > 1000 ? 503 : 200));
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            project.define(TYPED, Map.of("out", UndoProject.MONGO, "hook", "{connector: sink}"));
            Receipt held = files.load(csv(1, 1500));
            assertThat(FileProject.summary(held)).isEqualTo("held 1000=1000+0+0");

            assertThat(project.undone(held)).isEqualTo("partial removed=1500 restored=0 kept=0 notUndone=1000");
            assertThat(project.receipt(held))
                    .returns(Status.UNDONE, Receipt::status)
                    .returns(null, Receipt::hold);

            sink.answer(200);
            Cli again = project.runtime.cli("runs", "again", held.runId(), "--wait");
            assertThat(again.exitCode()).as("%s", again).isZero();
            assertThat(files.rows().countDocuments()).isEqualTo(1500);
            assertThat(sink.received()).hasSize(1500);
        }
    }

    @Test
    void uploadersSeeNoRowsAndAnalystsNoSensitiveValues() {
        try (var team = new TestOrganisation()) {
            team.fileProject().define("""
                    "schema": {"fields": [{"name": "n", "type": "int"}, {"name": "close", "sensitive": true, "type": "string"}]}""");
            var uploader = team.join(Role.UPLOADER).api();
            var run =
                    new RunApi.OfRun(team.load(uploader, "n,close\n7,planted\n").runId());

            UndoApi.Undo own = uploader.call(UndoApi.PREVIEW, run);
            assertThat(own.removed()).isEqualTo(1);
            assertThat(own.targets().getFirst().rows()).isEmpty();
            assertThat(Json.text(team.join(Role.ANALYST).api().call(UndoApi.PREVIEW, run)))
                    .contains("\"n\":7")
                    .doesNotContain("planted");
            assertThat(Json.text(team.owner().call(UndoApi.PREVIEW, run))).contains("planted");

            uploader.call(UndoApi.START, run);
            assertThat(project.runtime.cli("audit", "--json").out()).contains("run.undo");
        }
    }

    @Test
    void deletingThePipelineDeletesTheEarlierValuesAndKeepsTheRows() throws Exception {
        project.define(TYPED, Map.of("out", KEYED));
        files.load(csv(1, 3));
        Receipt run = files.load(csv(2, 4));
        assertThat(project.sql("SELECT key FROM $.sluice_undo WHERE key <> '[format]'"))
                .isNotEmpty();

        var api = project.runtime.api();
        var impact = api.call(DeletionApi.PIPELINE_IMPACT, new CatalogApi.OfPipeline(files.pipeline()));
        api.call(DeletionApi.DELETE_PIPELINE, new DeletionApi.PipelineDeletion(files.pipeline(), impact.lost()));

        await().atMost(FileProject.TIMEOUT)
                .until(() -> project.sql("SELECT key FROM $.sluice_undo WHERE key <> '[format]'")
                        .isEmpty());
        assertThat(project.sql("SELECT n FROM $.rows")).hasSize(4);
        assertThat(project.undo(run).err()).contains("was deleted");
    }

    @Test
    void aPipelineThatIsDeletedDuringAnUndoLosesItsEarlierValuesWhenTheTargetIsBack() throws Exception {
        try (var proxy = new TcpProxy(TestPostgres.get().port())) {
            project.pointAt(proxy.port(), project.schema);
            project.define(TYPED, Map.of("out", KEYED));
            files.load(csv(1, 3));
            Receipt run = files.load(csv(2, 4));
            proxy.down(true);
            project.undo(run);

            var api = project.runtime.api();
            var impact = api.call(
                    DeletionApi.PROJECT_IMPACT,
                    new CatalogApi.OfProject(files.pipeline().project()));
            api.call(
                    DeletionApi.DELETE_PROJECT,
                    new DeletionApi.ProjectDeletion(files.pipeline().project(), impact.lost()));
            Receipt ended = project.when(run, now -> now.status() == Status.CANCELLED);
            assertThat(ended.reason()).contains("undo had not ended");
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> project.runtime.logTail().contains(files.pipeline() + " still has its notes"));

            proxy.down(false);
            await().atMost(FileProject.TIMEOUT)
                    .until(() -> project.sql("SELECT key FROM $.sluice_undo WHERE key <> '[format]'")
                            .isEmpty());
            assertThat(project.sql("SELECT n FROM $.rows")).hasSize(4);
        }
    }

    @Test
    void rowsAreCountedOnceAfterTheKeysOfACollectionChanged() throws Exception {
        project.define(TYPED, Map.of("out", "{connector: local-mongodb, collection: rows, keyFields: [n]}"));
        Receipt run = files.load("n,close\n1,1.5\n2,n/a\n");
        project.define(TYPED, Map.of("out", "{connector: local-mongodb, collection: rows, keyFields: [n, close]}"));
        project.repair("""
                {"transformation_fn": "add_key", "transformation_params": {"key": "close", "value": "0"}}""");

        assertThat(project.undone(run)).isEqualTo("succeeded removed=2 restored=0 kept=0 notUndone=0");
        assertThat(files.rows().countDocuments()).isZero();
    }

    @Test
    void twoTargetsThatWriteTheSameKeysAreUndoneWhole() {
        project.define(TYPED, Map.of("one", KEYED, "two", KEYED));

        assertThat(project.undone(files.load(csv(1, 3))))
                .isEqualTo("succeeded removed=3 restored=0 kept=0 notUndone=0");
    }

    @Test
    void whatAnEndpointTookPastTheCheckpointCountsAsNotUndone() {
        try (var sink = new HttpSink()) {
            sink.answer(
                    request -> HttpSink.Answer.of(request.body().at("/0/data/n").asInt() > 500 ? 503 : 200));
            project.connector("sink", "{type: http, url: '" + sink.url() + "'}");
            project.define(TYPED, Map.of("hook", "{connector: sink}"));
            Receipt held = files.load(csv(1, 900));

            assertThat(FileProject.summary(held)).isEqualTo("held 0=0+0+0");
            assertThat(project.undone(held)).isEqualTo("partial removed=0 restored=0 kept=0 notUndone=500");
        }
    }

    private boolean hasAlert(Receipt run) {
        return project.runtime.api().call(AlertApi.LIST).alerts().stream()
                .anyMatch(alert -> run.runId().equals(alert.runId()) && alert.endedAt() == null);
    }

    private void awaitWriters(int writers) {
        await().atMost(FileProject.TIMEOUT)
                .until(() -> Integer.parseInt(project.sql(
                                        "SELECT count(*) FROM pg_stat_activity a WHERE EXISTS (SELECT FROM"
                                                + " pg_locks WHERE relation = '$.late'::regclass AND pid = ANY (pg_blocking_pids(a.pid)))")
                                .getFirst())
                        >= writers);
    }
}
