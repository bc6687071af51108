package dev.sluice.runtime.target.postgres;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.ByteStreamWriter;

/** A connection that is always inside a transaction. Names are quoted, and values are passed as parameters. */
record SqlSession(Connection connection) implements AutoCloseable {
    private static final int USUAL_CELL_LENGTH = 16;

    @FunctionalInterface
    interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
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

    /** Runs a statement and reads its rows, if it has any. A {@code String[]} parameter is sent as a text array. */
    <T> List<T> query(String statement, RowReader<T> reader, Object... parameters) throws SQLException {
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
    int update(String statement, Object... parameters) throws SQLException {
        try (PreparedStatement prepared = connection.prepareStatement(statement)) {
            bind(prepared, parameters);
            return prepared.executeUpdate();
        }
    }

    void copy(String table, String columns, List<List<@Nullable String>> rows) throws SQLException {
        var text = new StringBuilder(rows.size() * rows.getFirst().size() * USUAL_CELL_LENGTH);
        for (List<@Nullable String> row : rows) {
            for (String cell : row) {
                text.append(cell == null ? "\\N" : escape(cell)).append('\t');
            }
            text.setCharAt(text.length() - 1, '\n');
        }
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn(
                            "COPY " + table + " (" + columns + ") FROM STDIN",
                            ByteStreamWriter.of(ByteBuffer.wrap(text.toString().getBytes(StandardCharsets.UTF_8))));
        } catch (IOException e) {
            throw new SQLException("The connection broke off.", "08006", e);
        }
    }

    void commit() throws SQLException {
        connection.commit();
    }

    void rollback() throws SQLException {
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

    private static String escape(String cell) {
        for (int i = 0; i < cell.length(); i++) {
            if (cell.charAt(i) < ' ' || cell.charAt(i) == '\\') {
                return cell.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r");
            }
        }
        return cell;
    }
}
