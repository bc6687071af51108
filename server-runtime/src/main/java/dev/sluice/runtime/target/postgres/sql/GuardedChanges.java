package dev.sluice.runtime.target.postgres.sql;

import dev.sluice.domain.api.UndoApi;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.ServerErrorMessage;

/**
 * Deletes and updates rows within a transaction, but for those that the table refuses to change, and those whose change
 * would reach a row that refers to them. Each of those is kept alone.
 */
public final class GuardedChanges {
    private static final String FOREIGN_KEY_VIOLATION = "23503";

    private final SqlSession sql;
    private final PostgresTable table;
    private final ForeignKeys foreignKeys;
    private final @Nullable Collection<String> previewed;
    private final boolean hidesRows;

    /** Why a row stays as it is. {@code detail} quotes no value. */
    public record Refusal(UndoApi.Action action, String detail) {
        static Refusal referredFrom(@Nullable String table) {
            return new Refusal(UndoApi.Action.REFERRED_TO, "A row of " + table + " refers to it.");
        }
    }

    /** Changes the rows of some items with one statement, and returns how many rows that were. */
    @FunctionalInterface
    public interface Change<T> {
        int apply(List<T> items) throws SQLException;
    }

    /** @param previewed for a preview, which changes nothing, the transactions that wrote the rows to be taken back */
    public GuardedChanges(SqlSession sql, PostgresTable table, @Nullable Collection<String> previewed)
            throws SQLException {
        this.sql = sql;
        this.table = table;
        this.foreignKeys = new ForeignKeys(sql, table);
        this.previewed = previewed;
        this.hidesRows = table.rowSecurity()
                && sql.query("""
                        SELECT bool_or(polcmd = 'a' OR pg_get_expr(polwithcheck, polrelid) <> pg_get_expr(polqual, polrelid))
                          AND bool_or(polcmd IN ('r', '*') AND polroles = '{0}' AND pg_get_expr(polqual, polrelid) = 'true') IS NOT TRUE
                          OR bool_or(polcmd = 'r' AND NOT polpermissive)
                        FROM pg_policy WHERE polrelid = ?::oid""", row -> row.getBoolean(1), table.oid()).getFirst();
    }

    /** Set if a policy may let the user add a row and not see it, so that a row which is not found need not be gone. */
    public @Nullable Refusal ifNotFound() {
        return hidesRows ? refused("Row-level security may hide it from the connector's user.") : null;
    }

    public boolean isPreview() {
        return previewed != null;
    }

    public ForeignKeys foreignKeys() {
        return foreignKeys;
    }

    /** Returns the addresses that were kept. An address is given once for each row that it should name. */
    public Map<List<String>, Refusal> delete(RowSelector selector, List<List<String>> addresses) throws SQLException {
        Map<List<String>, Refusal> kept = new HashMap<>();
        if (addresses.isEmpty()) {
            return kept;
        }
        String statement = "DELETE FROM " + table.quoted() + " AS t USING " + selector.addresses() + " WHERE "
                + selector.condition();
        if (isPreview()) {
            // This throws if the user may not delete.
            sql.query("EXPLAIN " + statement, _ -> true, selector.parameters(List.of()));
        }
        foreignKeys
                .referred(selector, addresses, Objects.requireNonNullElse(previewed, List.of()))
                .forEach((index, from) -> kept.put(addresses.get(index), Refusal.referredFrom(from)));
        Map<List<String>, Integer> counts = new HashMap<>();
        List<List<String>> free = addresses.stream()
                .filter(address -> (kept.isEmpty() || !kept.containsKey(address))
                        && (!table.view() || counts.merge(address, 1, Integer::sum) == 1))
                .toList();
        kept.putAll(apply(
                free,
                address -> table.view() ? counts.getOrDefault(address, 1) : 1,
                some -> sql.update(statement, selector.parameters(some)),
                true));
        return kept;
    }

    /** Returns the items that were kept. Each item is one row. */
    public <T> Map<T, Refusal> update(List<T> items, Change<T> change) throws SQLException {
        return apply(items, _ -> 1, change, false);
    }

    /** One row may stand in the way of another, as with a unique value, so those that are refused are tried again. */
    private <T> Map<T, Refusal> apply(List<T> items, ToIntFunction<T> rows, Change<T> change, boolean deletes)
            throws SQLException {
        Map<T, Refusal> kept = new LinkedHashMap<>();
        List<T> open = isPreview() ? List.of() : items;
        while (!open.isEmpty()) {
            kept.clear();
            halve(open, rows, change, deletes, kept);
            open = kept.size() < open.size() ? List.copyOf(kept.keySet()).reversed() : List.of();
        }
        return kept;
    }

    private <T> void halve(
            List<T> items, ToIntFunction<T> rows, Change<T> change, boolean deletes, Map<T, Refusal> kept)
            throws SQLException {
        sql.execute("SAVEPOINT change");
        Refusal refusal = attempt(items, items.stream().mapToInt(rows).sum(), change, deletes);
        sql.execute(refusal == null ? "RELEASE change" : "ROLLBACK TO change; RELEASE change");
        if (refusal != null && items.size() == 1) {
            kept.put(items.getFirst(), refusal);
        } else if (refusal != null) {
            halve(items.subList(0, items.size() / 2), rows, change, deletes, kept);
            halve(items.subList(items.size() / 2, items.size()), rows, change, deletes, kept);
        }
    }

    private <T> @Nullable Refusal attempt(List<T> items, int expected, Change<T> change, boolean deletes)
            throws SQLException {
        ForeignKeys.Writes before = foreignKeys.writes();
        int changed;
        try {
            changed = change.apply(items);
        } catch (SQLException e) {
            ServerErrorMessage server = PostgresProblems.server(e);
            if (server == null || PostgresProblems.isOutage(e)) {
                throw e;
            }
            if (FOREIGN_KEY_VIOLATION.equals(e.getSQLState())
                    && server.getTable() != null
                    && (deletes || !table.name().equals(server.getTable()))) {
                return Refusal.referredFrom(server.getTable());
            }
            return refused(
                    server.getConstraint() != null
                            ? "The constraint " + server.getConstraint() + " refuses the change."
                            : "A trigger or a rule of the table refuses the change, with the code " + e.getSQLState()
                                    + ".");
        }
        if (changed != expected) {
            return refused(
                    changed > expected
                            ? "Other rows are equal to it, and cannot be told from it."
                            : "A trigger or a policy passed over it, or it was changed just now.");
        }
        ForeignKeys.Writes after = foreignKeys.writes();
        if (after.own() - before.own() > changed) {
            return Refusal.referredFrom(table.name());
        }
        return after.others().entrySet().stream()
                .filter(other -> !other.getValue().equals(before.others().get(other.getKey())))
                .findFirst()
                .map(other -> Refusal.referredFrom(other.getKey()))
                .orElse(null);
    }

    private static Refusal refused(String detail) {
        return new Refusal(UndoApi.Action.REFUSED, detail);
    }
}
