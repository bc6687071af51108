package dev.sluice.runtime.target.postgres.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a {@link RowImage} of a table holds: all but those that the server computes. */
public final class RowFormat {
    private final List<TableColumn> columns;
    private final Map<TableColumn, Integer> positions = new HashMap<>();

    /** A column as notes store it. Its name outlasts a dump and restore, and its number outlasts a new name. */
    public record Stored(String name, int number) {
        public static List<Stored> of(List<TableColumn> columns) {
            return columns.stream()
                    .map(column -> new Stored(column.name(), column.number()))
                    .toList();
        }
    }

    public RowFormat(PostgresTable table) {
        List<TableColumn> written =
                table.columns().stream().filter(column -> !column.computed()).toList();
        // In a view that only takes new rows, every column counts as computed.
        columns = written.isEmpty() ? table.columns() : written;
        columns.forEach(column -> positions.put(column, positions.size()));
    }

    public List<TableColumn> columns() {
        return columns;
    }

    /** Is -1 for a column that images do not hold. */
    public int position(TableColumn column) {
        return positions.getOrDefault(column, -1);
    }

    public BitSet positions(Collection<TableColumn> some) {
        var found = new BitSet();
        some.stream().mapToInt(this::position).filter(position -> position >= 0).forEach(found::set);
        return found;
    }

    /** The SQL for the image of the row {@code t}. */
    public String expression() {
        return columns.stream()
                .map(column -> "t." + column.quoted())
                .collect(Collectors.joining(", ", "ROW(", ")::text"));
    }

    /** For each column of an earlier format, its position now, or -1 if it has been dropped. */
    public int[] positionsOfStored(List<Stored> earlier) {
        List<String> names = columns.stream().map(TableColumn::name).toList();
        List<String> earlierNames = earlier.stream().map(Stored::name).toList();
        return earlier.stream()
                .mapToInt(stored -> names.contains(stored.name())
                        ? names.indexOf(stored.name())
                        : columns.stream()
                                .filter(column ->
                                        column.number() == stored.number() && !earlierNames.contains(column.name()))
                                .mapToInt(this::position)
                                .findFirst()
                                .orElse(-1))
                .toArray();
    }

    /** An image that has each of the cells at its position. Its other values are unknown. */
    public RowImage arrange(List<@Nullable String> cells, int[] at) {
        List<@Nullable String> arranged = new ArrayList<>(Collections.nCopies(columns.size(), RowImage.UNKNOWN));
        for (int i = 0; i < at.length; i++) {
            if (at[i] >= 0) {
                arranged.set(at[i], cells.get(i));
            }
        }
        return new RowImage(arranged);
    }

    /** The row for people to read. */
    public ObjectNode json(RowImage image) {
        ObjectNode row = Json.object();
        for (int i = 0; i < columns.size(); i++) {
            String cell = image.cells().get(i);
            if (cell == null || !cell.startsWith("\0")) {
                row.set(columns.get(i).name(), cell == null ? row.nullNode() : value(columns.get(i), cell));
            }
        }
        return row;
    }

    private static JsonNode value(TableColumn column, String cell) {
        try {
            return switch (column.array() ? "" : column.type()) {
                case "bool" -> BooleanNode.valueOf(cell.startsWith("t"));
                case "int2", "int4", "int8", "numeric", "float4", "float8", "json", "jsonb" -> Json.parse(cell);
                default -> TextNode.valueOf(cell);
            };
        } catch (MalformedJsonException e) {
            return TextNode.valueOf(cell);
        }
    }
}
