package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.source.database.sql.SqlDialect;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TcpProxy;
import dev.sluice.runtime.testkit.TestRuntime;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a pull from any kind of database must do. Statements are written in the SQL that all of them share. */
abstract class DatabaseDriverContract<C extends Connector.Options> {
    private static final String BY_TIME = "table: t, cursor: at";

    final InMemoryPull pull = new InMemoryPull();
    final MongoDatabase own = SharedRuntime.get().data(TestRuntime.newProject());
    final DatabaseDriver<C> driver = new DatabaseDriver<>(dialect(), own);
    C connector;
    Connection sql;

    abstract SqlDialect<C> dialect();

    abstract int port();

    /** The connector's definition, in YAML's flow style, for the test's own schema. */
    abstract String definition(int port);

    abstract Class<C> connectorClass();

    abstract String schema();

    /** A session in UTC that takes names in double quotes. */
    abstract Connection connect() throws SQLException;

    abstract String instantType();

    abstract String localType();

    /** A table of the numbers from 1, in the column {@code seq}. */
    abstract String series(int count);

    abstract String lockTable();

    /** Queries that would change the table {@code t}, or write a file, if they ran. */
    abstract List<String> writingQueries(Path file) throws SQLException;

    @BeforeEach
    void createTable() throws Exception {
        connector = connector(definition(port()));
        sql = connect();
        run("CREATE TABLE t (id int PRIMARY KEY, at " + instantType() + ", v varchar(20))");
    }

    @AfterEach
    void disconnect() throws SQLException {
        sql.close();
    }

    @Test
    void rowsThatShareATimeOrCommitLateOrChangeComeOnceEach() throws Exception {
        assertThat(ids(BY_TIME)).isEmpty();
        run("INSERT INTO t VALUES (1, '2020-01-01 09:00:00', 'a'), (2, '2020-01-01 10:00:00.5', 'a')");
        try (Connection late = connect();
                Statement statement = late.createStatement()) {
            late.setAutoCommit(false);
            statement.execute("INSERT INTO t VALUES (3, '2020-01-01 09:51:00', 'a')");
            statement.execute("UPDATE t SET v = 'b' WHERE id = 2");
            assertThat(ids(BY_TIME)).containsExactly(1, 2);
            assertThat(pull.cursor()).isEqualTo("2020-01-01T10:00:00.5Z");
            run("INSERT INTO t VALUES (4, '2020-01-01 10:00:00.5', 'a')");
            assertThat(ids(BY_TIME)).containsExactly(4);
            assertThat(ids(BY_TIME)).isEmpty();
            late.commit();
        }
        assertThat(ids(BY_TIME)).containsExactly(3, 2);
        run("UPDATE t SET v = 'a' WHERE id = 2; UPDATE t SET v = 'outside the overlap' WHERE id = 1");
        assertThat(ids(BY_TIME)).containsExactly(2);
        run("UPDATE t SET at = '2020-01-02 00:00:00' WHERE id = 1");
        assertThat(ids(BY_TIME)).containsExactly(1);
        assertThat(ids(BY_TIME)).isEmpty();
        assertThat(own.getCollection("pulledRows").countDocuments()).isOne();

        driver.forget(pull.key());
        assertThat(own.listCollectionNames())
                .allMatch(name -> own.getCollection(name).countDocuments() == 0);
    }

    @Test
    void aCursorThatCountsFindsLateRowsAndIsNotMisledByAStrayOne() throws Exception {
        String patient = "table: t, cursor: id";
        String prompt = patient + ", overlap: 0s";
        run("INSERT INTO t (id) VALUES (10), (30), (999999)");
        assertThat(ids(patient)).containsExactly(10, 30, 999999);
        assertThat(ids(patient)).isEmpty();
        run("INSERT INTO t (id) VALUES (20)");
        assertThat(ids(patient)).containsExactly(20);
        assertThat(ids(prompt)).isEmpty();
        run("INSERT INTO t (id) VALUES (25), (40)");
        assertThat(ids(prompt)).containsExactly(40);

        run("DELETE FROM t; INSERT INTO t (id) VALUES (1)");
        assertThatThrownBy(() -> ids(prompt)).hasMessageContaining("The highest id has fallen");
        pull.setCursor(null);
        assertThat(ids(prompt)).containsExactly(1);
    }

    @Test
    void rowsWithNoTimeOrAFarOneComeOnceAndHideNoOthers() throws Exception {
        run("INSERT INTO t (id, at) VALUES (1, '2020-01-01 10:00:00'), (2, NULL), (3, '2038-01-01 00:00:00')");
        run("INSERT INTO t (id, at) VALUES (4, " + oddTime() + ")");
        assertThat(ids(BY_TIME)).containsExactlyInAnyOrder(1, 2, 3, 4);
        assertThat(pull.cursor()).isEqualTo("2020-01-01T10:00:00Z");
        run("INSERT INTO t (id, at) VALUES (5, '2020-01-01 11:00:00'), (6, NULL)");
        assertThat(ids(BY_TIME)).containsExactlyInAnyOrder(5, 6);
        assertThat(ids(BY_TIME)).isEmpty();
    }

    /** A time that no calendar has. */
    abstract String oddTime();

    @Test
    void aClockThatIsPutBackAndADateCursorLoseNothing() throws Exception {
        run("CREATE TABLE w (id int, wall " + localType() + ", born date)");
        run("INSERT INTO w VALUES (1, '2020-10-25 02:59:59', '2020-10-25')");
        assertThat(ids("table: w, cursor: wall")).containsExactly(1);
        run("INSERT INTO w VALUES (2, '2020-10-25 02:00:01', '2020-10-25')");
        assertThat(ids("table: w, cursor: wall")).containsExactly(2);
        assertThat(pull.cursor()).isEqualTo("2020-10-25T02:59:59");

        pull.setCursor(null);
        assertThat(ids("table: w, cursor: born")).hasSize(2);
        run("INSERT INTO w VALUES (3, NULL, '2020-10-24'), (4, NULL, '2020-10-25')");
        assertThat(ids("table: w, cursor: born")).containsExactly(3, 4);
        assertThat(pull.cursor()).isEqualTo("2020-10-25");
    }

    @Test
    void aWholeTableGivesOnlyWhatIsNewAndCountsEqualRows() throws Exception {
        run("CREATE TABLE e (id int, v varchar(5)); INSERT INTO e VALUES (1, ''), (1, ''), (2, '')");
        assertThat(ids("table: e")).containsExactlyInAnyOrder(1, 1, 2);
        assertThat(ids("table: e")).isEmpty();
        run("INSERT INTO e VALUES (1, ''); UPDATE e SET v = NULL WHERE id = 2");
        assertThat(ids("table: e")).containsExactlyInAnyOrder(1, 2);
        run("DELETE FROM e WHERE id = 1");
        assertThat(ids("table: e")).isEmpty();
        run("INSERT INTO e VALUES (1, '')");
        assertThat(ids("table: e")).containsExactly(1);

        run("ALTER TABLE e ADD COLUMN n int DEFAULT 7");
        assertThatThrownBy(() -> ids("table: e")).hasMessageContaining("columns have changed");
        pull.targetsHaveKeys = true;
        assertThat(ids("table: e")).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aChangedTableQueryOrCursorDoublesNothingUnasked() throws Exception {
        run("INSERT INTO t VALUES (1, '2020-01-01 09:00:00', 'a'), (2, '2020-01-01 10:00:00', 'a')");
        assertThat(ids(BY_TIME)).hasSize(2);
        run("ALTER TABLE t ADD COLUMN n int DEFAULT 7; INSERT INTO t (id, at) VALUES (3, '2020-01-01 10:00:00')");
        assertThat(ids(BY_TIME)).containsExactly(3);
        run("ALTER TABLE t DROP COLUMN v; INSERT INTO t (id, at) VALUES (4, '2020-01-01 10:00:00')");
        assertThat(ids(BY_TIME)).containsExactly(4);
        run("ALTER TABLE t RENAME TO u; INSERT INTO u (id, at) VALUES (5, '2020-01-01 10:00:00')");
        assertThat(ids("table: u, cursor: at")).containsExactly(5);
        assertThat(ids("query: 'SELECT n, at, id, 1 AS one FROM u', cursor: at"))
                .isEmpty();
        assertThatThrownBy(() -> ids("query: 'SELECT id + 100 AS id, at FROM u', cursor: at"))
                .hasMessageContainingAll("query or database has changed", "clear it");

        pull.setCursor("2020-01-01 10:00");
        assertThat(ids("table: u, cursor: at")).containsExactlyInAnyOrder(2, 3, 4, 5);
        assertThatThrownBy(() -> ids("table: u, cursor: id")).hasMessageContaining("cursor column has changed");
        run("CREATE TABLE other AS SELECT id + 100 AS id, at, n FROM u");
        assertThat(ids("table: other, cursor: at")).hasSize(5);
    }

    @Test
    void aCursorThatIsSetGivesTheRowsFromThere() throws Exception {
        run(
                "INSERT INTO t (id, at) VALUES (1, '2020-01-01 08:00:00'), (2, '2020-01-01 09:00:00'), (3, '2020-01-01 10:00:00'), (4, NULL)");
        assertThat(ids(BY_TIME)).hasSize(4);
        pull.setCursor("2020-01-01T10:00:00+01:00");
        assertThat(ids(BY_TIME)).containsExactly(2, 3);
        assertThat(ids(BY_TIME)).isEmpty();
        run("INSERT INTO t (id, at) VALUES (5, '2020-01-01 09:55:00')");
        pull.setCursor(pull.cursor());
        assertThat(ids(BY_TIME)).containsExactly(5, 3);
        pull.setCursor("2020-01-01' OR '1'='1");
        assertThatThrownBy(() -> ids(BY_TIME)).hasMessageContaining("a value that the column at cannot have");
        run("INSERT INTO t (id, at) VALUES (6, '2020-01-01 23:59:00'), (7, '2020-01-02 00:00:00')");
        pull.setCursor("2020-01-02");
        assertThat(ids(BY_TIME)).containsExactly(7);
        assertThat(ids(BY_TIME)).isEmpty();
    }

    @Test
    void aPullThatBreaksOrCannotCommitLeavesNothingAndTheNextTakesAll() throws Exception {
        // More than the sockets can hold, and than one document of fingerprints.
        String source = "table: big, cursor: id";
        run("CREATE TABLE big AS SELECT seq AS id FROM " + series(70_000));
        try (var proxy = new TcpProxy(port())) {
            connector = connector(definition(proxy.port()));
            pull.beforeStore = () -> org.apache.commons.io.function.Uncheck.run(() -> proxy.down(true));
            assertThatThrownBy(() -> ids("query: \"SELECT id, repeat('x', 2000) AS pad FROM big\""))
                    .isInstanceOf(PullException.class)
                    .hasMessageContaining("broke the connection off");
            assertThat(pull.committed()).isEmpty();
        }
        connector = connector(definition(port()));
        pull.beforeStore = () -> {};
        assertThat(ids(source)).hasSize(70_000);

        run("INSERT INTO big VALUES (70001)");
        pull.beforeCommit = () -> {
            throw new IllegalStateException("overtaken");
        };
        assertThatThrownBy(() -> ids(source)).hasMessage("overtaken");
        pull.beforeCommit = () -> {};
        assertThat(ids(source)).containsExactly(70_001);
        assertThat(own.getCollection("pulledRows").countDocuments()).isEqualTo(2);
    }

    @Test
    void aLockedTableIsNotWaitedFor() throws Exception {
        try (Connection other = connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute(lockTable());
            assertThatThrownBy(() -> ids(BY_TIME)).hasMessageContaining("locked by another transaction");
        }
    }

    @Test
    void aQueryCanOnlyRead(@TempDir Path folder) throws Exception {
        run("INSERT INTO t (id, v) VALUES (1, '; -- ?')");
        Path file = folder.resolve("written");
        List<String> queries = new ArrayList<>(writingQueries(file));
        queries.addAll(
                List.of(
                        "DELETE FROM t RETURNING id",
                        "SELECT id FROM t; COMMIT; DELETE FROM t",
                        "SELECT 1 AS id) a; COMMIT; SET SESSION TRANSACTION READ WRITE; DELETE FROM t; COMMIT; SELECT * FROM (SELECT 1 AS id"));
        for (String query : queries) {
            assertThatThrownBy(() -> ids("query: " + Json.text(query)))
                    .as(query)
                    .isInstanceOf(PullException.class);
        }
        assertThat(file).doesNotExist();
        assertThat(
                        ids(
                                "query: "
                                        + Json.text(
                                                "WITH a AS (SELECT * FROM t) -- it's all\nSELECT id FROM a WHERE v = '; -- ?'; /* end */ ; -- don't")))
                .containsExactly(1);
        assertThatThrownBy(() -> ids("query: 'SELECT a.id, b.id FROM t a, t b'"))
                .hasMessageContaining("two columns of one name");
    }

    @Test
    void oddNamesCanBeCheckedBrowsedSampledAndPulled() throws Exception {
        run("""
                CREATE TABLE "Order.Line's" (id int, "select" int, "Up ""At`" date, "a.b" varchar(5), PRIMARY KEY (id, "select"));
                INSERT INTO "Order.Line's" VALUES (1, 2, '2020-01-01', 'x')""");
        String line = "{\"id\":1,\"select\":2,\"Up \\\"At`\":\"2020-01-01\",\"a.b\":\"x\"}";
        String source = "table: \"Order.Line's\", cursor: 'up \"at`'";
        String fullName = schema() + ".Order.Line's";

        assertThat(driver.browse("shop", connector, null).items())
                .extracting(SourceApi.Item::path)
                .startsWith("t", fullName);
        assertThat(driver.browse("shop", connector, fullName).items())
                .extracting(SourceApi.Item::name, SourceApi.Item::kind)
                .hasSize(4)
                .contains(tuple("a.b", SourceApi.ItemKind.COLUMN));
        assertThat(Base64.getDecoder()
                        .decode(driver.sample("shop", connector, source(source)).content()))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(line + "\n");
        assertThat(lines(source)).containsExactly(line);
        assertThat(driver.check(
                        "shop",
                        connector,
                        List.of(
                                source(source),
                                source("table: T"),
                                source("table: t, cursor: v"),
                                source("table: t, keyFields: [x]"))))
                .extracting(finding -> finding.level() + " " + finding.message())
                .satisfiesExactly(
                        found -> assertThat(found).startsWith("GOOD Connected to "),
                        found -> assertThat(found).startsWith("GOOD The table " + fullName),
                        found -> assertThat(found).startsWith("FAULT").endsWith("Did you mean t?"),
                        found -> assertThat(found).startsWith("FAULT The cursor v has the type varchar"),
                        found -> assertThat(found).startsWith("FAULT").endsWith("Choose among: id, at, v."));
        assertThat(driver.check("shop", connector(definition(port()).replace("planted", "planted-wrong")), List.of()))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("refused the user or password")
                .doesNotContain("planted");
    }

    void run(String statements) throws SQLException {
        try (Statement statement = sql.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(statements);
        }
    }

    /** Pulls, and gives the lines of the file. {@code source} is its settings in YAML's flow style. */
    List<String> lines(String source) throws Exception {
        driver.pull(pull, connector, source(source));
        return pull.committed();
    }

    C connector(String definition) throws Exception {
        return connectorClass()
                .cast(bundle(definition, "table: t")
                        .connectors()
                        .get("shop")
                        .connector()
                        .options());
    }

    private List<Integer> ids(String source) throws Exception {
        return lines(source).stream()
                .map(line -> Json.read(line, JsonNode.class).get("id").intValue())
                .toList();
    }

    private TableSelection source(String source) throws Exception {
        return (TableSelection) bundle(definition(port()), source)
                .pipelines()
                .getFirst()
                .sources()
                .get("s")
                .options();
    }

    private static Bundle bundle(String connector, String source) throws Exception {
        return Bundle.parse(Json.parseDocument("""
                organisation: o
                project: p
                connectors: {shop: %s}
                pipelines:
                  - pipelineCode: p
                    sources: {s: {connector: shop, %s}}
                    startNodeId: end
                    nodes: {end: {type: end, target_id: t}}
                    targets: {t: {connector: local-mongodb, collection: rows}}
                """.formatted(connector, source)), Map.of());
    }
}
