package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.runtime.source.database.sql.PostgresDialect;
import dev.sluice.runtime.source.database.sql.SqlDialect;
import dev.sluice.runtime.testkit.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresPullTest extends DatabaseDriverContract<PostgresConnector> {
    private final String schema = TestPostgres.get().newSchema();

    PostgresPullTest() throws SQLException {}

    @Test
    void valuesKeepTheirTypes() throws Exception {
        run("""
                CREATE TABLE x (d numeric(30,10), tiny numeric, f real, g float8, nan float8, m money, b boolean, ts timestamptz,
                  old date, i interval, j json, twice json, a numeric[], by bytea, s text);
                INSERT INTO x VALUES (12345678901234567890.5, 0.00000010, 16777216, 0.30000000000000004, 'NaN', 1234.5, true,
                  '2026-03-01 10:00:00.000001+05:30', '0044-03-15 BC', '1 year -2 days 3.5 seconds', E'{"a":\\n1.10}', '{"a":1,"a":2}',
                  '{{1.50,NULL}}', '\\x00ff', E'\\\\N\\\\v\\t\\n\\013é')""");
        assertThat(lines("table: x")).containsExactly("""
                {"d":12345678901234567890.5000000000,"tiny":0.00000010,"f":16777216.0,"g":0.30000000000000004,"nan":"NaN",\
                "m":1234.50,"b":true,"ts":"2026-03-01T04:30:00.000001Z","old":"0044-03-15 BC","i":"P1Y-2DT3.5S",\
                "j":{"a": 1.10},"twice":"{\\"a\\":1,\\"a\\":2}","a":[[1.50,null]],"by":"\\\\x00ff","s":"\\\\N\\\\v\\t\\n\\u000Bé"}""");
    }

    @Test
    void anErrorAmongTheRowsFailsThePullAndQuotesNoValue() throws Exception {
        run("INSERT INTO t (id, v) VALUES (1, '1'), (2, 'card-4111')");
        assertThatThrownBy(() -> lines("query: 'SELECT v::int FROM t'"))
                .hasMessageContaining("could not compute a value")
                .hasMessageNotContaining("4111");
        assertThat(pull.committed()).isEmpty();
    }

    @Override
    SqlDialect<PostgresConnector> dialect() {
        return new PostgresDialect();
    }

    @Override
    int port() {
        return TestPostgres.get().port();
    }

    @Override
    String definition(int port) {
        return "{type: postgres, url: 'postgresql://%s:%s@127.0.0.1:%d/postgres?currentSchema=%s'}"
                .formatted(TestPostgres.USER, TestPostgres.PASSWORD, port, schema);
    }

    @Override
    Class<PostgresConnector> connectorClass() {
        return PostgresConnector.class;
    }

    @Override
    String schema() {
        return schema;
    }

    @Override
    Connection connect() throws SQLException {
        Connection connection = DriverManager.getConnection(
                TestPostgres.get().url() + "?currentSchema=" + schema, TestPostgres.USER, TestPostgres.PASSWORD);
        connection.createStatement().execute("SET TIME ZONE 'UTC'");
        return connection;
    }

    @Override
    String instantType() {
        return "timestamptz";
    }

    @Override
    String localType() {
        return "timestamp";
    }

    @Override
    String oddTime() {
        return "'infinity'";
    }

    @Override
    String series(int count) {
        return "generate_series(1, " + count + ") seq";
    }

    @Override
    String lockTable() {
        return "LOCK TABLE t";
    }

    @Override
    List<String> writingQueries(Path file) throws SQLException {
        run("CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM t RETURNING id'");
        return List.of(
                "SELECT wipe() AS id",
                "SELECT set_config('transaction_read_only', 'off', false), wipe() AS id",
                "WITH gone AS (DELETE FROM t RETURNING id) SELECT id FROM gone",
                "SELECT id FROM t FOR UPDATE",
                "SELECT 1 AS id) a) TO '" + file + "' --");
    }
}
