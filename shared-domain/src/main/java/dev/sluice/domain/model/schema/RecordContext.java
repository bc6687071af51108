package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.reference.ReferenceTable;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What steps and filters know of one record besides its values: its metadata, and its fields' types. Not thread-safe. */
public final class RecordContext {
    private final Metadata metadata;
    private final Schema schema;
    private final Map<String, String> columnFormats;
    /** The types that steps have given. They win over the schema's. Copies share the map, so it is never changed. */
    private Map<FieldKey, FieldType> stepTypes = Map.of();

    /** By the name of a saved repair, the fields that would fail without it. Shared by copies in the same way. */
    private Map<String, Set<FieldKey>> neededRepairs = Map.of();

    private Map<String, ReferenceTable> tables = Map.of();
    private @Nullable RepeatedKey repeatedKey;
    private boolean dropped;

    /** {@code columnFormats} says, by schema field, how the record's file writes its values. */
    public RecordContext(Metadata metadata, Schema schema, Map<String, String> columnFormats) {
        this.metadata = metadata;
        this.schema = schema;
        this.columnFormats = columnFormats;
    }

    public Metadata metadata() {
        return metadata;
    }

    /** Gives steps these reference tables, by name. */
    public RecordContext using(Map<String, ReferenceTable> available) {
        tables = available;
        return this;
    }

    public @Nullable ReferenceTable table(String name) {
        return tables.get(name);
    }

    public @Nullable RepeatedKey repeatedKey() {
        return repeatedKey;
    }

    public void setRepeatedKey(@Nullable RepeatedKey key) {
        repeatedKey = key;
    }

    /** Ends the record's way after the current step. It counts as filtered. */
    public void drop() {
        dropped = true;
    }

    public boolean isDropped() {
        return dropped;
    }

    /** The value as the schema will read it, or as it is if the schema does not know its field or would refuse it. */
    public JsonNode typed(FieldKey key, JsonNode value) {
        Field field = schema.field(key);
        return field == null
                ? value
                : field.read(value, field.formatFor(columnFormats)).orElse(value);
    }

    public RecordContext copy() {
        var copy = new RecordContext(metadata, schema, columnFormats);
        copy.stepTypes = stepTypes;
        copy.neededRepairs = neededRepairs;
        copy.tables = tables;
        return copy;
    }

    public boolean needsRepair(String repair, FieldKey key) {
        return neededRepairs.getOrDefault(repair, Set.of()).contains(key);
    }

    public void setNeedsRepair(String repair, Set<FieldKey> keys) {
        neededRepairs = new HashMap<>(neededRepairs);
        neededRepairs.put(repair, keys);
    }

    /** Whether the schema would refuse what the record has in this field. */
    public boolean schemaRefuses(FieldKey key, JsonNode record) {
        Field field = schema.field(key);
        try {
            if (field != null) {
                field.check(key.read(record), field.formatFor(columnFormats));
            }
            return false;
        } catch (ProblemException e) {
            return true;
        }
    }

    /** Null for an untyped field. A schema field has its type in {@code prepare} too, before it is converted. */
    public @Nullable FieldType typeOf(FieldKey key) {
        FieldType given = stepTypes.get(key);
        Field field = given == null ? schema.field(key) : null;
        return field == null ? given : field.type();
    }

    /** With a null type, the field has the schema's type again, or none. */
    public void setType(FieldKey key, @Nullable FieldType type) {
        if (type != stepTypes.get(key)) {
            stepTypes = new HashMap<>(stepTypes);
            stepTypes.compute(key, (_, _) -> type);
        }
    }

    /** Notes that the schema has converted its fields, whatever types steps gave them before. */
    public void schemaApplied() {
        for (FieldKey key : stepTypes.keySet()) {
            if (schema.field(key) != null) {
                setType(key, null);
            }
        }
    }

    /** The value as a cell. Null for an event's value, for one that is no text, and for a field typed as a string. */
    public @Nullable CellText cell(FieldKey key, JsonNode value) {
        if (metadata.runId() == null || !value.isTextual()) {
            return null;
        }
        FieldType type = typeOf(key);
        if (type == FieldType.STRING) {
            return null;
        }
        Field field = type != null && type.isNumber() ? schema.field(key) : null;
        return field == null
                ? new CellText(
                        value.textValue(), type, ValueFormat.PLAIN, columnFormats.containsKey(DecimalMark.COMMA_LIKELY))
                : new CellText(value.textValue(), type, field.formatFor(columnFormats), false);
    }
}
