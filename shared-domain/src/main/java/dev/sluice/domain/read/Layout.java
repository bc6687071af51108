package dev.sluice.domain.read;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * How a file was read. Receipts show it, and failure logs keep it so that a replay reads values as the run did.
 *
 * @param dialect every option as it was given or detected
 * @param header the columns' names as records have them, and "" for a column with no name and no values; empty for JSON and XML
 * @param formats by schema field, how this file writes its values; the engine takes them with each record
 * @param passedOver a workbook's other sheets, or a document's other lists, which may hold data and were not read
 */
public record Layout(FileOptions dialect, List<String> header, Map<String, String> formats, List<String> passedOver) {
    /** A layout with nothing passed over. */
    public Layout(FileOptions dialect, List<String> header, Map<String, String> formats) {
        this(dialect, header, formats, List.of());
    }

    /** One line for people: "CSV, windows-1252, separated by semicolons, header on line 3, decimal comma in close". */
    public String describe() {
        return LayoutDescription.of(this);
    }

    /** Reads the corrected text of a {@link Row.Unreadable} as its file was read. It may be unreadable again. */
    public Row reread(String text, long line) {
        if (text.indexOf(Unreadables.REPLACEMENT) >= 0) {
            return Unreadables.stillMarked(line, text);
        }
        return switch (Objects.requireNonNullElse(dialect.format(), FileFormat.JSON)) {
            case CSV, TSV, XLSX -> CsvRows.reread(this, text, line);
            case JSON, JSONL -> JsonRows.parse(line, text);
            case XML -> new XmlRecords(Objects.requireNonNullElse(dialect.lists(), List.of())).parse(line, text);
        };
    }

    static Layout of(FileOptions dialect, List<String> header) {
        return new Layout(dialect, header, Map.of(), List.of());
    }

    Layout alsoPassingOver(List<String> more) {
        List<String> all =
                Stream.concat(passedOver.stream(), more.stream()).distinct().toList();
        return new Layout(dialect, header, formats, all);
    }

    Layout withFormats(Map<String, String> decided) {
        return new Layout(dialect, header, decided, passedOver);
    }
}
