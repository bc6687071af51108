package dev.sluice.runtime.target.postgres.sql;

import dev.sluice.domain.model.schema.FieldType;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column, with its domains resolved to their base types.
 *
 * @param number its place in the table, which stays when another column is dropped
 * @param type PostgreSQL's internal name for its type, such as int8; in an array column, that of the items
 * @param cast its type as SQL writes it, without a length or a scale
 * @param modifier the type's length, scale or precision as PostgreSQL encodes it, or -1; for money, its decimal places
 * @param point the decimal mark that the server expects for money
 * @param identity whether it is GENERATED ALWAYS AS IDENTITY, and so cannot be updated
 * @param declared its type as the table declares it, with its length or its domain
 * @param computed whether the server works its values out, as in a generated column
 * @param primary whether it is part of the primary key
 * @param fallback the SQL of what a new row gets in it by default; empty for an identity, and null if that is NULL
 */
public record TableColumn(
        String name,
        int number,
        String type,
        boolean array,
        String cast,
        int modifier,
        String point,
        boolean identity,
        String declared,
        boolean computed,
        boolean primary,
        @Nullable String fallback) {
    private static final int FINEST_FRACTION = 6;
    private static final int MODIFIER_OFFSET = 4;

    /** The columns of the table with this quoted name. */
    public static List<TableColumn> of(SqlSession sql, String table) throws SQLException {
        // Every batch asks this. For a join, the server would read all types twice.
        return sql.query(
                """
                WITH RECURSIVE layer AS (
                  SELECT attname, attnum, attidentity, atttypid AS type, atttypmod AS modifier, false AS list,
                    format_type(atttypid, atttypmod) AS declared,
                    attgenerated <> '' OR NOT pg_column_is_updatable(attrelid, attnum, true) AS computed,
                    (SELECT attnum = ANY (conkey) FROM pg_constraint WHERE conrelid = attrelid AND contype = 'p') AS pk,
                    CASE WHEN attidentity <> '' THEN '' WHEN atthasdef
                      THEN (SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum) END AS fallback
                  FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
                  UNION ALL
                  SELECT attname, attnum, attidentity, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                    greatest(modifier, typtypmod), list OR typtype <> 'd', declared, computed, pk,
                    CASE WHEN list THEN fallback ELSE coalesce(fallback, typdefault) END
                  FROM layer, LATERAL (SELECT * FROM pg_type WHERE oid = type OFFSET 0) AS t WHERE typtype = 'd' OR typcategory = 'A')
                SELECT attname, attnum, typname, list, format_type(CASE WHEN list THEN typarray ELSE oid END, -1),
                  CASE typname WHEN 'money' THEN scale(0::money::numeric) ELSE modifier END,
                  coalesce(substring(1.5::money::text FROM '1([^0-9])5'), '.'), attidentity = 'a', declared, computed, pk, fallback
                FROM layer, LATERAL (SELECT * FROM pg_type WHERE oid = type OFFSET 0) AS t WHERE typtype <> 'd' AND typcategory <> 'A' ORDER BY attnum""",
                row -> new TableColumn(
                        row.getString(1),
                        row.getInt(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getInt(6),
                        row.getString(7),
                        row.getBoolean(8),
                        row.getString(9),
                        row.getBoolean(10),
                        row.getBoolean(11),
                        row.getString(12)),
                table);
    }

    /** A column that is yet to be made, and takes any value that some column could. */
    public static TableColumn planned(String name, int number) {
        return new TableColumn(name, number, "jsonb", false, "jsonb", -1, ".", false, "jsonb", false, false, null);
    }

    /** A table's columns differ in their numbers, and rows are grouped by their columns all the time. */
    @Override
    public int hashCode() {
        return number;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TableColumn column && number == column.number && name.equals(column.name);
    }

    public String quoted() {
        return SqlSession.quote(name);
    }

    /** The type as which Sluice reads the column's values, or the bounds of its ranges. Null if the server reads them. */
    public @Nullable FieldType fieldType() {
        return switch (type) {
            case "int2", "int4", "int8" -> FieldType.INT;
            case "numeric", "money", "float4", "float8" -> FieldType.DECIMAL;
            case "bool" -> FieldType.BOOLEAN;
            case "date", "daterange" -> FieldType.DATE;
            case "time", "timetz" -> FieldType.TIME;
            case "timestamp", "timestamptz", "tsrange", "tstzrange" -> FieldType.TIMESTAMP;
            default -> null;
        };
    }

    public boolean isText() {
        return switch (type) {
            case "text", "varchar", "bpchar", "citext" -> true;
            default -> false;
        };
    }

    /** The most characters that the column takes. */
    public int length() {
        return isText() && modifier >= 0 ? modifier - MODIFIER_OFFSET : Integer.MAX_VALUE;
    }

    /** The decimal places to which the column would round. A numeric's are a signed number in the lowest 11 bits. */
    public int scale() {
        if (modifier < 0) {
            return Integer.MAX_VALUE;
        }
        return type.equals("money") ? modifier : (((modifier - MODIFIER_OFFSET) & 0x7ff) ^ 1024) - 1024;
    }

    /** The digits of a second's fraction that the column keeps. */
    public int fractionDigits() {
        return Math.min(FINEST_FRACTION, modifier & 0xffff);
    }
}
