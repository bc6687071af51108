package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/**
 * A table or a view as the database has it now.
 *
 * @param own whether Sluice created it, and so may add columns to it
 * @param rowSecurity whether row-level security applies to the connector's user
 * @param hasLog whether its schema has the {@link DeliveryLog}
 */
record PostgresTable(
        long oid,
        String schema,
        String name,
        boolean own,
        boolean view,
        boolean rowSecurity,
        boolean hasLog,
        List<TableColumn> columns) {
    static final String OWN_COMMENT = "Created by Sluice, which adds a column for each new field.";
    static final String NAME_RULE =
            "A column's name has 1 to 63 bytes, and is not tableoid, xmin, xmax, cmin, cmax or ctid.";
    private static final int MAX_NAME_BYTES = 63;

    /** Empty if the target's table does not exist. */
    static Optional<PostgresTable> find(SqlSession sql, PostgresTarget target) throws SQLException {
        List<TableColumn> columns = TableColumn.of(sql, quoted(target));
        return sql
                .query(
                        """
                        SELECT c.oid, nspname, obj_description(c.oid, 'pg_class'), relkind = 'v', row_security_active(c.oid),
                          to_regclass(quote_ident(nspname) || '.' || ?) IS NOT NULL
                        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = to_regclass(?)""",
                        row -> new PostgresTable(
                                row.getLong(1),
                                row.getString(2),
                                target.table(),
                                OWN_COMMENT.equals(row.getString(3)),
                                row.getBoolean(4),
                                row.getBoolean(5),
                                row.getBoolean(6),
                                columns),
                        DeliveryLog.NAME,
                        quoted(target))
                .stream()
                .findFirst();
    }

    static String quoted(PostgresTarget target) {
        return (target.schema() == null ? "" : SqlSession.quote(target.schema()) + ".")
                + SqlSession.quote(target.table());
    }

    /** PostgreSQL silently truncates a longer name, and reserves a few names. */
    static boolean isColumnName(String name) {
        return name.matches("[^\\x00]+")
                && !name.matches("tableoid|xmin|xmax|cmin|cmax|ctid")
                && Values.isValidUnicode(name)
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
    }

    String quoted() {
        return SqlSession.quote(schema) + "." + SqlSession.quote(name);
    }

    /** The column of exactly this name. In a user's own table, a single column that differs only in case matches too. */
    Optional<TableColumn> column(String field) {
        List<TableColumn> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(field))
                .toList();
        return alike.stream()
                .filter(column -> column.name().equals(field) || (!own && alike.size() == 1))
                .findFirst();
    }

    /** The columns of those of the fields that have one. */
    List<TableColumn> columnsOf(List<String> fields) {
        return fields.stream().flatMap(field -> column(field).stream()).toList();
    }
}
