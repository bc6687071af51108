package dev.sluice.runtime.target.bucket;

import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.sluice.domain.format.csv.FormulaText;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.target.table.TableCells;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** RFC 4180 in UTF-8. Null is an empty cell, and empty text a quoted one. */
record CsvEncoder(boolean verbatim) implements ObjectEncoder {
    @Override
    public byte[] encode(List<ObjectColumn> columns, List<ObjectNode> records) throws IOException {
        var content = new ByteArrayOutputStream();
        try (CsvWriter csv =
                CsvWriter.builder().quoteStrategy(QuoteStrategies.EMPTY).build(content, StandardCharsets.UTF_8)) {
            csv.writeRecord(columns.stream().map(column -> cell(column.name())).toList());
            for (ObjectNode record : records) {
                List<@Nullable String> cells = new ArrayList<>(columns.size());
                for (ObjectColumn column : columns) {
                    String name = column.name();
                    cells.add(record.hasNonNull(name) ? cell(TableCells.text(name, record.get(name))) : null);
                }
                csv.writeRecord(cells);
            }
        }
        return content.toByteArray();
    }

    @Override
    public List<ObjectNode> records(byte[] content) throws IOException {
        try (var csv = CsvReader.builder().ofNamedCsvRecord(new ByteArrayInputStream(content))) {
            return csv.stream()
                    .map(row -> (ObjectNode) Json.tree(row.getFieldsAsMap()))
                    .toList();
        }
    }

    @Override
    public List<ObjectColumn> columns(byte[] content) throws IOException {
        try (var csv = CsvReader.builder().ofCsvRecord(new ByteArrayInputStream(content))) {
            return csv.stream()
                    .limit(1)
                    .flatMap(header -> header.getFields().stream())
                    .map(ObjectColumn::text)
                    .toList();
        }
    }

    /** Adds to the end of each row, because reading the cells would lose the difference between null and empty text. */
    @Override
    public byte[] withColumns(byte[] content, List<ObjectColumn> columns) throws IOException {
        Set<String> present = columns(content).stream().map(ObjectColumn::name).collect(Collectors.toSet());
        List<ObjectColumn> added = columns.stream()
                .filter(column -> !present.contains(column.name()) && !present.contains(cell(column.name())))
                .toList();
        if (added.isEmpty()) {
            return content;
        }
        String ending = "," + new String(encode(added, List.of()), StandardCharsets.UTF_8).replaceFirst("\r\n\\z", "");
        var widened = new ByteArrayOutputStream();
        boolean quoted = false;
        for (byte next : content) {
            quoted ^= next == '"';
            if (next == '\r' && !quoted) {
                widened.write(ending.getBytes(StandardCharsets.UTF_8));
                ending = ",".repeat(added.size());
            }
            widened.write(next);
        }
        return widened.toByteArray();
    }

    private String cell(String text) {
        return verbatim ? text : FormulaText.escape(text);
    }
}
