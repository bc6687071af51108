package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.RowFields;
import dev.sluice.domain.json.TableHeader;
import java.util.List;
import java.util.Map;

/**
 * A schema resolved against one table. Each field's column position and format are looked up once, not once per row.
 * Immutable.
 */
final class CompiledSchema {
    private final TableHeader header;
    private final Map<String, String> columnFormats;
    private final Column[] columns;

    /** {@code position} is {@link TableHeader#ABSENT} for a nested field, and for one that the table lacks. */
    private record Column(Field field, int position, ValueFormat format) {}

    CompiledSchema(List<Field> fields, TableHeader header, Map<String, String> columnFormats) {
        this.header = header;
        this.columnFormats = columnFormats;
        this.columns = fields.stream()
                .map(field -> new Column(
                        field,
                        header.position(field.key().topLevelName().orElse(null)),
                        field.formatFor(columnFormats)))
                .toArray(Column[]::new);
    }

    boolean isFor(TableHeader header, Map<String, String> columnFormats) {
        return this.header == header && this.columnFormats.equals(columnFormats);
    }

    /** Types one field of {@code record} in place. One that is not in its column, as after a rename, is found by its key. */
    void apply(int field, ObjectNode record, RowFields row) {
        Column column = columns[field];
        JsonNode given = column.position == TableHeader.ABSENT ? null : row.at(column.position);
        if (given == null) {
            column.field.apply(record, column.format);
        } else {
            row.set(column.position, column.field.check(given, column.format));
        }
    }
}
