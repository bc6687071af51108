package dev.sluice.runtime.target.postgres.sql;

import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * A table or a view as the database has it now.
 *
 * @param own whether Sluice created it, and so may add columns to it
 * @param rowSecurity whether row-level security applies to the connector's user
 * @param view whether it is a view or a foreign table, whose rows have no address
 * @param readable whether the user may read all its columns
 * @param hasLog whether its schema has the table {@link #DELIVERIES}
 * @param notes whether the user can use the table {@link #NOTES} in its schema
 */
public record PostgresTable(
        long oid,
        String schema,
        String name,
        boolean own,
        boolean view,
        boolean rowSecurity,
        boolean readable,
        Triggers triggers,
        boolean hasLog,
        Notes notes,
        List<TableColumn> columns) {
    public static final String DELIVERIES = "sluice_deliveries";
    public static final String NOTES = "sluice_undo";
    public static final String OWN_COMMENT = "Created by Sluice, which adds a column for each new field.";
    public static final String NAME_RULE =
            "A column's name has 1 to 63 bytes, and is not tableoid, xmin, xmax, cmin, cmax or ctid.";
    private static final int MAX_NAME_BYTES = 63;

    /** What else runs when rows of the table, or of one of its partitions, are written. */
    public enum Triggers {
        NONE,
        /** Triggers that leave a new row as it is. */
        OTHER,
        BEFORE_INSERT,
        RULES
    }

    /** For a table that is missing, notes that exist count as denied. */
    public enum Notes {
        USABLE,
        DENIED,
        CREATABLE,
        NOT_CREATABLE
    }

    /** Empty if the target's table does not exist. */
    public static Optional<PostgresTable> find(SqlSession sql, PostgresTarget target) throws SQLException {
        List<TableColumn> columns = TableColumn.of(sql, quoted(target));
        return sql
                .query(
                        """
                        SELECT c.oid, nspname, obj_description(c.oid, 'pg_class'), relkind IN ('v', 'f'), row_security_active(c.oid),
                          has_table_privilege(c.oid, 'SELECT'),
                          CASE WHEN relhasrules THEN 'RULES' ELSE (
                            SELECT CASE bool_or(tgtype & 7 = 7) WHEN true THEN 'BEFORE_INSERT' WHEN false THEN 'OTHER' ELSE 'NONE' END
                            FROM pg_trigger WHERE NOT tgisinternal
                              AND tgrelid = ANY (c.oid || ARRAY(SELECT relid::oid FROM pg_partition_tree(c.oid)))) END,
                          to_regclass(quote_ident(nspname) || '.' || ?) IS NOT NULL,
                          CASE WHEN notes IS NULL AND has_schema_privilege(n.oid, 'CREATE') THEN 'CREATABLE' WHEN notes IS NULL THEN 'NOT_CREATABLE'
                            WHEN has_table_privilege(notes, 'SELECT') AND has_table_privilege(notes, 'INSERT')
                              AND has_table_privilege(notes, 'UPDATE') AND has_table_privilege(notes, 'DELETE') THEN 'USABLE'
                            ELSE 'DENIED' END
                        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace, to_regclass(quote_ident(nspname) || '.' || ?) AS notes
                        WHERE c.oid = to_regclass(?)""",
                        row -> new PostgresTable(
                                row.getLong(1),
                                row.getString(2),
                                target.table(),
                                OWN_COMMENT.equals(row.getString(3)),
                                row.getBoolean(4),
                                row.getBoolean(5),
                                row.getBoolean(6),
                                Triggers.valueOf(row.getString(7)),
                                row.getBoolean(8),
                                Notes.valueOf(row.getString(9)),
                                columns),
                        DELIVERIES,
                        NOTES,
                        quoted(target))
                .stream()
                .findFirst();
    }

    /** Stands for a table that does not exist, with the tables that Sluice has in its schema. */
    public static PostgresTable missing(SqlSession sql, PostgresTarget target) throws SQLException {
        return sql.query(
                        """
                        SELECT name, to_regclass(quote_ident(name) || '.' || ?) IS NOT NULL,
                          to_regclass(quote_ident(name) || '.' || ?) IS NOT NULL
                        FROM coalesce(nullif(?, ''), current_schema(), 'public') AS name""",
                        row -> new PostgresTable(
                                0,
                                row.getString(1),
                                target.table(),
                                true,
                                false,
                                false,
                                false,
                                Triggers.NONE,
                                row.getBoolean(2),
                                row.getBoolean(3) ? Notes.DENIED : Notes.NOT_CREATABLE,
                                List.of()),
                        DELIVERIES,
                        NOTES,
                        Objects.requireNonNullElse(target.schema(), ""))
                .getFirst();
    }

    public static String quoted(PostgresTarget target) {
        return (target.schema() == null ? "" : SqlSession.quote(target.schema()) + ".")
                + SqlSession.quote(target.table());
    }

    /** PostgreSQL silently truncates a longer name, and reserves a few names. */
    public static boolean isColumnName(String name) {
        return name.matches("[^\\x00]+")
                && !name.matches("tableoid|xmin|xmax|cmin|cmax|ctid")
                && Values.isValidUnicode(name)
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
    }

    public String quoted() {
        return SqlSession.quote(schema) + "." + SqlSession.quote(name);
    }

    public boolean exists() {
        return oid != 0;
    }

    /** Whether a statement writes exactly the rows and the values that it is given, and may read them back. */
    public boolean isPlain() {
        return triggers == Triggers.NONE && !view && !rowSecurity;
    }

    public PostgresTable withColumns(List<TableColumn> others) {
        return new PostgresTable(oid, schema, name, own, view, rowSecurity, readable, triggers, hasLog, notes, others);
    }

    /** The column of exactly this name. In a user's own table, a single column that differs only in case matches too. */
    public Optional<TableColumn> column(String field) {
        List<TableColumn> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(field))
                .toList();
        return alike.stream()
                .filter(column -> column.name().equals(field) || (!own && alike.size() == 1))
                .findFirst();
    }

    /** The columns of those of the fields that have one. */
    public List<TableColumn> columnsOf(List<String> fields) {
        return fields.stream().flatMap(field -> column(field).stream()).toList();
    }
}
