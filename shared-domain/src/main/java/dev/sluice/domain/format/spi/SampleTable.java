package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.model.record.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A few values of a file, as text for a person to look at. They may be sensitive, so they are never stored or logged. */
public record SampleTable(List<String> columns, List<List<String>> rows) {
    public static final SampleTable EMPTY = new SampleTable(List.of(), List.of());
    public static final int ROWS = 5;

    /** The columns of a table in which each row shows how one value of a field is read. */
    public static final List<String> READINGS = List.of("Column", "In the file", "Read as");

    private static final int COLUMNS = 200;
    private static final int CELL_CHARS = 120;

    /** Keeps the first rows and columns, and the start of each long cell. */
    public SampleTable {
        columns = shortened(columns);
        rows = rows.stream().limit(ROWS).map(SampleTable::shortened).toList();
    }

    public static SampleTable of(List<ObjectNode> records) {
        List<String> columns = records.stream()
                .flatMap(record -> record.properties().stream().map(field -> field.getKey()))
                .distinct()
                .limit(COLUMNS)
                .toList();
        return new SampleTable(
                columns,
                records.stream()
                        .map(record -> columns.stream()
                                .map(name -> text(record.path(name)))
                                .toList())
                        .toList());
    }

    /** The first records of a file. */
    public static SampleTable of(DetectedFile file) throws IOException {
        List<ObjectNode> records = new ArrayList<>();
        try (RowCursor rows = file.rows().get()) {
            for (int i = 0; i < ROWS; i++) {
                if (rows.next() instanceof FileRow.Parsed parsed) {
                    records.add(parsed.record());
                }
            }
        } catch (BadFileException e) {
            // The rows before the damage are shown. Loading the file reports the damage.
        }
        return of(records);
    }

    private static String text(JsonNode value) {
        return value.isContainerNode() ? value.toString() : value.asText("");
    }

    private static List<String> shortened(List<String> cells) {
        return cells.stream()
                .limit(COLUMNS)
                .map(cell -> Values.truncate(cell, CELL_CHARS))
                .toList();
    }
}
