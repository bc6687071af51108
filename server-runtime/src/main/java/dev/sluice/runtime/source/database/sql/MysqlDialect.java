package dev.sluice.runtime.source.database.sql;

import dev.sluice.domain.target.MysqlKind.MysqlConnector;
import dev.sluice.domain.target.MysqlKind.TlsMode;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. */
public final class MysqlDialect implements SqlDialect<MysqlConnector> {
    // The server's own sql_select_limit would cut the rows short, and its net_write_timeout a pull whose store is slow.
    private static final List<String> SETUP = List.of(
            """
            SET SESSION time_zone = '+00:00', lock_wait_timeout = 1, innodb_lock_wait_timeout = 1,
              sql_select_limit = 18446744073709551615, net_write_timeout = 600""", "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", "START TRANSACTION READ ONLY");
    private static final Pattern COMMENT_OR_QUOTED = Pattern.compile(
            "(?s)(?<comment>(?:--(?=\\s|$)|#)[^\n]*|/\\*(?!M?!).*?\\*/)|'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`[^`]*`");
    private static final int CONNECT_MILLIS = 10_000;
    private static final int FETCHED_ROWS = 8;

    @Override
    public List<String> hosts(MysqlConnector connector) {
        return connector.hosts();
    }

    @Override
    public String location(MysqlConnector connector) {
        return connector.addresses() + "/" + connector.database();
    }

    /** The driver's own failover is not used, as it could go on in a session that is not read-only. */
    @Override
    public Connection connect(MysqlConnector connector) throws SQLException {
        List<String> addresses = connector.addresses();
        for (String address : addresses.subList(0, addresses.size() - 1)) {
            try {
                return connect(connector, address, connector.tls());
            } catch (SQLException e) {
                if (causeOf(e) != FailureCause.UNREACHABLE) {
                    throw e;
                }
            }
        }
        return connect(connector, addresses.getLast(), connector.tls());
    }

    @Override
    public String clockQuery() {
        return "SELECT UNIX_TIMESTAMP(NOW(6))";
    }

    @Override
    public String tablesQuery() {
        return """
                SELECT table_schema, table_name, CAST(table_schema AS BINARY) = CAST(DATABASE() AS BINARY)
                FROM information_schema.tables
                WHERE table_schema NOT IN ('information_schema', 'performance_schema', 'mysql', 'sys')""";
    }

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public Pattern commentOrQuoted() {
        return COMMENT_OR_QUOTED;
    }

    /**
     * A query that the server can parse alone cannot close the brackets around it. Inside them it cannot have INTO
     * OUTFILE, which a read-only transaction would allow.
     */
    @Override
    public void requireSubquery(Connection connection, String query) throws SQLException {
        try (PreparedStatement parse = connection.prepareStatement("PREPARE sluice_query FROM ?")) {
            parse.setString(1, query);
            parse.execute();
        }
    }

    @Override
    public SourceColumn column(ResultSetMetaData columns, int index, String reference) throws SQLException {
        String name = columns.getColumnLabel(index);
        String type = columns.getColumnTypeName(index).toLowerCase(Locale.ROOT);
        // The driver would parse a time and print it again, and has no form for a zero date.
        String asText = "CAST(" + reference + " AS CHAR)";
        return switch (type.replace(" unsigned", "")) {
            case "tinyint", "smallint", "mediumint", "int", "integer", "bigint", "decimal" ->
                new SourceColumn(name, type, ValueKind.NUMBER, reference);
            case "year" -> new SourceColumn(name, type, ValueKind.NUMBER, reference + " + 0");
            case "bit" ->
                new SourceColumn(
                        name,
                        type,
                        columns.getPrecision(index) == 1 ? ValueKind.BOOLEAN : ValueKind.NUMBER,
                        "CAST(" + reference + " AS UNSIGNED)");
            // The server prints a float with six digits, and a double with all.
            case "float" -> new SourceColumn(name, type, ValueKind.FLOAT, reference + " + 0e0");
            case "double" -> new SourceColumn(name, type, ValueKind.DOUBLE, reference);
            case "date" -> new SourceColumn(name, type, ValueKind.DATE, asText);
            case "time" -> new SourceColumn(name, type, ValueKind.TEXT, asText);
            case "datetime" -> new SourceColumn(name, type, ValueKind.LOCAL_TIMESTAMP, asText);
            case "timestamp" -> new SourceColumn(name, type, ValueKind.INSTANT, asText);
            case "json" -> new SourceColumn(name, type, ValueKind.JSON, reference);
            default -> new SourceColumn(name, type, ValueKind.TEXT, reference);
        };
    }

    @Override
    public TextRows read(Connection connection, String query) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(FETCHED_ROWS);
        ResultSet rows = statement.executeQuery(query);
        boolean[] bytes = new boolean[rows.getMetaData().getColumnCount()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = switch (rows.getMetaData().getColumnType(i + 1)) {
                case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> true;
                default -> false;
            };
        }
        return () -> rows.next() ? cells(rows, bytes) : null;
    }

    @Override
    public FailureCause causeOf(SQLException e) {
        return switch (e.getErrorCode()) {
            case 1045, 1130, 1698 -> FailureCause.LOGIN;
            case 1044, 1049 -> FailureCause.NO_DATABASE;
            case 1142, 1143, 1227, 1370 -> FailureCause.PERMISSION;
            case 1205 -> FailureCause.LOCKED;
            case 1792 -> FailureCause.WRITE;
            case 1060 -> FailureCause.REPEATED_NAME;
            case 1317, 1969, 3024 -> FailureCause.TIMEOUT;
            case 1927 -> FailureCause.UNREACHABLE;
            default -> {
                String state = Objects.requireNonNullElse(e.getSQLState(), "");
                yield state.startsWith("08")
                        ? FailureCause.UNREACHABLE
                        : state.matches("(22|45)...") ? FailureCause.BAD_VALUE : FailureCause.OTHER;
            }
        };
    }

    @Override
    public String reason(SQLException e) {
        return String.valueOf(e.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    }

    /** Bytes are written as PostgreSQL writes them, which is also how its columns take them. */
    private static List<@Nullable String> cells(ResultSet row, boolean[] bytes) throws SQLException {
        List<@Nullable String> cells = new ArrayList<>(bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            byte[] content = bytes[i] ? row.getBytes(i + 1) : null;
            cells.add(content != null ? "\\x" + HexFormat.of().formatHex(content) : row.getString(i + 1));
        }
        return cells;
    }

    private static Connection connect(MysqlConnector connector, String address, TlsMode tls) throws SQLException {
        Connection connection;
        try {
            connection = new org.mariadb.jdbc.Driver()
                    .connect("jdbc:mariadb://" + address + "/", properties(connector, tls));
        } catch (SQLException e) {
            if (tls == TlsMode.PREFER && String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                return connect(connector, address, TlsMode.DISABLE);
            }
            throw e;
        }
        try (Statement statement = connection.createStatement()) {
            for (String setting : SETUP) {
                statement.execute(setting);
            }
            return connection;
        } catch (SQLException e) {
            connection.abort(Runnable::run);
            throw e;
        }
    }

    private static Properties properties(MysqlConnector connector, TlsMode tls) throws SQLException {
        long timeout = connector.connection().timeout().toMillis();
        var properties = new Properties();
        properties.setProperty("user", connector.login().user());
        properties.setProperty("password", connector.login().password().value());
        properties.setProperty("database", connector.database());
        properties.setProperty("connectTimeout", String.valueOf(Math.min(CONNECT_MILLIS, timeout)));
        properties.setProperty("socketTimeout", String.valueOf(timeout));
        properties.setProperty("tinyInt1isBit", "false");
        properties.setProperty("yearIsDateType", "true");
        // The server may not ask for a file of this machine, for its Kerberos ticket or its keys, or lead to another
        // host.
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("restrictedAuth", "mysql_native_password,caching_sha2_password,client_ed25519,parsec");
        properties.setProperty("fallbackToSystemKeyStore", "false");
        properties.setProperty("permitRedirect", "false");
        properties.setProperty("allowMultiQueries", "false");
        // Without TLS, MySQL takes a password only under its public key.
        properties.setProperty("allowPublicKeyRetrieval", "true");
        properties.setProperty(
                "sslMode",
                switch (tls) {
                    case DISABLE -> "disable";
                    case PREFER, REQUIRE -> "trust";
                    case VERIFY_CA -> "verify-ca";
                    case VERIFY_FULL -> "verify-full";
                });
        if (!connector.connection().authorities().isEmpty()) {
            properties.setProperty("serverSslCert", pem(connector.connection().authorities()));
        }
        return properties;
    }

    private static String pem(List<Certificate> certificates) throws SQLException {
        var pem = new StringBuilder();
        try {
            for (Certificate certificate : certificates) {
                pem.append("-----BEGIN CERTIFICATE-----\n")
                        .append(Base64.getMimeEncoder().encodeToString(certificate.getEncoded()))
                        .append("\n-----END CERTIFICATE-----\n");
            }
        } catch (CertificateEncodingException e) {
            throw new SQLException("The caCertificate cannot be read.", "08001", e);
        }
        return pem.toString();
    }
}
