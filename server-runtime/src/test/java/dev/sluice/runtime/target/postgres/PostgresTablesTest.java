package dev.sluice.runtime.target.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.TestPostgres;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads tables of many kinds as a user with few permissions, and reads them back by SQL. */
class PostgresTablesTest {
    private static final String KEYED = "[\"id\"]";

    private final TestPostgres postgres = TestPostgres.get();

    @AutoClose
    private final ConnectionPools pools = new ConnectionPools();

    /** The name of both the schema and the user. */
    private String schema;

    private PostgresConnector connector;
    private PostgresTarget target;
    private Pipeline pipeline;

    @BeforeEach
    void start() throws SQLException {
        schema = postgres.newSchema();
        postgres.run("""
                CREATE EXTENSION IF NOT EXISTS ltree; CREATE EXTENSION IF NOT EXISTS citext;
                REVOKE TEMP ON DATABASE postgres FROM PUBLIC;
                CREATE ROLE %1$s LOGIN PASSWORD '%2$s'; GRANT ALL ON SCHEMA %1$s TO %1$s;
                CREATE DOMAIN %1$s.amount AS numeric(10, 2); CREATE DOMAIN %1$s.price AS %1$s.amount;
                CREATE DOMAIN %1$s.code AS varchar(3)""".formatted(schema, TestPostgres.PASSWORD));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            date          | "23/06/2026"                     | 2026-06-23
            date          | "infinity"                       | infinity
            date          | "05/06/2026"                     | fails: day or its month first
            date          | "today"                          | fails: is not a date
            date          | "2026-03-15T18:00:00Z"           | fails: has a time of day
            timestamp     | "2026-03-15 18:00+02:00"         | 2026-03-15 16:00:00
            timestamptz   | "2026-12-31T23:59:59.9999999Z"   | 2026-12-31 23:59:59.999999+00
            timestamp(0)  | "2026-12-31T23:59:59.9Z"         | 2026-12-31 23:59:59
            time(3)       | "11:59:59.9999 p.m."             | 23:59:59.999
            time          | "18:00+02:00"                    | fails: is not a time of day
            timetz        | "18:00:00.9999999+02:00"         | 18:00:00.999999+02
            interval(0)   | "1 day 00:00:01.9"               | 1 day 00:00:01
            daterange     | "[23/06/2026,)"                  | [2026-06-23,)
            daterange     | "[05/06/2026,2026-07-01)"        | fails: day or its month first
            int           | ""                               | NULL
            int           | " 007 "                          | 7
            int           | 10.0                             | 10
            int           | 1.5                              | fails: is not a whole number
            int           | 99999999999                      | fails: too large
            uuid          | " "                              | NULL
            boolean       | "ja"                             | true
            text          | ""                               | ``
            varchar(3)    | "abc  "                          | fails: is too long
            code          | "abcd"                           | fails: is too long
            numeric(10,2) | "1.500"                          | 1.50
            numeric(10,2) | 1.005                            | fails: would be rounded
            price         | 1.005                            | fails: would be rounded
            money         | "1234.5"                         | $1,234.50
            money         | 1.005                            | fails: would be rounded
            float8        | "0.10000000000000001"            | 0.1
            float8        | "0.10000000000000002"            | 0.10000000000000002
            float8        | "0.100000000000000001"           | fails: would be rounded
            real          | 16777217                         | fails: would be rounded
            jsonb         | "{\\"a\\": [1.10]}"              | {"a": [1.10]}
            jsonb         | "01234"                          | "01234"
            jsonb         | "{\\"a\\": "                     | fails: is not well-formed JSON
            jsonb[]       | [{"a": 1}, [2], "3"]             | {"{\\"a\\": 1}",[2],"\\"3\\""}
            text[]        | ["a,b", null, "NULL", "", "\\\\"] | {"a,b",NULL,"NULL","","\\\\"}
            text[]        | "[\\"a\\", 1]"                   | {a,1}
            text[]        | "{a,b}"                          | {a,b}
            text[]        | "a"                              | fails: is not a list
            int[]         | [[1, "02"], [3, 4]]              | {{1,2},{3,4}}
            int[]         | "{1,NULL}"                       | {1,NULL}
            price[]       | [1.005]                          | fails: would be rounded
            date[]        | "{05/06/2026}"                   | fails: day or its month first
            ltree         | "a..b"                           | fails: syntax error
            """)
    void aValueIsReadByTheTypeOfItsColumn(String type, String value, String expected) throws Exception {
        for (String keys : List.of("[]", KEYED)) {
            create("DROP TABLE IF EXISTS rows, sluice_deliveries; CREATE TABLE rows (id int, v " + type + ")", keys);

            List<Problem> problems = deliver("{'id': 1}", "{'id': 2, 'v': " + value + "}", "{'id': 3}");

            if (expected.startsWith("fails: ")) {
                assertRefused(problems, expected.substring("fails: ".length()));
                assertThat(select("id")).containsExactly("1", "3");
            } else {
                assertThat(problems).isEmpty();
                assertThat(select("coalesce(v::text, 'NULL')")).containsExactly("NULL", expected, "NULL");
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int         | 007                                  | 7
            numeric     | 1.0                                  | 1.00
            uuid        | A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11 | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            citext      | Ann                                  | ANN
            date        | 23/06/2026                           | 2026-06-23
            timestamptz | 2026-03-15 18:00+02:00               | 2026-03-15T16:00:00Z
            """)
    void twoSpellingsOfAKeyAreOneRow(String type, String first, String second) throws Exception {
        create("CREATE TABLE rows (id " + type + ", a text, b text)", KEYED);
        String record = "{'id': '%s', '%s': '%s'}";

        assertThat(deliver(List.of(
                        event(2, record.formatted(first, "a", "new")), event(3, record.formatted(second, "b", "new")))))
                .isEmpty();
        assertThat(deliver(List.of(event(1, record.formatted(second, "a", "old")))))
                .isEmpty();

        assertThat(select("a || b")).containsExactly("newnew");
    }

    @Test
    void aKeyThatWouldBeCutFails() throws Exception {
        create("CREATE TABLE rows (id timestamp(1))", KEYED);

        assertRefused(
                deliver("{'id': '2026-03-15T09:00:00.5Z'}", "{'id': '2026-03-15T09:00:00.51Z'}"), "is finer than");

        assertThat(select("id")).containsExactly("2026-03-15 09:00:00.5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT", "CREATE TABLE rows (id int, email text, phone text, n int)"})
    void partialRecordsGiveTheSameRowsHoweverTheirBatchesAreCutOrderedAndRepeated(String table) throws Exception {
        var random = new Random(16);
        List<Delivery> records = new ArrayList<>();
        List<ObjectNode> expected =
                IntStream.range(0, 4).mapToObj(_ -> Json.object()).toList();
        for (int n = 0; n < 60; n++) {
            int id = random.nextInt(expected.size());
            records.add(event(
                    n,
                    "{'id': %d, '%s': %s, 'n': %d}"
                            .formatted(
                                    id,
                                    random.nextInt(4) == 0 ? "email" : "phone",
                                    random.nextInt(5) == 0 ? "null" : "'v" + n + "'",
                                    n)));
            expected.get(id).setAll(records.getLast().data());
        }

        for (int size : List.of(1, 7, 60)) {
            create("DROP TABLE IF EXISTS rows, sluice_deliveries; " + table, KEYED);
            List<List<Delivery>> batches = new ArrayList<>(
                    records.stream().gather(Gatherers.windowFixed(size)).toList());
            batches.add(records.subList(20, 30));
            Collections.shuffle(batches, random);
            batches.forEach(batch -> assertThat(deliver(batch)).isEmpty());

            assertThat(select("jsonb_strip_nulls(to_jsonb(rows))"))
                    .map(row -> Json.read(row, ObjectNode.class))
                    .isEqualTo(expected.stream()
                            .map(row -> row.deepCopy().removeNulls())
                            .toList());
        }
    }

    @Test
    void aKeyThatRepeatsTooOftenForOneTransactionKeepsItsLatestValues() throws Exception {
        create("CREATE TABLE rows (id int, n int CHECK (n <> 300), note text)", KEYED);

        assertRefused(
                deliver(IntStream.range(0, 450)
                        .mapToObj(n -> n == 5 ? "{'id': 1, 'note': 'kept'}" : "{'id': 1, 'n': " + n + "}")
                        .toArray(String[]::new)),
                "check constraint");

        assertThat(select("n || note")).containsExactly("449kept");
    }

    @Test
    void aBadRecordFailsAlthoughALaterOneReplacesIt() throws Exception {
        create("CREATE TABLE rows (id int, n int CHECK (n > 0), note text NOT NULL)", KEYED);

        assertRefused(deliver("{'id': 1, 'note': 'a'}", "{'id': 1, 'n': -1}", "{'id': 1, 'n': 2}"), "check constraint");

        assertThat(select("n || note")).containsExactly("2a");
    }

    @Test
    void aKeyThatAnEarlierReleaseRecordedStillHoldsOffOlderRecords() throws Exception {
        create("CREATE TABLE rows (id int, a text, b text)", KEYED);
        Delivery stored = event(5, "{'id': 7, 'a': 'new'}");
        deliver(List.of(stored));
        assertThat(postgres.run("UPDATE %s.sluice_deliveries SET arrived = '%s' RETURNING key"
                        .formatted(schema, stored.arrivalOrder())))
                .containsExactly(stored.keyDigest(target.keys(), Object::toString));

        assertThat(deliver(List.of(event(4, "{'id': 7, 'a': 'old'}"), event(6, "{'id': 7, 'b': 'newer'}"))))
                .isEmpty();

        assertThat(select("a || b")).containsExactly("newnewer");
    }

    @Test
    void textThatIsNoNumberIsNotMadeOneInAColumnThatANumberCreated() throws Exception {
        create("SELECT", "[]");
        String[] records = {"{'id': 1, 'zip': 1234}", "{'id': 2, 'zip': '01234'}", "{'id': 3, 'zip': '4321'}"};
        assertRefused(deliver(records), "is unlike the values");

        postgres.run("ALTER TABLE " + schema + ".rows ALTER zip TYPE text");

        assertThat(deliver(records)).isEmpty();
        assertThat(select("zip")).containsExactly("1234", "01234", "4321");
    }

    @ParameterizedTest
    @ValueSource(strings = {"U0001", "08006", "40001", "42501"})
    void aTriggersOwnCodeFailsItsRecordAlone(String code) throws Exception {
        create(withTrigger("IF NEW.id = 2 THEN RAISE 'not two' USING ERRCODE = '" + code + "'; END IF"), "[]");

        assertRefused(deliver("{'id': 1}", "{'id': 2}", "{'id': 3}"), "not two");

        assertThat(select("id")).containsExactly("1", "3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE MATERIALIZED VIEW rows AS SELECT 1 AS id              | cannot be written to
            CREATE VIEW rows AS SELECT 1 AS id                           | cannot be written to
            CREATE TABLE rows (id int, n serial)                         | Grant USAGE
            """)
    void aTableThatTakesNoRecordIsAnOutageAndFailsTheTestOfTheConnection(String table, String fault) throws Exception {
        create(table, "[]");

        assertThat(check().level()).isEqualTo(Finding.Level.FAULT);
        assertThat(check().message()).contains(fault);
        assertThat(deliver("{'id': 1}", "{'id': 2}"))
                .extracting(Problem::type)
                .containsExactly(Problem.Type.TARGET_UNAVAILABLE, Problem.Type.TARGET_UNAVAILABLE);
    }

    @Test
    void aBrokenTriggerIsAnOutage() throws Exception {
        create(withTrigger("INSERT INTO missing VALUES (1)"), "[]");

        assertThat(deliver("{'id': 1}")).extracting(Problem::type).containsExactly(Problem.Type.TARGET_UNAVAILABLE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE rows (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, n int CHECK (n < 9))",
                "CREATE TABLE base (id int GENERATED ALWAYS AS IDENTITY, n int CHECK (n < 9)); CREATE VIEW rows AS SELECT *, 1 AS one FROM base",
                "CREATE TABLE rows (id int, n int); ALTER TABLE rows ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON rows USING (n < 9)"
            })
    void identityKeysViewsAndRowLevelSecurityLoad(String table) throws Exception {
        create(table, "[]");
        assertThat(check().level()).isNotEqualTo(Finding.Level.FAULT);
        assertRefused(deliver("{'id': 1, 'n': 1}", "{'id': 2, 'n': 9}"), "violates");

        create("SELECT", KEYED);
        assertThat(check().level()).isNotEqualTo(Finding.Level.FAULT);
        assertRefused(deliver("{'id': 1, 'n': 2}", "{'id': 2, 'n': 9}", "{'id': 3, 'n': 3}"), "violates");

        assertThat(select("id || '=' || n")).containsExactly("1=2", "3=3");
    }

    @Test
    void aRowThatAPolicyShowsButProtectsFailsItsRecord() throws Exception {
        create("""
                CREATE TABLE rows (id int, n int); INSERT INTO rows VALUES (1, 0), (2, 0); ALTER TABLE rows ENABLE ROW LEVEL SECURITY;
                CREATE POLICY s ON rows FOR SELECT USING (true); CREATE POLICY i ON rows FOR INSERT WITH CHECK (true)""", KEYED);
        assertThat(check().message()).contains("no policy allows the user UPDATE");
        create("CREATE POLICY u ON rows FOR UPDATE USING (id = 1)", KEYED);

        assertRefused(deliver("{'id': 1, 'n': 5}", "{'id': 2, 'n': 5}"), "Row-level security");

        assertThat(select("n")).containsExactly("5", "0");
    }

    @Test
    void anIdentityBesideTheKeyMayBeRepeatedButNotChanged() throws Exception {
        create("CREATE TABLE rows (id int, serial int GENERATED ALWAYS AS IDENTITY, n int)", KEYED);

        assertRefused(
                deliver(
                        "{'id': 1, 'serial': 8, 'n': 1}",
                        "{'id': 1, 'serial': 8, 'n': 2}",
                        "{'id': 1, 'serial': 9, 'n': 3}"),
                "identity column");

        assertThat(select("serial || '=' || n")).containsExactly("8=2");
    }

    @Test
    void aNameThatNoColumnCanHaveIsToBeRenamed() throws Exception {
        create("SELECT", "[]");
        String start = "é".repeat(32);

        assertThat(deliver("{'id': 1, 'xmin': 1}", "{'id': 2, '%1$sa': 1, '%1$sb': 2}".formatted(start)))
                .hasSize(2)
                .allSatisfy(problem ->
                        assertThat(problem.advice()).contains("rename_key").doesNotContain("Add the column"));

        create("SELECT", "[\"xmin\"]");
        assertThat(check().message()).contains("rename_key");
    }

    private static String withTrigger(String body) {
        return "CREATE TABLE rows (id int); CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN " + body
                + "; RETURN NEW; END$$; CREATE TRIGGER t BEFORE INSERT ON rows FOR EACH ROW EXECUTE FUNCTION f()";
    }

    private static void assertRefused(List<Problem> problems, String reason) {
        assertThat(problems).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(reason);
            assertThat(problem.type()).isEqualTo(Problem.Type.TARGET_REFUSED);
        });
    }

    /** Runs the statements in the test's schema, and makes its table {@code rows} the target. */
    private void create(String statements, String keyFields) throws Exception {
        postgres.run(
                "SET search_path = %1$s, public; %2$s; GRANT SELECT, INSERT, UPDATE ON ALL TABLES IN SCHEMA %1$s TO %1$s"
                        .formatted(schema, statements));
        Bundle bundle = Bundle.parse(
                Json.parse("""
                {"organisation": "o", "project": "p",
                 "connectors": {"db": {"type": "postgres", "url": "%s", "user": "%s", "password": "%s"}},
                 "pipelines": [{"pipelineCode": "p", "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}},
                                "targets": {"t": {"connector": "db", "table": "%2$s.rows", "keyFields": %s}}}]}
                """.formatted(postgres.url(), schema, TestPostgres.PASSWORD, keyFields)), Map.of());
        connector =
                (PostgresConnector) bundle.connectors().get("db").connector().options();
        pipeline = bundle.pipelines().getFirst();
        target = (PostgresTarget) pipeline.target("t").options();
    }

    private Finding check() {
        return PostgresCheck.run("db", connector, List.of(target)).getLast();
    }

    private List<Problem> deliver(String... records) {
        return deliver(IntStream.range(0, records.length)
                .mapToObj(n -> event(n, records[n]))
                .toList());
    }

    private List<Problem> deliver(List<Delivery> batch) {
        return new PostgresWriter(pools, new HashSet<>(), "db", connector, target, pipeline)
                .deliver(batch, EffectListener.NONE).stream()
                        .map(DeliveryFailure::problem)
                        .toList();
    }

    /** A higher number arrived later. */
    private static Delivery event(int number, String record) {
        var metadata = Metadata.ofEvent(new PipelineIds("o", "p", "p"), "m" + number, Instant.ofEpochSecond(number));
        return new Delivery(
                new DeliveryId(metadata.messageId(), "t", 1),
                metadata,
                Json.read(record.replace('\'', '"'), ObjectNode.class));
    }

    private List<String> select(String expression) throws SQLException {
        return postgres.run(
                "SELECT " + expression + " FROM " + schema + ".rows, set_config('TimeZone', 'UTC', false) ORDER BY id");
    }
}
