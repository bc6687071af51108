package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table as the database has it now.
 *
 * @param own whether Sluice created it, and so may add columns to it
 */
record PostgresTable(String schema, String name, boolean own, List<Column> columns) {
    static final String OWN_COMMENT = "Created by Sluice, which adds a column for each new field.";

    /**
     * {@code type} is PostgreSQL's internal name, such as int8.
     *
     * @param scale the decimal places to which a numeric column rounds
     */
    record Column(String name, String type, @Nullable Integer scale) {}

    /** Empty if the target's table does not exist. */
    static Optional<PostgresTable> find(SqlSession sql, PostgresTarget target) throws SQLException {
        String wanted = quoted(target);
        List<Column> columns = sql.query(
                """
                SELECT a.attname, coalesce(base.typname, t.typname), greatest(a.atttypmod, t.typtypmod)
                FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid LEFT JOIN pg_type base ON base.oid = t.typbasetype
                WHERE a.attrelid = to_regclass(?) AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum""",
                row -> new Column(row.getString(1), row.getString(2), scale(row.getString(2), row.getInt(3))),
                wanted);
        return sql
                .query(
                        """
                        SELECT n.nspname, obj_description(c.oid, 'pg_class')
                        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.oid = to_regclass(?)""",
                        row -> new PostgresTable(
                                row.getString(1), target.table(), OWN_COMMENT.equals(row.getString(2)), columns),
                        wanted)
                .stream()
                .findFirst();
    }

    static String quoted(PostgresTarget target) {
        return (target.schema() == null ? "" : SqlSession.quote(target.schema()) + ".")
                + SqlSession.quote(target.table());
    }

    String quoted() {
        return SqlSession.quote(schema) + "." + SqlSession.quote(name);
    }

    /** The column of exactly this name. In a user's own table, a single column that differs only in case matches too. */
    Optional<Column> column(String field) {
        List<Column> alike = columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(field))
                .toList();
        return alike.stream()
                .filter(column -> column.name().equals(field) || (!own && alike.size() == 1))
                .findFirst();
    }

    /** A numeric column's type modifier, minus 4, holds the scale in its lowest 11 bits, as a signed number. */
    private static @Nullable Integer scale(String type, int modifier) {
        return type.equals("numeric") && modifier >= 0 ? (((modifier - 4) & 0x7ff) ^ 1024) - 1024 : null;
    }
}
