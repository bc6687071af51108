package dev.sluice.runtime.target.postgres.sql;

import static dev.sluice.runtime.target.spi.TargetProblems.refused;
import static dev.sluice.runtime.target.spi.TargetProblems.unavailable;

import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Translates PostgreSQL's SQLSTATE codes into problems that a user can act on. */
public final class PostgresProblems {
    private static final int SHOWN_LENGTH = 500;

    private PostgresProblems() {}

    /**
     * Whether the connection, the server, a permission or a broken trigger is at fault. A trigger may raise any code, and a
     * row that a policy refuses has the code of a missing permission.
     */
    public static boolean isOutage(SQLException e) {
        ServerErrorMessage server = server(e);
        if (isAboutRows(e)) {
            return false;
        }
        return server == null
                || state(e).matches("(08|25|28|40|53|55|57|58)...|42501|XX00[12]")
                || (state(e).startsWith("42") && server.getInternalQuery() != null);
    }

    /** Bad data, a broken constraint, a row too large, a value for a computed column, or a trigger's or a policy's refusal. */
    public static boolean isAboutRows(SQLException e) {
        ServerErrorMessage server = server(e);
        String routine = server == null ? "" : String.valueOf(server.getRoutine());
        return state(e).matches("(22|23|27|44|54|P0)...|428C9|42P10|0A000")
                || routine.matches("exec_stmt_raise|ExecWithCheckOptions");
    }

    public static Problem refusal(String table, SQLException e) {
        ServerErrorMessage server = server(e);
        String constraint = server == null ? null : server.getConstraint();
        String column = server == null ? null : column(server);
        String kind = switch (state(e)) {
            case "23502" -> "for a missing value";
            case "23505" -> "as a duplicate";
            case "22001", "22003" -> "for a value that is too large";
            default ->
                state(e).startsWith("22") ? "for a value that does not fit its column" : "under one of its rules";
        };
        Problem problem = refused(
                        "the table " + table + " refused the record " + kind
                                + (constraint != null
                                        ? " (" + constraint + ")"
                                        : column != null ? " (" + column + ")" : ""),
                        "Correct the record, or the table, and replay it.")
                .withDetail(reason(e));
        return column == null
                ? problem
                : problem.withField(FieldKey.named(column).toString());
    }

    public static Problem outage(String connector, SQLException e) {
        return describeOutage(connector, e).withDetail(reason(e));
    }

    /** Only an outage that may pass by itself is one to an undo. The server's detail is left out, as it may quote a row. */
    public static Problem ofUndo(String connector, String table, SQLException e) {
        ServerErrorMessage server = server(e);
        if (server == null || state(e).matches("(08|25|28|3D|40|53|57|58)...|55P03")) {
            return outage(connector, e);
        }
        return state(e).equals("42501")
                ? refused(
                        connector + " does not give Sluice permission to take rows of " + table + " back: "
                                + server.getMessage(),
                        "Grant the connector's user SELECT and DELETE on the table, UPDATE if it has keyFields, and all four on "
                                + PostgresTable.NOTES + ".")
                : refused(
                                connector + " refused to take rows of " + table + " back, with the code " + state(e),
                                "Check the table and its triggers, and try again.")
                        .withDetail(String.valueOf(server.getMessage()));
    }

    private static Problem describeOutage(String connector, SQLException e) {
        if (e.getCause() instanceof UnknownHostException) {
            return unavailable("the host of " + connector + " was not found", "Check its name in the url.");
        }
        if (e.getCause() instanceof SocketTimeoutException) {
            return unavailable(
                    connector + " did not answer in time", "Check the server and its locks, or raise timeoutSeconds.");
        }
        return switch (state(e)) {
            case "28P01", "28000", "08004" ->
                unavailable(connector + " refused the user or password", "Check both, and the server's pg_hba.conf.");
            case "3D000" -> unavailable(connector + " has no such database", "Check the end of the url.");
            case "3F000" -> unavailable(connector + " has no such schema", "Create it, or correct the target's table.");
            case "42501" ->
                unavailable(
                        connector + " does not give Sluice permission",
                        "Grant what the message names to the connector's user.");
            case String state
            when state.startsWith("08") ->
                unavailable(
                        connector + " could not be reached",
                        "Check that the server is running, its host and port, and sslmode.");
            default -> unavailable(connector + " is not taking writes", "Check the server and the table.");
        };
    }

    /** COPY names the column only in the text of the error's context. */
    private static @Nullable String column(ServerErrorMessage server) {
        String where = Objects.requireNonNullElse(server.getWhere(), "");
        String named = where.replaceFirst("(?s).*?COPY .*?, line \\d+, column (.+?): \".*", "$1");
        return named.equals(where) ? server.getColumn() : named;
    }

    public static String reason(SQLException e) {
        ServerErrorMessage server = server(e);
        return Values.truncate(
                server == null
                        ? String.valueOf(e.getMessage())
                        : server.getMessage() + (server.getDetail() == null ? "" : ". " + server.getDetail()),
                SHOWN_LENGTH);
    }

    static @Nullable ServerErrorMessage server(SQLException e) {
        return e instanceof PSQLException detailed ? detailed.getServerErrorMessage() : null;
    }

    private static String state(SQLException e) {
        return Objects.requireNonNullElse(e.getSQLState(), "");
    }
}
