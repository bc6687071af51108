package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.runtime.testkit.FileProject;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestMariaDb;
import dev.sluice.runtime.testkit.TestPostgres;
import dev.sluice.runtime.testkit.TestRuntime;
import java.sql.Connection;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.bson.Document;
import org.junit.jupiter.api.Test;

/** Rows go from real databases through a runtime into real targets, under file options that are meant for other files. */
class PulledValuesTest {
    private static final String FILE =
            "{format: csv, encoding: UTF-16LE, recordPath: $.j, decimalMark: ',', dateOrder: mdy, headerRow: 3}";

    private final TestRuntime runtime = SharedRuntime.get();
    private final ProjectRef project = TestRuntime.newProject();
    private final TestPostgres postgres = TestPostgres.get();

    @Test
    void aPostgresTableIsCopiedExactly() throws Exception {
        String schema = postgres.newSchema();
        postgres.run("""
                SET search_path = %s; CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE TYPE pair AS (a int, b text);
                CREATE TABLE x (id int PRIMARY KEY, s text, c char(4), d numeric(30,3), n numeric, f real, g float8, m money, b boolean,
                  day date, tm time, tz timetz, ts timestamptz, wall timestamp, i interval, j jsonb, ints int[], texts text[],
                  times timestamptz[], blobs bytea[], by bytea, u uuid, e mood, bits varbit, r tstzrange, p pair, ip inet, at point,
                  twice json);
                CREATE TABLE copy (LIKE x);
                INSERT INTO x VALUES
                  (1, '007', 'a', 1.500, 1e40, 0.1, 1e300, 1234.5, true, '2026-01-02', '07:10:05.25', '07:10+05:30',
                   '2026-03-01 10:00:00.000001+05:30', '2026-03-29 02:30', '1 year -2 days 3.000001 seconds', '{"a": [{"b": 1.10}]}',
                   '{{1,2},{3,NULL}}', '{"a,b","","NULL",NULL}', '{"2026-01-01 00:00+01"}', '{"\\\\x00"}', '\\x00ff', gen_random_uuid(), 'ok',
                   B'0010', '[2026-01-01,2026-02-01)', '(1,"x y")', '10.0.0.1/8', '(1,2)');
                INSERT INTO x (id, s, n, f, g, day, ts, ints, by, j) VALUES
                  (2, '', 'NaN', 'Infinity', '-Infinity', 'infinity', '-infinity', '{}', '', '[]'),
                  (3, ' N/A ', 0.00000010, 16777216, 'NaN', '0001-01-01', '9999-12-31 23:59:59.999999+00', NULL, NULL, '"x"');
                INSERT INTO x (id, s) VALUES (4, NULL), (5, '=1+1'), (6, E'a\\n"b"\\\\\\uFEFF\\uFFFD\\u2028');
                INSERT INTO x (id, j) VALUES (11, '"123"'), (12, '""'), (13, '"[oops"'), (14, to_jsonb('{"a": 1}'::text)), (15, '123');
                UPDATE x SET twice = '{"a": 1, "a": 2}' WHERE id = 11;
                INSERT INTO x (id, s, d) VALUES (21, 'Total', 1.500)""".formatted(schema));

        apply("pg", schema + ".x", "[]", schema + ".copy");
        assertThat(FileProject.summary(run(1))).isEqualTo("succeeded 12=12+0+0");
        assertThat(postgres.run("SELECT copy::text FROM %s.copy ORDER BY id".formatted(schema)))
                .isEqualTo(postgres.run("SELECT x::text FROM %s.x ORDER BY id".formatted(schema)));
        assertThat(documents())
                .extracting(row -> row.get("s"))
                .startsWith("007", "", " N/A ", null, "=1+1")
                .endsWith("Total");
        assertThat(documents().getFirst().get("d")).hasToString("1.500");

        postgres.run("INSERT INTO %s.x (id) VALUES (22)".formatted(schema));
        assertThat(FileProject.summary(run(2))).isEqualTo("succeeded 1=1+0+0");
    }

    @Test
    void aMariaDbTableKeepsItsValuesUnderASchema() throws Exception {
        String database = TestMariaDb.get().newDatabase();
        String schema = postgres.newSchema();
        try (Connection connection = TestMariaDb.get().connect(database);
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    CREATE TABLE x (id int PRIMARY KEY, s text, d decimal(20,3), u bigint unsigned, f float, flag tinyint(1), day date,
                      tm time(2), at datetime(3), j json, zero date);
                    INSERT INTO x VALUES
                      (1, '', 1.230, 18446744073709551615, 1.2345678, 1, '2026-01-02', '07:10:05.25', '2026-01-02 03:04:05.678', '{"a": [1]}', '0000-00-00'),
                      (2, NULL, 1234, 0, 1e7, 0, NULL, NULL, NULL, NULL, NULL)""");
        }
        apply("maria", database + ".x", """
                [{name: id, type: int}, {name: s, type: string}, {name: d, type: decimal, scale: 3}, {name: u, type: decimal}, \
                {name: f, type: double}, {name: flag, type: boolean}, {name: day, type: date}, {name: tm, type: time}, \
                {name: at, type: timestamp}]""", schema + ".made");

        assertThat(FileProject.summary(run(1))).isEqualTo("succeeded 2=2+0+0");
        assertThat(postgres.run(
                        "SELECT (s, d, u, f, flag, day, tm, at AT TIME ZONE 'UTC', j->'a', zero)::text FROM %s.made ORDER BY id"
                                .formatted(schema)))
                .containsExactly(
                        "(\"\",1.230,18446744073709551615,1.2345678,t,2026-01-02,07:10:05.25,\"2026-01-02 03:04:05.678\",[1],0000-00-00)",
                        "(,1234.000,0,10000000,f,,,,,)");
        Document first = documents().getFirst();
        assertThat(Stream.of("s", "d", "u", "f").map(name -> first.get(name).toString()))
                .containsExactly("", "1.230", "18446744073709551615", "1.2345678");
        assertThat(first.getDate("at").toInstant()).hasToString("2026-01-02T03:04:05.678Z");
    }

    private void apply(String connector, String table, String fields, String target) {
        String maria = connector.equals("maria")
                ? "maria: {type: mysql, url: 'mysql://%s:%s@127.0.0.1:%d/test'}"
                        .formatted(
                                TestMariaDb.USER,
                                TestMariaDb.PASSWORD,
                                TestMariaDb.get().port())
                : "";
        runtime.apply(project, """
                connectors:
                  pg: {type: postgres, url: '%s', user: %s, password: %s}
                  %s
                pipelines:
                  - pipelineCode: p
                    file: %s
                    schema: {fields: %s}
                    sources: {s: {connector: %s, table: %s, cursor: id}}
                    startNodeId: both
                    nodes:
                      both: {type: condition-branching, filters: {a: {next: [table]}, b: {next: [documents]}}}
                      table: {type: end, target_id: table}
                      documents: {type: end, target_id: documents}
                    targets: {table: {connector: pg, table: %s}, documents: {connector: local-mongodb, collection: rows}}
                """.formatted(
                        postgres.url(),
                        TestPostgres.USER,
                        TestPostgres.PASSWORD,
                        maria,
                        FILE,
                        fields,
                        connector,
                        table,
                        target));
    }

    /** Pulls now, and waits for the end of the run with this number. */
    private Receipt run(int number) {
        PipelineRef pipeline = project.pipeline("p");
        runtime.api().call(SourceApi.PULL, new SourceApi.PullRequest(pipeline, null));
        return await().atMost(FileProject.TIMEOUT)
                .until(
                        () -> runtime.api()
                                .call(RunApi.LIST, RunApi.Query.of(pipeline))
                                .runs(),
                        runs -> runs.size() == number
                                && !runs.getFirst().status().isActive())
                .getFirst();
    }

    private List<Document> documents() {
        return runtime.data(project)
                .getCollection("rows")
                .find()
                .sort(new Document("id", 1))
                .into(new ArrayList<>());
    }
}
