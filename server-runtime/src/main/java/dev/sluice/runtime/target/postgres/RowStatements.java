package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.RowSelector;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that write rows which all have the same columns. Each takes one text array for each column, so they work
 * on views and under row-level security, and need no temporary table. They call the table {@code t}, and number the
 * given rows in {@code s.n}.
 *
 * @param keys empty if every row is new
 */
record RowStatements(PostgresTable table, List<TableColumn> keys, List<TableColumn> columns) {
    String insert() {
        return "INSERT INTO " + table.quoted() + " AS t (" + join(columns, TableColumn::quoted, ", ")
                + ") OVERRIDING SYSTEM VALUE SELECT " + join(columns, this::given, ", ") + " FROM "
                + cells().addresses();
    }

    /** Sets those of the columns that can change, and gives those to {@code reset} their defaults. Empty if there are none. */
    Optional<String> update(List<TableColumn> changed, List<TableColumn> reset) {
        List<TableColumn> set = Stream.concat(changed.stream(), reset.stream())
                .filter(column -> !keys.contains(column) && !column.identity())
                .toList();
        return keys.isEmpty() || set.isEmpty()
                ? Optional.empty()
                : Optional.of("UPDATE " + table.quoted() + " AS t SET "
                        + join(
                                set,
                                column ->
                                        column.quoted() + " = " + (reset.contains(column) ? "DEFAULT" : given(column)),
                                ", ")
                        + " FROM " + cells().addresses() + " WHERE " + cells().condition());
    }

    /** Finds a row whose identity column would have to change. Empty if none can. */
    Optional<String> findChangedIdentity(List<TableColumn> changed) {
        List<TableColumn> fixed = changed.stream()
                .filter(column -> !keys.contains(column) && column.identity())
                .toList();
        return fixed.isEmpty()
                ? Optional.empty()
                : Optional.of("SELECT FROM " + cells().rowsOf(table) + " WHERE "
                        + join(fixed, column -> "t." + column.quoted() + " IS DISTINCT FROM " + given(column), " OR ")
                        + " LIMIT 1");
    }

    Object[] parameters(List<TableRow> rows) {
        return parametersOfCells(rows.stream().map(TableRow::cells).toList());
    }

    Object[] parametersOfCells(List<List<@Nullable String>> rows) {
        return cells().parameters(rows);
    }

    /** Has the server plan the statements and check their permissions, without running them. */
    void verify(SqlSession sql) throws SQLException {
        List<String> statements = new ArrayList<>(List.of(insert()));
        if (!keys.isEmpty()) {
            statements.add("SELECT FROM " + cells().rowsOf(table));
        }
        update(columns, List.of()).ifPresent(statements::add);
        for (String statement : statements) {
            sql.query("EXPLAIN " + statement, _ -> true, parameters(List.of()));
        }
    }

    private RowSelector cells() {
        return new RowSelector(columns.size(), join(keys, key -> "t." + key.quoted() + " = " + given(key), " AND "));
    }

    /** A cast to a type with a length would cut text silently, so lengths and domains are left to the assignment. */
    private String given(TableColumn column) {
        return "s.c" + columns.indexOf(column) + "::" + column.cast();
    }

    private static String join(List<TableColumn> some, Function<TableColumn, String> text, String separator) {
        return some.stream().map(text).collect(Collectors.joining(separator));
    }
}
