package dev.sluice.runtime.target.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.target.Destination;
import dev.sluice.runtime.target.TargetContract;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import dev.sluice.runtime.testkit.TcpProxy;
import dev.sluice.runtime.testkit.TestPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@TargetContract.Covers(ConnectorType.POSTGRES)
class PostgresTargetTest extends TargetContract {
    private final TestPostgres postgres = TestPostgres.get();
    private String schema;
    private TcpProxy proxy;

    @BeforeEach
    void start() throws Exception {
        schema = postgres.newSchema();
        proxy = new TcpProxy(postgres.port());
    }

    @AfterEach
    void stop() throws IOException {
        proxy.close();
    }

    @Override
    protected String connector() {
        return "{\"type\": \"postgres\", \"url\": \"postgresql://127.0.0.1:%d/postgres\", \"user\": \"%s\", \"password\": \"%s\"}"
                .formatted(proxy.port(), TestPostgres.USER, TestPostgres.PASSWORD);
    }

    @Override
    protected String target() {
        return "{\"table\": \"" + schema + ".rows\"}";
    }

    @Override
    protected List<Destination> destinations() {
        return List.of(new Destination(
                "a new table",
                Destination.Shape.COLUMNS,
                Destination.Keys.MERGE,
                ChronoUnit.MICROS,
                ChronoUnit.MICROS,
                table -> new Destination.Place(
                        "{\"table\": \"" + schema + "." + table + "\"}",
                        () -> postgres.run("SELECT row_to_json(r) FROM " + schema + "." + table + " r").stream()
                                .map(row -> Json.read(row, JsonNode.class))
                                .toList())));
    }

    @Override
    protected List<JsonNode> held() throws SQLException {
        boolean exists =
                postgres.run("SELECT to_regclass('" + schema + ".rows')").getFirst() != null;
        return exists
                ? postgres.run("SELECT row_to_json(r) FROM " + schema + ".rows r").stream()
                        .map(row -> Json.read(row, JsonNode.class))
                        .toList()
                : List.of();
    }

    @Override
    protected String unacceptable() {
        return "{\"text\": \"pad\\u0000ded\"}";
    }

    @Override
    protected void down(boolean down) throws IOException {
        proxy.down(down);
    }

    @Test
    void aTableIsCreatedFromTheSchemaAndGainsAColumnForANewField() throws Exception {
        TargetWriter table = open(connector(), target(), """
                [{"name": "id", "type": "int"}, {"name": "day", "type": "date"}, {"name": "at", "type": "timestamp"},
                 {"name": "masked", "type": "int"}, {"name": "ratio", "type": "double"}]""");

        table.deliver(List.of(delivery(1, """
                {"id": 1, "day": "2026-03-15", "at": "2026-03-15T09:00:00Z", "masked": "***", "ratio": null, "later": null}""")));
        assertThat(table.deliver(List.of(delivery(2, "{\"id\": 2, \"later\": {\"a\": [1.10, \"\\\\u0000\"]}}"))))
                .isEmpty();

        assertThat(postgres.run(
                        "SELECT column_name || ' ' || udt_name FROM information_schema.columns WHERE table_name = 'rows'"
                                + " AND table_schema = '" + schema + "' ORDER BY ordinal_position"))
                .containsExactly("id int8", "day date", "at timestamptz", "masked text", "ratio float8", "later jsonb");
        assertThat(held().getLast().path("later")).hasToString("{\"a\":[1.10,\"\\\\u0000\"]}");
    }

    @Test
    void namesAreAlwaysQuoted() throws Exception {
        String table = "{\"table\": \"" + schema + ".a \\\"b\\\"; drop ? {x}\", \"keyFields\": [\"k\\\"); --\"]}";

        assertThat(open(connector(), table, "[]")
                        .deliver(List.of(delivery(1, "{\"k\\\"); --\": \"v\", \"Select?\": 1}"))))
                .isEmpty();

        assertThat(postgres.run("SELECT row_to_json(r) FROM " + schema + ".\"a \"\"b\"\"; drop ? {x}\" r"))
                .containsExactly("{\"k\\\"); --\":\"v\",\"Select?\":1}");
    }

    @Test
    void anExistingTableIsMatchedByNameAndRefusesRowsOneByOneWithItsReasons() throws Exception {
        postgres.run("CREATE TABLE " + schema
                + ".rows (id serial, note text DEFAULT 'kept', price numeric(6, 2) CHECK (price > 0), n int UNIQUE)");

        List<DeliveryFailure> failures = deliver(
                delivery(1, "{\"N\": 1.0, \"price\": \"1.50\"}"),
                delivery(2, "{\"n\": 2, \"price\": -1}"),
                delivery(3, "{\"n\": \"many\"}"),
                delivery(4, "{\"n\": 4, \"price\": \"1.505\"}"),
                delivery(5, "{\"n\": 5, \"colour\": \"red\"}"),
                delivery(6, "{\"n\": 1}"),
                delivery(7, "{\"n\": 7, \"colour\": null}"));

        assertThat(failures.stream()
                        .sorted(Comparator.comparing(
                                failure -> failure.delivery().id()))
                        .map(failure -> failure.problem().message()))
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("violates check constraint"),
                        reason -> assertThat(reason).contains("n is \"many\"", "not a whole number"),
                        reason -> assertThat(reason).contains("would be rounded"),
                        reason -> assertThat(reason).contains("has no column"),
                        reason -> assertThat(reason).contains("as a duplicate"));
        assertThat(numbers()).containsExactly("1", "7");
        assertThat(held()).allMatch(row -> row.path("note").asText().equals("kept"));
    }

    @Test
    void upsertsThatRaceOrComeLateLeaveOneRowWithWhatArrivedLast() throws Exception {
        TargetWriter table = open(connector(), "{\"table\": \"" + schema + ".rows\", \"keyFields\": [\"n\"]}", "[]");
        IntFunction<List<Delivery>> batch = by -> IntStream.range(0, 100)
                .mapToObj(n -> delivery(by * 1000 + n, "{\"n\": %d, \"by\": %d}".formatted(n % 50, by)))
                .toList();

        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<List<DeliveryFailure>> racer : threads.invokeAll(IntStream.of(3, 2, 4)
                    .<Callable<List<DeliveryFailure>>>mapToObj(by -> () -> table.deliver(batch.apply(by)))
                    .toList())) {
                assertThat(racer.get()).isEmpty();
            }
        }
        assertThat(table.deliver(batch.apply(1))).isEmpty();

        assertThat(held()).hasSize(50).allMatch(row -> row.path("by").asInt() == 4);
    }

    @Test
    void aKeyIsTheSameAsTextAndAsANumber() throws Exception {
        postgres.run("CREATE TABLE " + schema + ".rows (n int, text text)");

        open(connector(), "{\"table\": \"" + schema + ".rows\", \"keyFields\": [\"n\"]}", "[]")
                .deliver(List.of(
                        delivery(2, "{\"n\": 40, \"text\": \"new\"}"),
                        delivery(1, "{\"n\": \"40\", \"text\": \"old\"}")));

        assertThat(held()).extracting(row -> row.path("text").asText()).containsExactly("new");
    }

    @Test
    void theRowsOfAFileLoadOnceHoweverTheirBatchesAreCutAndShareBitmaps() throws Exception {
        TargetWriter table = open(connector(), target(), "[]");
        var random = new Random(9);
        List<Callable<List<DeliveryFailure>>> batches = new ArrayList<>();
        for (int cut : List.of(1000, 333, 2500)) {
            List<Delivery> rows = new ArrayList<>(rows(1, 2500, 1));
            rows.addAll(rows(998, 1002, 2));
            if (cut != 1000) {
                Collections.shuffle(rows, random);
            }
            rows.stream().gather(Gatherers.windowFixed(cut)).forEach(batch -> batches.add(() -> table.deliver(batch)));
        }

        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<List<DeliveryFailure>> racer : threads.invokeAll(batches)) {
                assertThat(racer.get()).isEmpty();
            }
        }

        assertThat(postgres.run("SELECT count(*) || ' ' || count(DISTINCT n) FROM " + schema + ".rows"))
                .containsExactly("2505 2500");
        assertThat(postgres.run("SELECT key FROM " + schema + ".sluice_deliveries ORDER BY key"))
                .containsExactly(
                        "[upgrade]",
                        "file-00000-[1-1000].t.1",
                        "file-00000-[1-1000].t.2",
                        "file-00000-[1001-2000].t.1",
                        "file-00000-[1001-2000].t.2",
                        "file-00000-[2001-3000].t.1");
    }

    @Test
    void aRowThatWasRefusedLoadsLaterThoughItsNeighboursAreInTheBitmap() throws Exception {
        postgres.run("CREATE TABLE " + schema + ".rows (n int CONSTRAINT odd CHECK (n <> 2))");
        TargetWriter table = open(connector(), target(), "[]");
        assertThat(table.deliver(rows(1, 3, 1))).hasSize(1);
        postgres.run("ALTER TABLE " + schema + ".rows DROP CONSTRAINT odd");

        assertThat(table.deliver(rows(1, 3, 1))).isEmpty();

        assertThat(numbers()).containsExactly("1", "2", "3");
    }

    @Test
    void rowsThatAnEarlierReleaseRecordedOneByOneAreNotLoadedAgain() throws Exception {
        deliver(numbered(1));
        postgres.run("INSERT INTO " + schema + ".sluice_deliveries VALUES ('rows', 'file-00000-0000001000.t.1', ''),"
                + " ('rows', 'file-00000-0000001001.t.1', ''), ('rows', 'file-00000-0000001002.t.2', '')");

        assertThat(open(connector(), target(), "[]").deliver(rows(999, 1002, 1)))
                .isEmpty();

        assertThat(numbers()).containsExactly("1", "999", "1002");
    }

    @Test
    void entriesOfAnEarlierReleaseAreFoldedOncePageByPageIntoTheBitmapsThatExist() throws Exception {
        deliver(numbered(1));
        String log = schema + ".sluice_deliveries";
        postgres.run(
                "INSERT INTO " + log + " SELECT 'rows', 'file-00000-' || lpad(n::text, 10, '0') || '.t.1', ''"
                        + " FROM generate_series(3, 25000) n WHERE n <> 10500 UNION SELECT 'rows', 'file-00000-[1-1000].t.1', '01'");
        TargetWriter table = open(connector(), target(), "[]");

        assertThat(table.deliver(rows(1, 25_001, 1))).isEmpty();
        assertThat(numbers()).containsExactly("1", "2", "10500", "25001");

        postgres.run("INSERT INTO " + log + " VALUES ('rows', 'file-00000-0000025002.t.1', '')");
        table.deliver(rows(25_002, 25_002, 1));
        assertThat(numbers()).as("the step does not run again").contains("25002");
    }

    @Test
    void aPooledConnectionKeepsItsSettingsAfterARollback() throws Exception {
        postgres.run("""
                CREATE ROLE %1$s LOGIN SUPERUSER PASSWORD '%2$s'; ALTER ROLE %1$s SET synchronous_commit = off;
                CREATE TABLE %1$s.rows (n int CHECK (n > 1), text text,
                  settings text DEFAULT current_setting('TimeZone') || ' ' || current_setting('synchronous_commit'))""".formatted(schema, TestPostgres.PASSWORD));
        deliver(numbered(2));

        open(connector().replace('"' + TestPostgres.USER + '"', '"' + schema + '"'), target(), "[]")
                .deliver(List.of(numbered(1), numbered(3)));

        assertThat(held()).extracting(row -> row.path("settings").asText()).containsExactly("UTC on", "UTC on");
    }

    @Test
    void aWrongPasswordInADeliveryIsNamedAsTheCause() throws Exception {
        assertThat(open(connector().replace("planted", "wrong"), target(), "[]").deliver(List.of(numbered(1))))
                .singleElement()
                .satisfies(failure -> assertThat(failure.problem().message())
                        .contains("refused the user or password")
                        .doesNotContain("s3cret"));
    }

    @Test
    void aPooledConnectionIsReplacedWhenBrokenAndClosedWhenIdle() throws Exception {
        postgres.run("CREATE ROLE %1$s LOGIN SUPERUSER PASSWORD '%2$s'".formatted(schema, TestPostgres.PASSWORD));
        TargetWriter table =
                open(connector().replace('"' + TestPostgres.USER + '"', '"' + schema + '"'), target(), "[]");
        String sessions = " FROM pg_stat_activity WHERE usename = '" + schema + "'";
        table.deliver(List.of(numbered(1)));

        postgres.run("SELECT pg_terminate_backend(pid, 10000)" + sessions);

        assertThat(table.deliver(List.of(numbered(2)))).isEmpty();
        assertThat(numbers()).containsExactly("1", "2");
        await().atMost(Duration.ofMinutes(1))
                .until(() -> postgres.run("SELECT pid" + sessions).isEmpty());
    }

    @Test
    void aTableThatWasDroppedIsFilledAgain() throws Exception {
        deliver(numbered(1));
        postgres.run("DROP TABLE " + schema + ".rows");

        deliver(numbered(1));

        assertThat(numbers()).containsExactly("1");
    }

    @Test
    void aTestOfTheConnectionNamesTheRealCause() throws Exception {
        postgres.run("CREATE ROLE %1$s LOGIN PASSWORD '%2$s'; GRANT USAGE ON SCHEMA %1$s TO %1$s"
                .formatted(schema, TestPostgres.PASSWORD));
        String reader = connector().replace('"' + TestPostgres.USER + '"', '"' + schema + '"');

        assertThat(fault(connector().replace("planted", "wrong"), target()))
                .contains("refused the user or password")
                .doesNotContain("s3cret");
        assertThat(fault(connector().replace("/postgres\"", "/other\""), target()))
                .contains("no such database");
        assertThat(fault(reader, target())).contains("rows is missing");
        deliver(numbered(1));
        assertThat(fault(reader, target())).contains("lacks permission on the table rows");
        down(true);
        assertThat(fault(connector(), target())).contains("could not be reached");
    }

    @Test
    void aUrlCannotHandTheDriverAClassToLoad() {
        assertThatThrownBy(() -> check(connector().replace("/postgres\"", "/postgres?socketFactory=x\""), target()))
                .hasMessageContaining("parameters may be");
    }

    private List<Delivery> rows(int first, int last, int arrival) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(n -> Metadata.ofEvent(ids, "file-00000-%010d".formatted(n), Instant.ofEpochSecond(n)))
                .map(row -> new Delivery(
                        new DeliveryId(row.messageId(), "t", arrival),
                        row,
                        Json.object().put("n", row.receivedAt().getEpochSecond())))
                .toList();
    }
}
