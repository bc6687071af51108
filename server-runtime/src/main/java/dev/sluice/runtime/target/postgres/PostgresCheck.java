package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds out whether a database and its tables can be written to, without changing them. */
final class PostgresCheck {
    private PostgresCheck() {}

    static List<Finding> run(String name, PostgresConnector connector, List<PostgresTarget> targets) {
        List<Finding> findings = new ArrayList<>();
        try (SqlSession sql = ConnectionPools.connect(connector)) {
            findings.add(Finding.good("Connected as " + connector.login().user() + "."));
            for (PostgresTarget target : targets) {
                findings.add(inspect(sql, target));
            }
        } catch (SQLException e) {
            findings.add(Finding.fault(PostgresProblems.outage(name, e)));
        }
        return findings.stream().distinct().toList();
    }

    private static Finding inspect(SqlSession sql, PostgresTarget target) throws SQLException {
        PostgresTable table = PostgresTable.find(sql, target).orElse(null);
        if (table == null) {
            return mayCreate(sql, target.schema())
                    ? Finding.note(
                            "The table " + target.table() + " is missing. Sluice will create it for the first records.")
                    : fault(
                            "The table " + target.table()
                                    + " is missing, and the user has no permission to create it, or its schema is missing too.");
        }
        List<String> needed = target.keyFields().isEmpty() ? List.of("INSERT") : List.of("INSERT", "UPDATE", "SELECT");
        if (!hasPrivileges(sql, table.quoted(), needed)) {
            return fault("The user lacks permission on the table " + target.table() + ". Grant "
                    + String.join(", ", needed) + ".");
        }
        var log = new DeliveryLog(sql, table);
        boolean canWriteLog = log.exists()
                ? hasPrivileges(sql, log.quoted(), List.of("INSERT", "UPDATE", "SELECT"))
                : mayCreate(sql, table.schema());
        if (!canWriteLog) {
            return fault("The user lacks permission to create or write " + DeliveryLog.NAME
                    + ", where Sluice notes what it has delivered.");
        }
        return target.keyFields().stream()
                .filter(field -> !table.own() && table.column(field).isEmpty())
                .findFirst()
                .map(field -> fault("The table " + target.table() + " has no column for the key field " + field + "."))
                .orElse(Finding.good("The table " + target.table() + " can be written to."));
    }

    private static boolean hasPrivileges(SqlSession sql, String table, List<String> privileges) throws SQLException {
        return sql.query(
                        "SELECT bool_and(has_table_privilege(?::text, privilege)) FROM unnest(?::text[]) AS privilege",
                        row -> row.getBoolean(1),
                        table,
                        privileges.toArray(String[]::new))
                .getFirst();
    }

    private static boolean mayCreate(SqlSession sql, @Nullable String schema) throws SQLException {
        return sql.query(
                        "SELECT has_schema_privilege(oid, 'CREATE') FROM pg_namespace WHERE nspname = coalesce(nullif(?, ''), current_schema())",
                        row -> row.getBoolean(1),
                        Objects.requireNonNullElse(schema, ""))
                .contains(true);
    }

    private static Finding fault(String message) {
        return new Finding(Finding.Level.FAULT, message);
    }
}
