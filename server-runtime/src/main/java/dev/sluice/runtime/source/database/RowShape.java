package dev.sluice.runtime.source.database;

import dev.sluice.runtime.source.database.sql.SourceColumn;
import dev.sluice.runtime.source.database.sql.SourceQuery;
import dev.sluice.runtime.source.database.sql.ValueKind;
import dev.sluice.runtime.source.spi.PullException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns of which rows' fingerprints are made. A stored format.
 *
 * @param columns by name, how each is written
 * @param scale null if there is no cursor
 */
record RowShape(
        Map<String, ValueKind> columns,
        List<String> key,
        @Nullable String cursor,
        @Nullable CursorScale scale) {
    static RowShape of(SourceQuery query) throws PullException {
        Map<String, ValueKind> columns = new LinkedHashMap<>();
        query.columns().forEach(column -> columns.put(column.name(), column.kind()));
        SourceColumn cursor = query.cursor();
        return new RowShape(
                columns,
                // MySQL does not select an invisible key.
                columns.keySet().containsAll(query.key()) ? query.key() : List.of(),
                cursor == null ? null : cursor.name(),
                cursor == null ? null : CursorScale.of(cursor));
    }

    boolean hasCursorOf(RowShape earlier) {
        return Objects.equals(cursor, earlier.cursor) && scale == earlier.scale;
    }

    boolean hasColumnsOf(RowShape earlier) {
        return columns.entrySet().containsAll(earlier.columns.entrySet());
    }

    boolean hasKeyOf(RowShape earlier) {
        return earlier.key.stream().allMatch(name -> columns.get(name) == earlier.columns.get(name));
    }

    int indexOf(String column) {
        return List.copyOf(columns.keySet()).indexOf(column);
    }
}
