package dev.sluice.runtime.target.postgres;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The statements that write rows which all have the same columns. Each takes one text array for each column, so they work
 * on views and under row-level security, and need no temporary table.
 *
 * @param keys empty if every row is new
 */
record RowStatements(PostgresTable table, List<TableColumn> keys, List<TableColumn> columns) {
    /** Inserts the rows whose key the table lacks. The delivery log holds each key's lock, so no unique index is needed. */
    String insert() {
        return "INSERT INTO " + table.quoted() + " (" + join(columns, "%s", ", ")
                + ") OVERRIDING SYSTEM VALUE SELECT * FROM " + given()
                + (keys.isEmpty()
                        ? ""
                        : " WHERE NOT EXISTS (SELECT FROM " + table.quoted() + " AS t WHERE " + sameKey() + ")");
    }

    /** Sets those of the columns that can change in the rows whose key the table has. Empty if there are none. */
    Optional<String> update(List<TableColumn> changed) {
        List<TableColumn> set = changed.stream()
                .filter(column -> !keys.contains(column) && !column.identity())
                .toList();
        return keys.isEmpty() || set.isEmpty()
                ? Optional.empty()
                : Optional.of("UPDATE " + table.quoted() + " AS t SET " + join(set, "%s = s.%s", ", ") + " FROM "
                        + given() + " WHERE " + sameKey());
    }

    /** Finds a row whose identity column would have to change. Empty if none can. */
    Optional<String> findChangedIdentity(List<TableColumn> changed) {
        List<TableColumn> fixed = changed.stream()
                .filter(column -> !keys.contains(column) && column.identity())
                .toList();
        return fixed.isEmpty()
                ? Optional.empty()
                : Optional.of("SELECT FROM " + table.quoted() + " AS t, " + given() + " WHERE " + sameKey() + " AND ("
                        + join(fixed, "t.%s IS DISTINCT FROM s.%s", " OR ") + ") LIMIT 1");
    }

    Object[] parameters(List<TableRow> rows) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> rows.stream().map(row -> row.cells().get(i)).toArray(String[]::new))
                .toArray();
    }

    /** Has the server plan the statements and check their permissions, without running them. */
    void verify(SqlSession sql) throws SQLException {
        for (String statement :
                Stream.concat(Stream.of(insert()), update(columns).stream()).toList()) {
            sql.query("EXPLAIN " + statement, _ -> true, parameters(List.of()));
        }
    }

    /** A cast to a type with a length would cut text silently, so lengths and domains are left to the assignment. */
    private String given() {
        return "(SELECT "
                + columns.stream()
                        .map(column -> column.quoted() + "::" + column.cast())
                        .collect(Collectors.joining(", "))
                + " FROM unnest(" + join(columns, "?::text[]", ", ") + ") AS cells (" + join(columns, "%s", ", ")
                + ")) AS s";
    }

    private String sameKey() {
        return join(keys, "t.%s = s.%s", " AND ");
    }

    private static String join(List<TableColumn> some, String pattern, String separator) {
        return some.stream()
                .map(column -> pattern.replace("%s", column.quoted()))
                .collect(Collectors.joining(separator));
    }
}
