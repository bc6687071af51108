package dev.sluice.runtime.target.postgres.sql;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.ByteStreamWriter;

/** A connection that is always inside a transaction. Names are quoted, and values are passed as parameters. */
public record SqlSession(Connection connection) implements AutoCloseable {
    private static final int FETCHED_ROWS = 2000;

    @FunctionalInterface
    public interface RowReader<T extends @Nullable Object> {
        T read(ResultSet row) throws SQLException;
    }

    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public void execute(String statement) throws SQLException {
        try (Statement plain = connection.createStatement()) {
            plain.setEscapeProcessing(false);
            plain.execute(statement);
        }
    }

    /** Runs a statement and reads its rows, if it has any. A {@code String[]} parameter is sent as a text array. */
    public <T extends @Nullable Object> List<T> query(String statement, RowReader<T> reader, Object... parameters)
            throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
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

    /** Runs a statement, and returns how many rows it wrote. */
    public int update(String statement, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.executeUpdate();
        }
    }

    /** Reads the rows of a query a few at a time, so that there may be any number of them. */
    public void stream(String statement, RowReader<?> reader, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            prepared.setFetchSize(FETCHED_ROWS);
            try (ResultSet rows = prepared.executeQuery()) {
                while (rows.next()) {
                    reader.read(rows);
                }
            }
        }
    }

    /** {@code rows} is from {@link CopyText#write}. */
    public void copy(String table, String columns, byte[] rows) throws SQLException {
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY " + table + " (" + columns + ") FROM STDIN",
                            ByteStreamWriter.of(ByteBuffer.wrap(rows)));
        } catch (IOException e) {
            throw new SQLException("The connection broke off.", "08006", e);
        }
    }

    /** A text array parameter. */
    public static <T> Object texts(Collection<T> items, Function<T, ? extends @Nullable String> text) {
        return items.stream().map(text).toArray(String[]::new);
    }

    /** A text array parameter. */
    public static Object texts(Collection<String> items) {
        return items.toArray(String[]::new);
    }

    public void commit() throws SQLException {
        connection.commit();
    }

    public void rollback() throws SQLException {
        connection.rollback();
    }

    /** Rolls back what is uncommitted. The pool would not do so after a COPY, which it does not see. */
    @Override
    public void close() throws SQLException {
        try (connection) {
            connection.rollback();
        }
    }

    private static void bind(PreparedStatement prepared, Object... parameters) throws SQLException {
        for (int i = 0; i < parameters.length; i++) {
            prepared.setObject(i + 1, parameters[i]);
        }
    }
}
