package dev.sluice.runtime.target.postgres;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.pipeline.FieldOrigins;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.target.postgres.sql.PostgresTable;
import dev.sluice.runtime.target.postgres.sql.SqlSession;
import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes a target's table ready for a batch: creates it, or adds columns to one that Sluice created. */
record TableSetup(SqlSession sql, PostgresTarget target, Pipeline pipeline) {
    // PostgreSQL allows 1,600, but a row that wide no longer fits its page.
    private static final int MAX_COLUMNS = 400;

    PostgresTable prepare(List<Delivery> deliveries) throws SQLException {
        Optional<PostgresTable> found = PostgresTable.find(sql, target);
        if (found.isPresent()
                && found.get().hasLog()
                && !lacksNotes(found.get(), deliveries)
                && missing(found.get(), deliveries).isEmpty()) {
            return found.get();
        }
        // Concurrent batches would otherwise create the same things at once. The lock ends with the transaction.
        sql.execute("SELECT pg_advisory_xact_lock(hashtext('sluice'))");
        boolean fresh = PostgresTable.find(sql, target).isEmpty();
        if (fresh) {
            createSchema();
            String name = PostgresTable.quoted(target);
            sql.execute("CREATE TABLE " + name + " (); COMMENT ON TABLE " + name + " IS '" + PostgresTable.OWN_COMMENT
                    + "'");
        }
        PostgresTable table = PostgresTable.find(sql, target).orElseThrow();
        new DeliveryLog(sql, table).create(fresh);
        if (lacksNotes(table, deliveries)) {
            new UndoTable(sql, table, target.keyFields()).create();
        }
        for (Map.Entry<String, String> column : missing(table, deliveries).entrySet()) {
            sql.execute("ALTER TABLE " + table.quoted() + " ADD COLUMN " + SqlSession.quote(column.getKey()) + " "
                    + column.getValue());
        }
        table = PostgresTable.find(sql, target).orElseThrow();
        List<TableColumn> keys = table.columnsOf(target.keyFields());
        if (fresh && !keys.isEmpty() && keys.size() == target.keyFields().size()) {
            sql.execute("ALTER TABLE " + table.quoted() + " ADD PRIMARY KEY ("
                    + keys.stream().map(TableColumn::quoted).collect(Collectors.joining(", ")) + ")");
        }
        sql.commit();
        return table;
    }

    /** It looks first, because IF NOT EXISTS needs the right to create schemas even where there is nothing to do. */
    private void createSchema() throws SQLException {
        String schema = target.schema();
        if (schema != null
                && sql.query("SELECT 1 FROM pg_namespace WHERE nspname = ?", _ -> true, schema)
                        .isEmpty()) {
            sql.execute("CREATE SCHEMA " + SqlSession.quote(schema));
        }
    }

    /** The table as it is, with a stand-in for each column that {@link #prepare} would add. */
    PostgresTable withPlannedColumns(PostgresTable table, List<Delivery> deliveries) {
        List<TableColumn> columns = new ArrayList<>(table.columns());
        for (String name : missing(table, deliveries).keySet()) {
            columns.add(TableColumn.planned(
                    name, columns.isEmpty() ? 1 : columns.getLast().number() + 1));
        }
        return table.withColumns(columns);
    }

    private static boolean lacksNotes(PostgresTable table, List<Delivery> deliveries) {
        return table.notes() == PostgresTable.Notes.CREATABLE
                && deliveries.stream().anyMatch(delivery -> delivery.load() != null);
    }

    /** The columns to add, the schema's first. The first record that can decide a type does, whatever follows it. */
    private Map<String, String> missing(PostgresTable table, List<Delivery> deliveries) {
        Set<String> known = table.columns().stream().map(TableColumn::name).collect(Collectors.toSet());
        SequencedMap<String, String> missing = new LinkedHashMap<>();
        for (Delivery delivery : table.own() ? deliveries : List.<Delivery>of()) {
            for (Map.Entry<String, JsonNode> field : delivery.data().properties()) {
                String name = field.getKey();
                if (!known.contains(name) && known.size() < MAX_COLUMNS) {
                    String type = sqlType(name, field.getValue(), delivery);
                    if (type != null && PostgresTable.isColumnName(name)) {
                        known.add(name);
                        missing.put(name, type);
                    }
                }
            }
        }
        for (Field field : pipeline.schema().fields().reversed()) {
            field.key()
                    .topLevelName()
                    .filter(missing::containsKey)
                    .ifPresent(name -> missing.putFirst(name, missing.get(name)));
        }
        return missing;
    }

    /**
     * The schema's type, unless a step has made something else of the value. Other numbers are decimals, as the next one
     * may not be whole. Null if the field must wait for its first value.
     */
    private @Nullable String sqlType(String name, JsonNode value, Delivery delivery) {
        FieldKey key = FieldKey.named(name);
        for (Field field : pipeline.schema().fields()) {
            if (field.key().equals(key)
                    && (value.isNull()
                            ? new FieldOrigins(pipeline, delivery.deliveryId().target(), name)
                                    .keys()
                                    .equals(List.of(key))
                            : holds(field.type(), value))) {
                return sqlType(field.type());
            }
        }
        return switch (value.getNodeType()) {
            case NULL -> null;
            case BOOLEAN -> "boolean";
            case NUMBER -> "numeric";
            case ARRAY, OBJECT -> "jsonb";
            default -> "text";
        };
    }

    private static boolean holds(FieldType type, JsonNode value) {
        try {
            return switch (type) {
                case STRING -> value.isTextual();
                case INT -> value.isIntegralNumber() && value.canConvertToLong();
                case DOUBLE -> value.isDouble();
                default -> Values.equal(type.convert("", value, ValueFormat.PLAIN), value);
            };
        } catch (ProblemException e) {
            return false;
        }
    }

    private static String sqlType(FieldType type) {
        return switch (type) {
            case STRING -> "text";
            case INT -> "bigint";
            case DECIMAL -> "numeric";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamptz";
        };
    }
}
