package dev.sluice.runtime.source.database.sql;

import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.postgres.sql.CopyText;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** PostgreSQL. Rows come by {@code COPY}, which sends them one at a time however wide they are. */
public final class PostgresDialect implements SqlDialect<PostgresConnector> {
    // The settings are local to the transaction, as a pooler may give the session to someone else afterwards.
    private static final String SETUP = """
            SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY; SET LOCAL lock_timeout = '1s';
            SET LOCAL TIME ZONE 'UTC'; SET LOCAL IntervalStyle = iso_8601; SET LOCAL bytea_output = hex;
            SET LOCAL extra_float_digits = 3; SET LOCAL standard_conforming_strings = on""";
    private static final Pattern COMMENT_OR_QUOTED = Pattern.compile(
            "(?s)(?<comment>--[^\n\r]*|/\\*.*?\\*/)|\\b[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*'|\"[^\"]*\"|(?<tag>\\$\\w*\\$).*?\\k<tag>");

    @Override
    public List<String> hosts(PostgresConnector connector) {
        return connector.hosts();
    }

    @Override
    public String location(PostgresConnector connector) {
        return connector.url() + " " + connector.parameters().getOrDefault("currentSchema", "");
    }

    @Override
    public Connection connect(PostgresConnector connector) throws SQLException {
        SqlSession session = ConnectionPools.connect(connector);
        try {
            session.execute(SETUP);
            return session.connection();
        } catch (SQLException e) {
            session.connection().abort(Runnable::run);
            throw e;
        }
    }

    @Override
    public String clockQuery() {
        return "SELECT extract(epoch FROM now())";
    }

    @Override
    public String tablesQuery() {
        return """
                SELECT n.nspname, c.relname, pg_table_is_visible(c.oid)
                FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
                  AND has_schema_privilege(n.oid, 'USAGE')""";
    }

    @Override
    public String quote(String name) {
        return SqlSession.quote(name);
    }

    @Override
    public Pattern commentOrQuoted() {
        return COMMENT_OR_QUOTED;
    }

    /** The driver would split the text into statements. The server refuses a text that the driver takes for one and is more. */
    @Override
    public void requireSubquery(Connection connection, String query) throws SQLException {
        if (org.postgresql.core.Parser.parseJdbcSql("(" + query + "\n)", true, false, true, false, false)
                        .size()
                != 1) {
            throw new SQLException("it holds several statements", "42601");
        }
    }

    @Override
    public SourceColumn column(ResultSetMetaData columns, int index, String reference) throws SQLException {
        String name = columns.getColumnLabel(index);
        String type = columns.getColumnTypeName(index);
        if (columns.getColumnType(index) == Types.ARRAY) {
            return new SourceColumn(
                    name, type.replaceFirst("^_(.*)", "$1[]"), ValueKind.JSON, "to_json(" + reference + ")");
        }
        ValueKind kind = switch (type) {
            case "bool" -> ValueKind.BOOLEAN;
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial", "oid", "numeric", "money" ->
                ValueKind.NUMBER;
            case "float4" -> ValueKind.FLOAT;
            case "float8" -> ValueKind.DOUBLE;
            case "date" -> ValueKind.DATE;
            case "timestamp" -> ValueKind.LOCAL_TIMESTAMP;
            case "timestamptz" -> ValueKind.INSTANT;
            case "json", "jsonb" -> ValueKind.JSON;
            default -> ValueKind.TEXT;
        };
        return new SourceColumn(name, type, kind, type.equals("money") ? reference + "::numeric" : reference);
    }

    @Override
    public TextRows read(Connection connection, String query) throws SQLException {
        CopyOut copy = connection.unwrap(PGConnection.class).getCopyAPI().copyOut("COPY (" + query + ") TO STDOUT");
        return () -> {
            byte[] line = copy.readFromCopy();
            return line == null ? null : CopyText.cells(new String(line, 0, line.length - 1, StandardCharsets.UTF_8));
        };
    }

    @Override
    public FailureCause causeOf(SQLException e) {
        return switch (Objects.requireNonNullElse(e.getSQLState(), "")) {
            case "28P01", "28000", "08004" -> FailureCause.LOGIN;
            case "3D000" -> FailureCause.NO_DATABASE;
            case "42501" -> FailureCause.PERMISSION;
            case "55P03" -> FailureCause.LOCKED;
            case "25006" -> FailureCause.WRITE;
            case "57014" -> FailureCause.TIMEOUT;
            case String state when state.matches("(08|53|57)...") -> FailureCause.UNREACHABLE;
            case String state when state.matches("(22|P0)...") -> FailureCause.BAD_VALUE;
            default -> FailureCause.OTHER;
        };
    }

    @Override
    public String reason(SQLException e) {
        return PostgresProblems.reason(e);
    }
}
