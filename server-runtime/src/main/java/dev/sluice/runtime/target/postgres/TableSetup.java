package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.table.ColumnType;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes a target's table ready for a batch: creates it, or adds columns to one that Sluice created. */
final class TableSetup {
    private static final int MAX_NAME_BYTES = 63;
    // PostgreSQL allows 1,600, but a row that wide no longer fits its page.
    private static final int MAX_COLUMNS = 400;

    private TableSetup() {}

    static PostgresTable prepare(SqlSession sql, PostgresTarget target, Schema schema, List<ObjectNode> records)
            throws SQLException {
        Optional<PostgresTable> found = PostgresTable.find(sql, target);
        if (found.isPresent()
                && new DeliveryLog(sql, found.get()).exists()
                && missing(found.get(), schema, records).isEmpty()) {
            return found.get();
        }
        // Concurrent batches would otherwise create the same things at once. The lock ends with the transaction.
        sql.execute("SELECT pg_advisory_xact_lock(hashtext('sluice'))");
        boolean fresh = PostgresTable.find(sql, target).isEmpty();
        if (fresh) {
            String name = PostgresTable.quoted(target);
            sql.execute("CREATE TABLE " + name + " (); COMMENT ON TABLE " + name + " IS '" + PostgresTable.OWN_COMMENT
                    + "'");
        }
        PostgresTable table = PostgresTable.find(sql, target).orElseThrow();
        new DeliveryLog(sql, table).create(fresh);
        for (Map.Entry<String, ColumnType> column :
                missing(table, schema, records).entrySet()) {
            sql.execute("ALTER TABLE " + table.quoted() + " ADD COLUMN " + SqlSession.quote(column.getKey()) + " "
                    + sqlType(column.getValue()));
        }
        table = PostgresTable.find(sql, target).orElseThrow();
        if (fresh && !target.keyFields().isEmpty() && hasAll(table, target.keyFields())) {
            sql.execute("ALTER TABLE " + table.quoted() + " ADD PRIMARY KEY ("
                    + target.keyFields().stream().map(SqlSession::quote).collect(Collectors.joining(", ")) + ")");
        }
        sql.commit();
        return table;
    }

    private static boolean hasAll(PostgresTable table, List<String> fields) {
        return fields.stream().allMatch(field -> table.column(field).isPresent());
    }

    /** The columns to add. A field that the schema does not type gets its column only when it first has a value. */
    private static Map<String, ColumnType> missing(PostgresTable table, Schema schema, List<ObjectNode> records) {
        Set<String> known =
                table.columns().stream().map(PostgresTable.Column::name).collect(Collectors.toSet());
        if (!table.own() || records.stream().allMatch(record -> hasOnly(record, known))) {
            return Map.of();
        }
        Map<String, ColumnType> missing = new LinkedHashMap<>();
        ColumnType.of(schema, records).forEach((name, type) -> {
            boolean typed =
                    schema.fields().stream().anyMatch(field -> field.key().equals(FieldKey.named(name)))
                            || records.stream().anyMatch(record -> record.hasNonNull(name));
            if (typed && !known.contains(name) && isName(name) && known.size() + missing.size() < MAX_COLUMNS) {
                missing.put(name, type);
            }
        });
        return missing;
    }

    private static boolean hasOnly(ObjectNode record, Set<String> names) {
        for (Map.Entry<String, JsonNode> field : record.properties()) {
            if (!names.contains(field.getKey())) {
                return false;
            }
        }
        return true;
    }

    /** PostgreSQL silently truncates a longer name, and reserves a few names. */
    private static boolean isName(String name) {
        return name.matches("[^\\x00]+")
                && !name.matches("tableoid|xmin|xmax|cmin|cmax|ctid")
                && Values.isValidUnicode(name)
                && name.getBytes(StandardCharsets.UTF_8).length <= MAX_NAME_BYTES;
    }

    private static String sqlType(ColumnType type) {
        return switch (type) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case DOUBLE -> "double precision";
            case DECIMAL -> "numeric";
            case DATE -> "date";
            case TIMESTAMP -> "timestamptz";
            case TEXT -> "text";
            case JSON -> "jsonb";
        };
    }
}
