package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.postgres.sql.PostgresProblems;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out whether a database and its tables can be written to, without changing them. */
record PostgresCheck(SqlSession sql, PostgresTarget target) {
    static List<Finding> run(String name, PostgresConnector connector, List<PostgresTarget> targets) {
        List<Finding> findings = new ArrayList<>();
        try (SqlSession sql = ConnectionPools.connect(connector)) {
            findings.add(Finding.good("Connected as " + connector.login().user() + "."));
            for (PostgresTarget target : targets) {
                findings.add(new PostgresCheck(sql, target).inspect());
            }
        } catch (SQLException e) {
            findings.add(Finding.fault(PostgresProblems.outage(name, e)));
        }
        return findings.stream().distinct().toList();
    }

    private Finding inspect() throws SQLException {
        if (isTrue("SELECT current_setting('transaction_read_only')::boolean")) {
            return fault(
                    "The database is read-only for this user. Connect to the primary server, as a user that may write.");
        }
        PostgresTable table = PostgresTable.find(sql, target).orElse(null);
        for (String key : target.keyFields()) {
            if (table == null || table.column(key).isEmpty()) {
                if (!PostgresTable.isColumnName(key)) {
                    return fault("The key field " + key + " needs another name. Rename it with a rename_key step. "
                            + PostgresTable.NAME_RULE);
                } else if (table != null && !table.own()) {
                    return fault("The table " + target.table() + " has no column for the key field " + key + ".");
                }
            }
        }
        if (table == null) {
            return mayCreate(target.schema())
                    ? Finding.note(
                            "The table " + target.table() + " is missing. Sluice will create it for the first records.")
                    : fault("The table " + target.table()
                            + " is missing, and the user has no permission to create it or its schema.");
        }
        return inspect(table);
    }

    private Finding inspect(PostgresTable table) throws SQLException {
        List<String> needed = target.keyFields().isEmpty() ? List.of("INSERT") : List.of("INSERT", "UPDATE", "SELECT");
        Map<String, SQLException> closed = closedColumns(table);
        List<TableColumn> keys = table.columnsOf(target.keyFields());
        if (!closed.isEmpty()
                && table.columns().stream()
                        .allMatch(column -> keys.contains(column) || closed.containsKey(column.name()))) {
            SQLException cause = closed.values().iterator().next();
            return fault(("42501".equals(cause.getSQLState())
                            ? "The user lacks permission on the table " + target.table() + ". Grant "
                                    + String.join(", ", needed)
                            : "The table " + target.table()
                                    + " cannot be written to. Choose a table, or a view that takes rows")
                    + ". PostgreSQL says: " + PostgresProblems.reason(cause));
        }
        if (!mayWriteLog(table)) {
            return fault("The user lacks permission to create or write " + PostgresTable.DELIVERIES
                    + ", where Sluice notes what it has delivered.");
        }
        for (String command : table.rowSecurity() ? needed : List.<String>of()) {
            if (!hasPolicy(table, command)) {
                return fault("The table " + target.table() + " has row-level security, and no policy allows the user "
                        + command + ". Create one.");
            }
        }
        List<String> sequences = closedSequences(table);
        if (!sequences.isEmpty()) {
            return fault("The user lacks permission on " + String.join(", ", sequences) + ", from which the table "
                    + target.table() + " takes a default. Grant USAGE.");
        }
        String writable = "The table " + target.table() + " can be written to";
        String limits = (closed.isEmpty()
                        ? "."
                        : ", but not its columns " + String.join(", ", closed.keySet())
                                + ". Records must not have these fields.")
                + (table.rowSecurity() ? " A record that its row-level security refuses will fail." : "")
                + limitsOfUndo(table);
        return limits.equals(".") ? Finding.good(writable + limits) : Finding.note(writable + limits);
    }

    private String limitsOfUndo(PostgresTable table) throws SQLException {
        if (table.notes() == PostgresTable.Notes.DENIED
                || table.notes() == PostgresTable.Notes.NOT_CREATABLE
                || (!target.keyFields().isEmpty() && !table.readable())) {
            return " Its loads cannot be undone. " + PostgresUndoLog.HOW_TO_NOTE;
        }
        return table.readable() && isTrue("SELECT has_table_privilege(?::oid, 'DELETE')", table.oid())
                ? ""
                : " To undo or repeat a load, grant the user SELECT and DELETE on it.";
    }

    /** By name, why the server refuses the statements that would write a column. */
    private Map<String, SQLException> closedColumns(PostgresTable table) throws SQLException {
        List<TableColumn> keys = table.columnsOf(target.keyFields());
        Map<String, SQLException> closed = new LinkedHashMap<>();
        for (TableColumn column : table.columns()) {
            try {
                new RowStatements(
                                table,
                                keys,
                                Stream.concat(keys.stream(), Stream.of(column))
                                        .distinct()
                                        .toList())
                        .verify(sql);
            } catch (SQLException e) {
                sql.rollback();
                closed.put(column.name(), e);
            }
        }
        return closed;
    }

    private boolean mayWriteLog(PostgresTable table) throws SQLException {
        return table.hasLog()
                ? isTrue(
                        "SELECT bool_and(has_table_privilege(?::text, privilege)) FROM unnest('{INSERT,UPDATE,SELECT}'::text[]) AS privilege",
                        new DeliveryLog(sql, table).quoted())
                : mayCreate(table.schema());
    }

    private boolean hasPolicy(PostgresTable table, String command) throws SQLException {
        return isTrue("""
                SELECT CASE role WHEN 'public' THEN true ELSE pg_has_role(role, 'USAGE') END FROM pg_policies, unnest(roles) AS role
                WHERE schemaname = ? AND tablename = ? AND permissive = 'PERMISSIVE' AND cmd IN ('ALL', ?)""", table.schema(), table.name(), command);
    }

    /** The sequences that the user may not use, of the columns that records need not fill. */
    private List<String> closedSequences(PostgresTable table) throws SQLException {
        return sql.query(
                """
                SELECT seqrelid::regclass::text FROM pg_attrdef a
                JOIN pg_depend ON classid = 'pg_attrdef'::regclass AND objid = a.oid JOIN pg_sequence ON seqrelid = refobjid
                WHERE adrelid = ?::oid AND adnum::text <> ALL (?::text[]) AND NOT has_sequence_privilege(seqrelid, 'USAGE, UPDATE')""",
                row -> row.getString(1),
                table.oid(),
                table.columnsOf(target.keyFields()).stream()
                        .map(key -> Integer.toString(key.number()))
                        .toArray(String[]::new));
    }

    boolean mayCreate(@Nullable String schema) throws SQLException {
        return isTrue("""
                SELECT coalesce((SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = name),
                  name IS NOT NULL AND has_database_privilege(current_database(), 'CREATE'))
                FROM coalesce(nullif(?, ''), current_schema()) AS name""", Objects.requireNonNullElse(schema, ""));
    }

    private boolean isTrue(String query, Object... parameters) throws SQLException {
        return sql.query(query, row -> row.getBoolean(1), parameters).contains(true);
    }

    private static Finding fault(String message) {
        return new Finding(Finding.Level.FAULT, message);
    }
}
