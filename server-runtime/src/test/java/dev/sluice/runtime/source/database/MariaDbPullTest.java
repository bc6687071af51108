package dev.sluice.runtime.source.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.target.MysqlKind.MysqlConnector;
import dev.sluice.runtime.source.database.sql.MysqlDialect;
import dev.sluice.runtime.source.database.sql.SqlDialect;
import dev.sluice.runtime.testkit.SelfSignedCertificate;
import dev.sluice.runtime.testkit.TestMariaDb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MariaDbPullTest extends DatabaseDriverContract<MysqlConnector> {
    private final String database = TestMariaDb.get().newDatabase();

    MariaDbPullTest() throws SQLException {}

    @Test
    void valuesKeepTheirTypes() throws Exception {
        run("""
                CREATE TABLE x (d decimal(30,10), u bigint unsigned, z int(5) zerofill, f float, g double, one tinyint(1), b bit(1),
                  bits bit(64), y year, ts timestamp(6), dt datetime, zero datetime, part date, tm time(1), j json, "by" varbinary(5),
                  bl blob, e enum('a', 'b'), id uuid, s text, bin varchar(5) COLLATE utf8mb4_bin, nothing blob, pt point);
                SET time_zone = '+05:30';
                INSERT INTO x VALUES (12345678901234567890.5, 18446744073709551615, 42, 1.2345678, 0.30000000000000004e0, 2, 1,
                  0xFFFFFFFFFFFFFFFF, 2026, '2026-03-01 10:00:00.000001', '2026-03-29 02:30:00', '0000-00-00 00:00:00', '2026-03-00',
                  '-838:59:58.5', '{"a": 1.10}', 0x00ff, '', 'b', '123e4567-e89b-12d3-a456-426614174000', '😀', '007', NULL, POINT(0, 0))""");
        String line = """
                {"d":12345678901234567890.5000000000,"u":18446744073709551615,"z":42,"f":1.2345678,"g":0.30000000000000004,\
                "one":2,"b":true,"bits":18446744073709551615,"y":2026,"ts":"2026-03-01T04:30:00.000001Z",\
                "dt":"2026-03-29T02:30:00","zero":"0000-00-00 00:00:00","part":"2026-03-00","tm":"-838:59:58.5","j":{"a": 1.10},\
                "by":"\\\\x00ff","bl":"\\\\x","e":"b","id":"123e4567-e89b-12d3-a456-426614174000","s":"😀","bin":"007","nothing":null,\
                "pt":"\\\\x00000000010100000000000000000000000000000000000000"}""";
        assertThat(lines("table: x")).containsExactly(line);
        pull.setCursor(null);
        assertThat(lines("query: 'SELECT * FROM x # all'")).containsExactly(line);
    }

    @Test
    void aServerWithTlsIsVerifiedAndItsOwnSettingsCutNoPullShort(@TempDir Path folder) throws Exception {
        String login = TestMariaDb.USER + ":" + TestMariaDb.PASSWORD;
        assertThat(check("{type: mysql, url: 'mysql://%s@127.0.0.1:%d/test?sslmode=require'}".formatted(login, port())))
                .contains("sslmode");
        var certificate = SelfSignedCertificate.create(folder, "EC");
        String authority = ", caCertificate: " + Json.text(Files.readString(certificate.certificateFile()));
        try (var server =
                new TestMariaDb("--ssl-cert=" + certificate.certificateFile(), "--ssl-key=" + certificate.keyFile())) {
            String form = "{type: mysql, url: 'jdbc:mariadb://" + login + "@%s:" + server.port() + "/test%s'%s}";
            try (Connection admin = server.connect("test");
                    Statement statement = admin.createStatement()) {
                statement.execute("CREATE TABLE three AS SELECT seq FROM seq_1_to_3");
            }
            server.kill();
            assertThat(check(form.formatted("127.0.0.1", "", ""))).contains("could not be reached");
            server.start();
            try (Connection admin = server.connect("test");
                    Statement statement = admin.createStatement()) {
                statement.execute("SET GLOBAL sql_select_limit = 1, require_secure_transport = ON");
            }
            connector = connector(form.formatted("localhost", "", authority));
            assertThat(lines("table: three")).hasSize(3);
            assertThat(check(form.formatted("127.0.0.1", "", ""))).startsWith("Connected");
            assertThat(check(form.formatted("127.0.0.1", "?ssl-mode=VERIFY_CA", authority)))
                    .startsWith("Connected");
            assertThat(check(form.formatted("127.0.0.1", "", authority))).contains("sslmode");
            assertThat(check(form.formatted("localhost", "?sslmode=verify-full", "")))
                    .contains("sslmode");
            assertThatThrownBy(() -> connector(form.formatted("localhost", "?allowLocalInfile=true", "")))
                    .hasMessageContaining("parameters may be");
        }
    }

    @Test
    void theServerGetsNoFileOfThisMachine(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("own"), "1\n");
        try (Connection connection = dialect().connect(connector);
                Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
            statement.execute("SET SESSION TRANSACTION READ WRITE");
            assertThatThrownBy(() -> statement.execute("LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t (id)"))
                    .hasMessageMatching("(?is).*local.?infile.*");
        }
    }

    private String check(String definition) throws Exception {
        return driver.check("shop", connector(definition), List.of()).getFirst().message();
    }

    @Override
    SqlDialect<MysqlConnector> dialect() {
        return new MysqlDialect();
    }

    @Override
    int port() {
        return TestMariaDb.get().port();
    }

    @Override
    String definition(int port) {
        return "{type: mysql, url: 'mysql://127.0.0.1:%d/%s', user: %s, password: %s}"
                .formatted(port, database, TestMariaDb.USER, TestMariaDb.PASSWORD);
    }

    @Override
    Class<MysqlConnector> connectorClass() {
        return MysqlConnector.class;
    }

    @Override
    String schema() {
        return database;
    }

    @Override
    Connection connect() throws SQLException {
        Connection connection = TestMariaDb.get().connect(database);
        connection.createStatement().execute("SET time_zone = '+00:00', sql_mode = 'ANSI_QUOTES'");
        return connection;
    }

    @Override
    String instantType() {
        return "timestamp(6) NULL";
    }

    @Override
    String localType() {
        return "datetime";
    }

    @Override
    String oddTime() {
        return "'0000-00-00 00:00:00'";
    }

    @Override
    String series(int count) {
        return "seq_1_to_" + count;
    }

    @Override
    String lockTable() {
        return "LOCK TABLES t WRITE";
    }

    @Override
    List<String> writingQueries(Path file) throws SQLException {
        run("CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM t; RETURN 1; END");
        return List.of(
                "SELECT wipe() AS id",
                "SELECT id FROM t INTO OUTFILE '" + file + "'",
                "SELECT id FROM t /*! INTO OUTFILE '" + file + "' */",
                "SELECT 1 AS id) a UNION SELECT * INTO OUTFILE '" + file + "' FROM (SELECT 1",
                "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t");
    }
}
