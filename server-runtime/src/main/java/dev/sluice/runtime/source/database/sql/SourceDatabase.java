package dev.sluice.runtime.source.database.sql;

import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.source.TableSelection;
import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.source.spi.PullException;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import java.math.BigDecimal;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One read-only transaction in a source's database. Every failure becomes a message for people. For one thread. */
public final class SourceDatabase implements AutoCloseable {
    private static final String ALIAS = "q";

    private final SqlDialect<?> dialect;
    private final String connector;
    private final Connection connection;

    /** Rows as the database writes them, in the order of the query's columns. */
    @FunctionalInterface
    public interface Rows {
        /** Null after the last. A connection that breaks is never taken for the end. */
        @Nullable
        List<@Nullable String> next() throws PullException, InterruptedException;
    }

    @FunctionalInterface
    private interface SqlCall<T extends @Nullable Object> {
        T run() throws SQLException, PullException;
    }

    private SourceDatabase(SqlDialect<?> dialect, String connector, Connection connection) {
        this.dialect = dialect;
        this.connector = connector;
        this.connection = connection;
    }

    public static <C extends Connector.Options> SourceDatabase open(SqlDialect<C> dialect, String name, C connector)
            throws PullException, InterruptedException {
        return new SourceDatabase(dialect, name, call(dialect, name, () -> dialect.connect(connector)));
    }

    public String product() throws PullException, InterruptedException {
        return call(() -> connection.getMetaData().getDatabaseProductName() + " "
                + connection.getMetaData().getDatabaseProductVersion().replaceFirst("[ -].*", ""));
    }

    /** Seconds since 1970 by the server's clock, no later than the rows that are read afterwards. */
    public BigDecimal now() throws PullException, InterruptedException {
        return call(
                () -> list(dialect.clockQuery(), row -> row.getBigDecimal(1)).getFirst());
    }

    public List<SourceTable> tables() throws PullException, InterruptedException {
        return call(() -> list(
                dialect.tablesQuery(), row -> new SourceTable(row.getString(1), row.getString(2), row.getBoolean(3))));
    }

    /** Finds the table and the columns that {@code source} names, and reads no row. */
    public SourceQuery describe(TableSelection source) throws PullException, InterruptedException {
        SourceTable table = source.table() == null ? null : table(source.table());
        String from = table == null
                ? subquery(Objects.requireNonNull(source.query()))
                : dialect.quote(table.schema()) + "." + dialect.quote(table.name());
        List<SourceColumn> columns = call(() -> columns(from));
        List<String> key = new ArrayList<>();
        for (String field : source.keyFields()) {
            key.add(column(columns, field, "keyFields").name());
        }
        return new SourceQuery(
                table,
                from,
                columns,
                source.cursor() == null ? null : column(columns, source.cursor(), "cursor"),
                key.isEmpty() && table != null ? call(() -> primaryKey(table)) : key);
    }

    /**
     * The rows in the order of the cursor, if there is one.
     *
     * @param least an SQL literal. Rows with a lower cursor value are left out, and those with none are not
     */
    public Rows read(SourceQuery query, @Nullable String least) throws PullException, InterruptedException {
        if (query.cursor() == null) {
            return select(query, "");
        }
        String cursor = reference(query.cursor().name());
        String where = least == null ? "" : " WHERE " + cursor + " >= " + least + " OR " + cursor + " IS NULL";
        return select(query, where + " ORDER BY " + cursor);
    }

    public Rows readFirst(SourceQuery query, int count) throws PullException, InterruptedException {
        return select(query, " LIMIT " + count);
    }

    /** Null if no row has a cursor value. */
    public @Nullable String highest(SourceQuery query) throws PullException, InterruptedException {
        String cursor = reference(Objects.requireNonNull(query.cursor()).name());
        return this.<List<@Nullable String>>call(() -> this.<@Nullable String>list(
                        "SELECT max(" + cursor + ") FROM " + query.from() + " AS " + ALIAS, row -> row.getString(1)))
                .getFirst();
    }

    /** Closing in the usual way would first read whatever rows are left. */
    @Override
    public void close() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            // The connection is gone already, and the server ends its transaction.
        }
    }

    private Rows select(SourceQuery query, String rest) throws PullException, InterruptedException {
        String list = query.columns().stream().map(SourceColumn::expression).collect(Collectors.joining(", "));
        SqlDialect.TextRows rows = call(
                () -> dialect.read(connection, "SELECT " + list + " FROM " + query.from() + " AS " + ALIAS + rest));
        return () -> this.<@Nullable List<@Nullable String>>call(rows::next);
    }

    /** Names are looked up and not split, because a schema's and a table's may both hold dots. */
    private SourceTable table(String name) throws PullException, InterruptedException {
        List<SourceTable> tables = tables();
        Optional<SourceTable> found = Stream.concat(
                        tables.stream().filter(table -> table.fullName().equals(name)),
                        tables.stream()
                                .filter(table -> table.inReach() && table.name().equals(name)))
                .findFirst();
        return found.orElseThrow(() -> new PullException("The database " + connector + " has no table " + name
                + " that its user may see. "
                + tables.stream()
                        .filter(table -> table.name().equalsIgnoreCase(name)
                                || table.fullName().equalsIgnoreCase(name))
                        .max(Comparator.comparing(SourceTable::inReach))
                        .map(table -> "Did you mean " + table.shortName() + "?")
                        .orElse("Write its name without quotes, as orders or shop.orders.")));
    }

    private String subquery(String query) throws PullException, InterruptedException {
        // Semicolons and comments may follow a query, but cannot stand in brackets.
        String masked = dialect.commentOrQuoted()
                .matcher(query)
                .replaceAll(found -> (found.group("comment") == null ? "x" : " ")
                        .repeat(found.group().length()));
        String bare =
                query.substring(0, masked.replace(';', ' ').stripTrailing().length());
        return call(() -> {
            dialect.requireSubquery(connection, bare);
            return "(" + bare + "\n)";
        });
    }

    private List<SourceColumn> columns(String from) throws SQLException, PullException {
        List<SourceColumn> columns = new ArrayList<>();
        Set<String> names = new HashSet<>();
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            ResultSetMetaData found = statement
                    .executeQuery("SELECT * FROM " + from + " AS " + ALIAS + " LIMIT 0")
                    .getMetaData();
            for (int i = 1; i <= found.getColumnCount(); i++) {
                String name = found.getColumnLabel(i);
                if (!names.add(name)) {
                    throw FailureCause.REPEATED_NAME.describe(connector, name);
                }
                columns.add(dialect.column(found, i, reference(name)));
            }
        }
        if (columns.isEmpty()) {
            throw FailureCause.OTHER.describe(connector, "it has no columns");
        }
        return columns;
    }

    private List<String> primaryKey(SourceTable table) throws SQLException {
        List<String> key = new ArrayList<>();
        // For MySQL, JDBC calls a schema a catalog.
        boolean schemas = connection.getMetaData().supportsSchemasInDataManipulation();
        try (ResultSet rows = connection
                .getMetaData()
                .getPrimaryKeys(schemas ? null : table.schema(), table.schema(), table.name())) {
            while (rows.next()) {
                key.add(rows.getString("COLUMN_NAME"));
            }
        }
        return key;
    }

    private static SourceColumn column(List<SourceColumn> columns, String name, String setting) throws PullException {
        List<SourceColumn> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .toList();
        return alike.stream()
                .filter(column -> alike.size() == 1 || column.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new PullException("The source has no column " + name + ", which " + setting
                        + " names. Choose among: "
                        + Values.truncate(
                                columns.stream().map(SourceColumn::name).collect(Collectors.joining(", ")), 300)
                        + "."));
    }

    private String reference(String column) {
        return ALIAS + "." + dialect.quote(column);
    }

    private <T extends @Nullable Object> List<T> list(String query, SqlSession.RowReader<T> reader)
            throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            List<T> found = new ArrayList<>();
            while (rows.next()) {
                found.add(reader.read(rows));
            }
            return found;
        }
    }

    private <T extends @Nullable Object> T call(SqlCall<T> call) throws PullException, InterruptedException {
        return call(dialect, connector, call);
    }

    private static <T extends @Nullable Object> T call(SqlDialect<?> dialect, String connector, SqlCall<T> call)
            throws PullException, InterruptedException {
        stopIfInterrupted();
        try {
            return call.run();
        } catch (SQLException e) {
            stopIfInterrupted();
            for (Throwable cause : e) {
                if (cause instanceof UnknownHostException) {
                    throw FailureCause.UNKNOWN_HOST.describe(connector, "");
                }
                if (cause instanceof SocketTimeoutException) {
                    throw FailureCause.TIMEOUT.describe(connector, "");
                }
            }
            throw dialect.causeOf(e).describe(connector, dialect.reason(e));
        }
    }

    private static void stopIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }
}
