package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.testkit.FileProject.summary;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TcpProxy;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's untyped columns are read in the formats that the file shows, by the types of an existing table. */
class PostgresFileFormatsTest {
    private final TestPostgres postgres = TestPostgres.get();
    private final TestRuntime runtime = SharedRuntime.get();
    private final FileProject project = new FileProject(runtime);
    private String table;

    @AutoClose
    private TcpProxy proxy;

    @Test
    void oneValueSettlesItsColumnThroughARenameAndForTheNextFileAndAReplay() throws Exception {
        define(
                "{type: transformation, transformation_fn: rename_key, transformation_params: {key: booked, to: Day}, next: [store]}");

        Receipt first = project.load("N;booked;Amount\n1;05/06/2026;1.234\n2;23/06/2026;2,5\n3;;\n");
        Receipt second = project.load("N;booked;Amount\n4;01/02/2026;1,5\n5;03/02/2026;-1\n");
        postgres.run("ALTER TABLE " + table + " DROP CONSTRAINT positive");
        runtime.cli("failures", "replay", "--pipeline", project.pipeline().toString(), "--all", "--wait");

        assertThat(summary(first)).isEqualTo("succeeded 3=3+0+0");
        assertThat(summary(second)).isEqualTo("partial 2=1+0+1");
        assertThat(rows())
                .containsExactly("1 2026-06-05 1234", "2 2026-06-23 2.5", "3", "4 2026-02-01 1.5", "5 2026-02-03 -1");
    }

    @Test
    void aFileThatStaysAmbiguousIsHeldUntilItIsAnswered() throws Exception {
        define(
                "{type: transformation, transformation_fn: remove_key, transformation_params: {key: note}, next: [store]}");

        Receipt held = project.load("n,day,note\n1,05/06/2026,a\n");
        assertThat(summary(held)).isEqualTo("held 0=0+0+0");
        assertThat(Json.text(runtime.api()
                        .call(RunApi.QUESTION, new RunApi.OfRun(held.runId()))
                        .choices()))
                .contains("6 May 2026", "5 June 2026");
        runtime.cli("runs", "resume", held.runId(), "--date-order", "mdy", "--wait");

        assertThat(rows()).containsExactly("1 2026-05-06");
    }

    @Test
    void aColumnThatAStepReadsInItsOwnFormatIsNotAskedAbout() throws Exception {
        define(
                "{type: transformation, transformation_fn: cast, transformation_params: {key: day, type: date, format: dmy}, next: [store]}");

        project.load("n,day\n1,05/06/2026\n");

        assertThat(rows()).containsExactly("1 2026-06-05");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{type: transformation, transformation_fn: replace_value, transformation_params: {key: amount, from: none, to: 1}, next: [store]}",
                "{type: transformation, transformation_fn: compute, transformation_params: {key: amount, expression: record.amount * 1}, next: [store]}",
                "{type: condition-branching, filters: {some: {filter: {check: {key: amount, operator: lt, value: 100}}, next: [store]}}}"
            })
    void aPointThatMayStandBetweenThousandsFailsWhereTheFileSeemsToHaveDecimalCommas(String node) throws Exception {
        define(node);
        if (node.contains("branching")) {
            postgres.run("ALTER TABLE " + table + " DROP CONSTRAINT positive, ALTER amount TYPE text");
        }

        Receipt continental = project.load("n;amount\n1;1.234\n2;7\n");
        Receipt plain = project.load("n,amount\n3,1.234\n");

        assertThat(summary(continental)).isEqualTo("partial 2=1+0+1");
        assertThat(summary(plain)).isEqualTo("succeeded 1=1+0+0");
        assertThat(rows()).containsExactly("2 7", "3 1.234");
    }

    @Test
    void theFirstValueOfALateFieldTypesItsColumnAlthoughTheNextBatchFollowsAtOnce() throws Exception {
        define(
                "{type: transformation, transformation_fn: remove_key, transformation_params: {key: note}, next: [store]}");
        postgres.run("DROP TABLE " + table);
        String file = project.key("late", "jsonl");

        project.put(
                file,
                IntStream.rangeClosed(1, 20_001)
                        .mapToObj(n -> "{\"note\": 0, \"n\": " + n
                                + (n == 20_000 ? ", \"v\": \"x\"" : n == 20_001 ? ", \"v\": 1" : "") + "}\n")
                        .collect(Collectors.joining()));

        assertThat(summary(project.settled(file))).isEqualTo("succeeded 20001=20001+0+0");
        assertThat(postgres.run("SELECT v FROM " + table + " WHERE v IS NOT NULL ORDER BY n"))
                .containsExactly("x", "1");
    }

    @Test
    void aFileWaitsForATableThatCannotBeAskedForItsColumns() throws Exception {
        define(
                "{type: transformation, transformation_fn: remove_key, transformation_params: {key: note}, next: [store]}");
        proxy.down(true);
        String file = project.key("waiting", "csv");
        project.put(file, "n,day,note\n1,05/06/2026,a\n2,23/06/2026,b\n");
        project.when(file, receipt -> receipt.status().code().equals("running"));

        proxy.down(false);

        assertThat(summary(project.settled(file))).isEqualTo("succeeded 2=2+0+0");
        assertThat(rows()).containsExactly("1 2026-06-05", "2 2026-06-23");
    }

    private void define(String firstNode) throws Exception {
        proxy = new TcpProxy(postgres.port());
        table = postgres.newSchema() + ".rows";
        postgres.run(
                "CREATE TABLE " + table + " (n int, day date, amount numeric CONSTRAINT positive CHECK (amount > 0))");
        runtime.apply(project.pipeline().project(), """
                connectors: {db: {type: postgres, url: "postgresql://127.0.0.1:%d/postgres", user: %s, password: %s}}
                pipelines:
                  - pipelineCode: %s
                    startNodeId: first
                    nodes: {first: %s, store: {type: end, target_id: out}}
                    targets: {out: {connector: db, table: %s}}
                """.formatted(
                        proxy.port(), TestPostgres.USER, TestPostgres.PASSWORD, project.code(), firstNode, table));
    }

    private List<String> rows() throws SQLException {
        return postgres.run("SELECT concat_ws(' ', n, day, amount) FROM " + table + " ORDER BY n");
    }
}
