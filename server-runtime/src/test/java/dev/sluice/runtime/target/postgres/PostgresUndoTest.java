package dev.sluice.runtime.target.postgres;

import static dev.sluice.runtime.target.UndoableTarget.load;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.ALREADY_THERE;
import static dev.sluice.runtime.target.spi.EffectListener.Effect.INSERTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.target.UndoableTarget;
import dev.sluice.runtime.target.UndoableTarget.Counts;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.UndoLog;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes loads back out of users' own tables of many kinds, and reads them back by SQL. */
class PostgresUndoTest {
    private static final String TRIGGER = "; CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN %s; END$$;"
            + " CREATE TRIGGER f %s ON t FOR EACH ROW EXECUTE FUNCTION f()";

    @AutoClose
    private TestSchema schema;

    private UndoableTarget target;

    @BeforeEach
    void start() throws SQLException {
        schema = new TestSchema();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (k int, v text)",
                "CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, k int, v text, w text GENERATED ALWAYS AS (v || k) STORED, at timestamptz DEFAULT clock_timestamp())",
                "CREATE TABLE t (k int, v text) PARTITION BY LIST (v); CREATE TABLE t1 PARTITION OF t FOR VALUES IN ('old'); CREATE TABLE t2 PARTITION OF t DEFAULT",
                "CREATE TABLE base (id serial, k int, v text); CREATE VIEW t AS SELECT k, v, upper(v) AS w FROM base",
                "CREATE TABLE t (k int, v text); ALTER TABLE t ENABLE ROW LEVEL SECURITY; CREATE POLICY p ON t USING (k < 9)"
            })
    void aTableOfAnyKindEndsAsItWas(String table) throws Exception {
        schema.create(table + "; INSERT INTO t (k, v) VALUES (1, 'old'), (2, 'old')");
        List<String> before = schema.rows("t");
        for (boolean keyed : List.of(false, true)) {
            open(keyed);
            deliver(
                    keyed ? 2 : 1,
                    load("x" + keyed),
                    "{'k': 1, 'v': 'new'}",
                    "{'k': 3, 'v': 'a \\\\ \\'b\\' \\t(,)\\n'}",
                    "{'k': 4}",
                    "{'k': 4}");

            assertThat(target.undo("x" + keyed)).isEqualTo(keyed ? new Counts(2, 1, 0, 0) : new Counts(4, 0, 0, 0));
            assertThat(schema.rows("t")).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void valuesOfAnyTypeAreFoundAndRestoredAfterADumpAndRestoreWithOtherSettings(boolean keyed) throws Exception {
        schema.create("""
                CREATE TYPE mood AS ENUM ('ok', 'bad');
                CREATE TABLE t (k int, gone int, n numeric(6, 2), f float8, j json, p point, b bytea, i interval, z timestamptz, c char(4), m mood, a text[], x bool, e text);
                ALTER TABLE t DROP gone;
                INSERT INTO t VALUES (1, 1, 0.1::float8 + 0.2, '{"a":  1}', '(1,2)', '\\x00ff', '-1 day +2 hours', '2026-01-01 12:00+05', 'a', 'ok', '{"a b",NULL}', true, '')""");
        List<String> before = schema.rows("t");
        open(keyed);
        String record =
                "{'k': %d, 'n': 1.5, 'f': 0.1, 'j': {'b': 2}, 'p': '3,4', 'b': 'abc', 'i': '90 minutes', 'z': '2026-03-15T09:00:00+02:00', 'c': 'b', 'm': 'bad', 'a': ['\\\\', ''], 'x': 'no', 'e': null}";
        deliver(1, load("x"), record.formatted(1), record.formatted(2));
        schema.create("""
                ALTER ROLE $user SET IntervalStyle = sql_standard; ALTER ROLE $user SET bytea_output = escape; ALTER ROLE $user SET extra_float_digits = -3;
                CREATE TABLE copy AS TABLE t; DROP TABLE t; ALTER TABLE copy RENAME TO t; ALTER TABLE t ADD later int DEFAULT 7;
                UPDATE sluice_undo SET size = size; UPDATE sluice_deliveries SET key = key;
                SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = '$user'""");

        assertThat(target.undo("x")).isEqualTo(keyed ? new Counts(1, 1, 0, 0) : new Counts(2, 0, 0, 0));
        assertThat(schema.rows("t")).containsExactly(before.getFirst().replaceFirst("\\)$", ",7)"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void columnsThatAreAddedRenamedOrDroppedMakeNoRowChanged(boolean keyed) throws Exception {
        schema.create("CREATE TABLE t (k int, v text, w text); INSERT INTO t VALUES (1, 'old', 'old')");
        open(keyed);
        deliver(1, load("x"), "{'k': 1, 'v': 'new', 'w': 'new'}", "{'k': 2, 'v': 'new', 'w': 'new'}");
        schema.run(
                "ALTER TABLE t RENAME v TO value; ALTER TABLE t DROP w; ALTER TABLE t ADD n int; UPDATE t SET n = k");

        assertThat(target.undo("x").kept()).isZero();
        assertThat(schema.rows("t")).containsExactly("(1,old,1)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k int",
                "k int PRIMARY KEY",
                "id serial PRIMARY KEY, k int",
                "id uuid PRIMARY KEY DEFAULT gen_random_uuid(), k int"
            })
    void aRepeatAddsTheRowsThatWereDeletedAndNotThoseThatWereChanged(String key) throws Exception {
        schema.create("CREATE TABLE t (" + key + ", v text, state text DEFAULT 'new')");
        open(false);
        String[] records = {"{'k': 1, 'v': 'a'}", "{'k': 2, 'v': 'b'}", "{'k': 3, 'v': 'c'}", "{'k': 4, 'v': 'd'}"};
        deliver(1, load("x"), records);
        schema.run(
                "UPDATE t SET v = 'mine' WHERE k = 1; UPDATE t SET state = 'seen' WHERE k = 2; DELETE FROM t WHERE k = 3");

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 2, 1));
        assertThat(kept("x")).containsExactly("CHANGED_SINCE 1", "CHANGED_SINCE 2");
        assertThat(deliver(1, load("y", "x"), records))
                .containsExactly(ALREADY_THERE, ALREADY_THERE, INSERTED, INSERTED);
        assertThat(schema.select("SELECT v FROM t ORDER BY k")).containsExactly("mine", "b", "c", "d");
    }

    @Test
    void equalRowsOfOthersStayWhenTheLoadsOwnAreDeleted() throws Exception {
        schema.create("CREATE TABLE t (k int); INSERT INTO t VALUES (1)");
        open(false);
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}", "{'k': 3}");
        schema.run("DELETE FROM t WHERE ctid <> '(0,1)'");
        deliver(2, load("y"), "{'k': 2}");
        target.deliver(List.of(target.event(3, "{\"k\": 3}")));

        assertThat(target.undo("x")).isEqualTo(new Counts(0, 0, 0, 3));
        assertThat(schema.rows("t")).containsExactly("(1)", "(2)", "(3)");
    }

    @Test
    void rowsThatATriggerAlteredAreRemovedAndOlderRowsThatItUpdatedStay() throws Exception {
        schema.create("CREATE TABLE t (k int, v text, latest bool DEFAULT true); INSERT INTO t VALUES (1, 'OLD')"
                + TRIGGER.formatted(
                        "NEW.v = upper(NEW.v); UPDATE $user.t SET latest = false WHERE k = NEW.k; RETURN NEW",
                        "BEFORE INSERT"));
        open(false);
        deliver(1, load("x"), "{'k': 1, 'v': 'a'}", "{'k': 2, 'v': 'b'}");
        schema.run("DELETE FROM t WHERE v = 'A'");
        deliver(2, load("y"), "{'k': 3, 'v': 'c'}");

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 1));
        schema.run("ALTER TABLE t ALTER k TYPE bigint");
        assertThat(target.undo("y")).isEqualTo(new Counts(1, 0, 0, 0));
        assertThat(schema.rows("t")).containsExactly("(1,OLD,f)");
    }

    @Test
    void aTriggerThatStampsUpdatesDoesNotStopTheUndoOfAnEarlierLoad() throws Exception {
        schema.create("CREATE TABLE t (k int, v text, at timestamptz); INSERT INTO t VALUES (1, 'old')"
                + TRIGGER.formatted("NEW.at = clock_timestamp(); RETURN NEW", "BEFORE UPDATE"));
        open(true);
        deliver(1, load("x"), "{'k': 1, 'v': 'x'}");
        deliver(2, load("y"), "{'k': 1, 'v': 'y'}");
        deliver(2, load("z", "y"), "{'k': 1, 'v': 'z'}");

        assertThat(List.of(target.undo("z"), target.undo("x"))).containsOnly(new Counts(0, 1, 0, 0));
        assertThat(schema.select("SELECT v FROM t")).containsExactly("old");
    }

    @ParameterizedTest
    @CsvSource({
        "CASCADE, t, false, true",
        "SET NULL, t, true, true",
        "CASCADE, t, false, false",
        "RESTRICT, t, true, false",
        "NO ACTION DEFERRABLE INITIALLY DEFERRED, t, false, false",
        "CASCADE, view, false, true"
    })
    void aRowThatIsReferredToIsKeptAlsoIfTheUserCannotSeeThat(
            String action, String table, boolean keyed, boolean visible) throws Exception {
        schema.create(
                "CREATE TABLE t (k int PRIMARY KEY); CREATE VIEW view AS TABLE t; CREATE TABLE child (k int REFERENCES t ON DELETE "
                        + action + ")");
        target = keyed ? schema.target(table, "k") : schema.target(table);
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}", "{'k': 3}");
        schema.run("INSERT INTO child VALUES (2)" + (visible ? "" : "; REVOKE ALL ON child FROM $user"));

        assertThat(Counts.of(target.takeBack("x"))).isEqualTo(new Counts(2, 0, 1, 0));
        assertThat(kept("x")).containsExactly("REFERRED_TO 2");
        assertThat(target.log().kept(Set.of("x"), 0, 1).getFirst().detail()).contains("child");
        assertThat(List.of(schema.rows("t"), schema.rows("child"))).containsOnly(List.of("(2)"));
        assertThat(deliver(1, load("y"), "{'k': 1}", "{'k': 2}")).containsExactly(INSERTED, ALREADY_THERE);
    }

    @Test
    void aReferenceThatIsCommittedWhileTheUndoWaitsDoesNotCascade() throws Exception {
        schema.create("CREATE TABLE t (k int PRIMARY KEY); CREATE TABLE child (k int REFERENCES t ON DELETE CASCADE)");
        open(false);
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}");
        try (Connection other = schema.connect();
                Statement statement = other.createStatement();
                ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            statement.execute("BEGIN; INSERT INTO child VALUES (2)");
            Future<UndoLog.Result> undo = threads.submit(() -> target.takeBack("x"));
            await().until(() -> !schema.select(
                            "SELECT pid FROM pg_stat_activity WHERE usename = '$user' AND wait_event_type = 'Lock'")
                    .isEmpty());
            statement.execute("COMMIT");

            assertThat(Counts.of(undo.get())).isEqualTo(new Counts(1, 0, 1, 0));
        }
        assertThat(schema.rows("child")).containsExactly("(2)");
    }

    @Test
    void aValueThatIsReferredToIsNotRestored() throws Exception {
        schema.create(
                "CREATE TABLE t (k int, v text UNIQUE); CREATE TABLE child (v text REFERENCES t (v) ON UPDATE CASCADE); INSERT INTO t VALUES (1, 'a'), (2, 'b')");
        open(true);
        deliver(1, load("x"), "{'k': 1, 'v': 'c'}", "{'k': 2, 'v': 'd'}");
        schema.run("INSERT INTO child VALUES ('d')");

        assertThat(Counts.of(target.takeBack("x"))).isEqualTo(new Counts(0, 1, 1, 0));
        assertThat(kept("x")).containsExactly("REFERRED_TO 2");
        assertThat(schema.rows("child")).containsExactly("(d)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsThatReferOnlyToEachOtherGoAndSoDoAParentAndItsChildTable(boolean keyed) throws Exception {
        schema.create(
                "CREATE TABLE t (k int PRIMARY KEY, up int REFERENCES t ON DELETE CASCADE); CREATE TABLE child (k int REFERENCES t)");
        open(keyed);
        deliver(1, load("x"), "{'k': 1, 'up': 2}", "{'k': 2, 'up': 1}", "{'k': 3, 'up': null}", "{'k': 4, 'up': 3}");
        UndoableTarget child = schema.target("child");
        child.deliver(child.file(1, load("x"), "{\"k\": 1}"));
        schema.run("INSERT INTO t VALUES (5, 4)");

        assertThat(child.log().referenceDepth()).isGreaterThan(target.log().referenceDepth());
        assertThat(Counts.of(target.log().preview(Set.of("x")))).isEqualTo(new Counts(2, 0, 2, 0));
        child.undo("x");
        assertThat(target.undo("x")).isEqualTo(new Counts(2, 0, 2, 0));
        assertThat(schema.rows("t")).containsExactly("(3,)", "(4,3)", "(5,4)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {"RAISE 'not %', OLD.v | false", "RETURN NULL | true"})
    void aRowThatATriggerProtectsIsKeptAloneAndItsValueIsNotQuoted(String refusal, boolean keyed) throws Exception {
        schema.create("CREATE TABLE t (k int, v text)"
                + TRIGGER.formatted("IF OLD.k = 2 THEN " + refusal + "; END IF; RETURN OLD", "BEFORE DELETE"));
        open(keyed);
        deliver(1, load("x"), "{'k': 1, 'v': 'a'}", "{'k': 2, 'v': 'secret'}", "{'k': 3, 'v': 'c'}");

        assertThat(Counts.of(target.takeBack("x"))).isEqualTo(new Counts(2, 0, 1, 0));
        assertThat(kept("x")).containsExactly("REFUSED 2");
        assertThat(target.log().kept(Set.of("x"), 0, 1).getFirst().detail())
                .contains("trigger")
                .doesNotContain("secret");
        assertThat(schema.rows("t")).containsExactly("(2,secret)");
    }

    @ParameterizedTest
    @CsvSource({"TRUNCATE t, false", "TRUNCATE t, true", "DROP TABLE t, false", "DROP TABLE t, true"})
    void rowsThatAreGoneStayAwayAndLoadAgain(String statement, boolean keyed) throws Exception {
        open(keyed);
        target.deliver(List.of(target.event(1, "{\"k\": 1, \"v\": \"old\"}")));
        deliver(2, load("x"), "{'k': 1, 'v': 'x'}", "{'k': 2, 'v': 'x'}");
        deliver(3, load("later"), "{'k': 2, 'v': 'later'}");
        schema.run(statement);

        assertThat(target.undo("x")).isEqualTo(new Counts(0, 0, 0, 2));
        assertThat(deliver(2, load("y", "x"), "{'k': 1, 'v': 'y'}", "{'k': 2, 'v': 'y'}"))
                .containsOnly(INSERTED);
        assertThat(target.undo("later")).isEqualTo(new Counts(0, 0, 0, 1));
        assertThat(schema.rows("t")).containsExactly("(1,y)", "(2,y)");
    }

    @Test
    void theMarksOfAnEarlierReleaseBlockARepeatUnlessTheTableIsEmpty() throws Exception {
        open(false);
        target.deliver(List.of(target.row(1, 1, null, "{\"k\": 1}"), target.row(1, 2001, null, "{\"k\": 2}")));
        List<Delivery> first = List.of(target.row(1, 1, load("x"), "{\"k\": 1}"));
        assertThat(target.deliver(first)).containsExactly(ALREADY_THERE);

        schema.run("TRUNCATE t");

        assertThat(target.deliver(first)).containsExactly(INSERTED);
        assertThat(target.deliver(List.of(target.row(1, 2001, load("x"), "{\"k\": 2}"))))
                .containsExactly(INSERTED);
        assertThat(schema.rows("t")).containsExactly("(1)", "(2)");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aUserWhoMayNotCreateTablesLoadsAndIsToldWhyThatCannotBeUndone(boolean keyed) throws Exception {
        schema.run("""
                CREATE TABLE t (k int); REVOKE CREATE ON SCHEMA $user FROM $user;
                CREATE TABLE sluice_deliveries (target text COLLATE "C", key text COLLATE "C", arrived text COLLATE "C", PRIMARY KEY (target, key));
                GRANT SELECT, INSERT, UPDATE ON t, sluice_deliveries TO $user""");
        open(keyed);
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}");
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}");

        assertThat(schema.testConnection("t")).contains("cannot be undone", "Grant the user CREATE");
        assertThat(List.of(target.log().preview(Set.of("x")), target.takeBack("x")))
                .allSatisfy(result -> assertThat(result.unnoted()).contains("Grant the user CREATE"));
        assertThat(target.takeBack("other").unnoted()).isNull();
        target.log().forget(Set.of("x"));
        assertThat(schema.rows("t")).containsExactly("(1)", "(2)");
    }

    @Test
    void aRoleThatCouldDumpTheSchemaStillCanAndNoRoleReadsNotesOfATableThatItMayNotRead() throws Exception {
        schema.create("CREATE TABLE t (k int); CREATE TABLE other (k int)");
        schema.run("""
                CREATE ROLE $user_backup; CREATE ROLE $user_some; GRANT SELECT ON t TO $user_backup, $user_some;
                GRANT SELECT ON other TO $user_backup;
                ALTER DEFAULT PRIVILEGES FOR ROLE $user IN SCHEMA $user GRANT SELECT ON TABLES TO $user_backup, $user_some""");
        String readers =
                "SELECT has_table_privilege('%s_' || role, 'sluice_undo', 'SELECT') FROM unnest('{backup,some}'::text[]) AS role"
                        .formatted(schema.name);
        open(false);
        deliver(1, load("x"), "{'k': 1}");
        assertThat(schema.select(readers)).containsExactly("t", "f");

        schema.create("CREATE TABLE secret (k int); REVOKE ALL ON secret FROM $user_backup");
        target = schema.target("secret");
        deliver(2, load("y"), "{'k': 2}");
        assertThat(schema.select(readers)).containsExactly("f", "f");
    }

    @Test
    void aUserWhoMayOnlyInsertCanUndoOnceItIsGrantedMoreAndNobodyElseReadsTheNotes() throws Exception {
        schema.run(
                "CREATE TABLE t (id serial PRIMARY KEY, k int); GRANT INSERT ON t TO $user; GRANT USAGE ON t_id_seq TO $user;"
                        + " ALTER DEFAULT PRIVILEGES FOR ROLE $user IN SCHEMA $user GRANT SELECT ON TABLES TO PUBLIC");
        open(false);
        deliver(1, load("x"), "{'k': 1}");

        assertThat(schema.select("SELECT has_table_privilege('public', 'sluice_undo', 'SELECT')"))
                .containsExactly("f");
        assertThat(schema.testConnection("t")).contains("grant the user SELECT and DELETE");
        assertThatThrownBy(() -> target.takeBack("x")).isInstanceOfSatisfying(ProblemException.class, e -> {
            assertThat(e.problem().type()).isEqualTo(Problem.Type.TARGET_REFUSED);
            assertThat(e.problem().advice()).contains("SELECT and DELETE");
        });
        schema.run("GRANT SELECT, DELETE ON t TO $user");
        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLargeLoadIsUndoneInPartsItsKeptRowsArePagedAndForgettingLeavesNoValue(boolean keyed) throws Exception {
        schema.create("CREATE TABLE t (k int, v text)");
        open(keyed);
        for (List<Delivery> batch : target
                .file(
                        1,
                        load("x"),
                        IntStream.range(0, 22_000)
                                .mapToObj(k -> "{\"k\": " + k + ", \"v\": \"a\"}")
                                .toArray(String[]::new))
                .stream()
                .gather(Gatherers.windowFixed(2500))
                .toList()) {
            target.deliver(batch);
        }
        schema.run("UPDATE t SET v = 'mine' WHERE k % 1000 = 0");

        assertThat(target.undo("x")).isEqualTo(new Counts(21_978, 0, 22, 0));
        List<UndoApi.Row> kept = target.log().kept(Set.of("x"), 0, 100);
        assertThat(kept).hasSize(22).doesNotHaveDuplicates();
        assertThat(target.log().kept(Set.of("x"), 5, 12)).isEqualTo(kept.subList(5, 17));
        target.log().forget(Set.of("x"));
        assertThat(schema.select("SELECT key FROM sluice_undo WHERE key <> '[format]'"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRowThatAPolicyHidesIsNotTakenForGone(boolean keyed) throws Exception {
        schema.create("""
                CREATE TABLE t (k int); ALTER TABLE t ENABLE ROW LEVEL SECURITY;
                CREATE POLICY i ON t FOR INSERT WITH CHECK (true); CREATE POLICY p ON t USING (k = 1)""");
        open(keyed);
        deliver(1, load("x"), "{'k': 1}", "{'k': 2}");

        assertThat(target.undo("x")).isEqualTo(new Counts(1, 0, 1, 0));
        assertThat(kept("x")).containsExactly("REFUSED 2");
    }

    @Test
    void aCheckForeseesFailuresAndCreatesNothing() throws Exception {
        open(true);
        List<Delivery> batch = target.file(
                1,
                load("x"),
                "{\"k\": 1}",
                "{\"k\": \"x\"}",
                "{\"k\": 3, \"w\": 1}",
                "{\"k\": \"\"}",
                "{\"k\": 5, \"g\": 1}");
        assertThat(target.writer().check(batch))
                .extracting(failure -> batch.indexOf(failure.delivery()))
                .containsExactly(3);

        schema.create("CREATE TABLE t (k int, g int GENERATED ALWAYS AS (k) STORED)");
        assertThat(target.writer().check(batch))
                .extracting(failure -> batch.indexOf(failure.delivery()))
                .containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThat(schema.select("SELECT tablename FROM pg_tables WHERE schemaname = '$user'"))
                .containsExactly("t");
        assertThat(schema.rows("t")).isEmpty();

        schema.run("REVOKE INSERT ON t FROM $user");
        assertThat(target.writer().check(batch.subList(0, 1)))
                .singleElement()
                .matches(TargetWriter.DeliveryFailure::isOutage);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCheckForeseesConstraintsButNotClashesWithTheEarlierRows(boolean keyed) throws Exception {
        schema.create("CREATE TABLE t (k int PRIMARY KEY, v int CHECK (v > 0))");
        open(keyed);
        deliver(1, new Load("a", Set.of()), "{'k': 1, 'v': 1}", "{'k': 2, 'v': 2}", "{'k': 3, 'v': 3}");
        var before = schema.rows("t");

        var batch = target.file(2, null, "{\"k\": 1, \"v\": -1}", "{\"k\": 2, \"v\": 20}", "{\"k\": 3, \"v\": 30}");

        assertThat(target.writer().check(batch))
                .extracting(failure -> batch.indexOf(failure.delivery()))
                .containsExactly(0);
        assertThat(schema.rows("t")).hasSize(3).isEqualTo(before);
    }

    private void open(boolean keyed) throws Exception {
        target = keyed ? schema.target("t", "k") : schema.target("t");
    }

    private List<Effect> deliver(int time, Load load, String... records) throws InterruptedException {
        return target.deliver(target.file(
                time,
                load,
                Stream.of(records).map(record -> record.replace('\'', '"')).toArray(String[]::new)));
    }

    private List<String> kept(String load) throws InterruptedException {
        return target.log().kept(Set.of(load), 0, 100).stream()
                .map(row -> row.action() + " " + row.now().get("k"))
                .toList();
    }
}
