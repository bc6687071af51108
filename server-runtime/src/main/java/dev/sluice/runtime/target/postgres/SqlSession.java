package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** One connection, always inside a transaction. Names are quoted and values are parameters. */
final class SqlSession implements AutoCloseable {
    private static final int CONNECT_SECONDS = 10;
    private static final int ANSWER_SECONDS = 1;

    private final Connection connection;

    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private SqlSession(Connection connection) {
        this.connection = connection;
    }

    static SqlSession connect(PostgresConnector connector) throws SQLException {
        long timeout = connector.connection().timeout().toSeconds();
        var properties = new Properties();
        connector.parameters().forEach(properties::setProperty);
        properties.setProperty("user", connector.login().user());
        properties.setProperty("password", connector.login().password().value());
        properties.setProperty("ApplicationName", "sluice");
        // A pooler may give each transaction another server, which would not know a statement by its name.
        properties.setProperty("prepareThreshold", "0");
        properties.setProperty("connectTimeout", String.valueOf(Math.min(CONNECT_SECONDS, timeout)));
        properties.setProperty("socketTimeout", String.valueOf(timeout));
        Connection connection = new Driver().connect(connector.url(), properties);
        if (connection == null) {
            throw new SQLException("The url is not one that the driver takes.", "08001");
        }
        var sql = new SqlSession(connection);
        try {
            // Sluice forgets a record once it is delivered, so no setting of the server may ask for less than its log.
            sql.execute(
                    "SET TIME ZONE 'UTC'; SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'");
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
            return sql;
        } catch (SQLException e) {
            sql.close();
            throw e;
        }
    }

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    void execute(String statement) throws SQLException {
        try (Statement plain = connection.createStatement()) {
            plain.setEscapeProcessing(false);
            plain.execute(statement);
        }
    }

    /** A {@code String[]} is a text array. */
    <T> List<T> query(String statement, RowReader<T> reader, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            for (int i = 0; i < parameters.length; i++) {
                prepared.setObject(i + 1, parameters[i]);
            }
            List<T> found = new ArrayList<>();
            if (prepared.execute()) {
                try (ResultSet rows = prepared.getResultSet()) {
                    while (rows.next()) {
                        found.add(reader.read(rows));
                    }
                }
            }
            return found;
        }
    }

    /** {@code lines} are in the text format of COPY. */
    void copy(String table, String columns, Stream<String> lines) throws SQLException {
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY " + table + " (" + columns + ") FROM STDIN",
                            new ByteArrayInputStream(
                                    lines.collect(Collectors.joining()).getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw new SQLException("The connection broke off.", "08006", e);
        }
    }

    boolean answers() throws SQLException {
        return connection.isValid(ANSWER_SECONDS);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    void rollback() throws SQLException {
        connection.rollback();
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
