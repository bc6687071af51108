package dev.sluice.runtime.target.postgres;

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
 */
record TableColumn(
        String name,
        int number,
        String type,
        boolean array,
        String cast,
        int modifier,
        String point,
        boolean identity) {
    private static final int FINEST_FRACTION = 6;
    private static final int MODIFIER_OFFSET = 4;

    /** The columns of the table with this quoted name. */
    static List<TableColumn> of(SqlSession sql, String table) throws SQLException {
        return sql.query(
                """
                WITH RECURSIVE layer AS (
                  SELECT attname, attnum, attidentity, atttypid AS type, atttypmod AS modifier, false AS list
                  FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
                  UNION ALL
                  SELECT attname, attnum, attidentity, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                    greatest(modifier, typtypmod), list OR typtype <> 'd'
                  FROM layer JOIN pg_type ON oid = type WHERE typtype = 'd' OR typcategory = 'A')
                SELECT attname, attnum, typname, list, format_type(CASE WHEN list THEN typarray ELSE oid END, -1),
                  CASE typname WHEN 'money' THEN scale(0::money::numeric) ELSE modifier END,
                  coalesce(substring(1.5::money::text FROM '1([^0-9])5'), '.'), attidentity = 'a'
                FROM layer JOIN pg_type ON oid = type WHERE typtype <> 'd' AND typcategory <> 'A' ORDER BY attnum""",
                row -> new TableColumn(
                        row.getString(1),
                        row.getInt(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getInt(6),
                        row.getString(7),
                        row.getBoolean(8)),
                table);
    }

    String quoted() {
        return SqlSession.quote(name);
    }

    /** The type as which Sluice reads the column's values, or the bounds of its ranges. Null if the server reads them. */
    @Nullable
    FieldType fieldType() {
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

    boolean isText() {
        return switch (type) {
            case "text", "varchar", "bpchar", "citext" -> true;
            default -> false;
        };
    }

    /** The most characters that the column takes. */
    int length() {
        return isText() && modifier >= 0 ? modifier - MODIFIER_OFFSET : Integer.MAX_VALUE;
    }

    /** The decimal places to which the column would round. A numeric's are a signed number in the lowest 11 bits. */
    int scale() {
        if (modifier < 0) {
            return Integer.MAX_VALUE;
        }
        return type.equals("money") ? modifier : (((modifier - MODIFIER_OFFSET) & 0x7ff) ^ 1024) - 1024;
    }

    /** The digits of a second's fraction that the column keeps. */
    int fractionDigits() {
        return Math.min(FINEST_FRACTION, modifier & 0xffff);
    }
}
