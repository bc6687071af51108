package dev.sluice.domain.format;

import dev.sluice.domain.format.csv.CsvCursor;
import dev.sluice.domain.format.json.JsonCursor;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.UnreadableRows;
import dev.sluice.domain.format.xml.XmlRecordParser;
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
public record FileLayout(
        FileOptions dialect, List<String> header, Map<String, String> formats, List<String> unreadParts) {
    /** A layout with nothing passed over. */
    public FileLayout(FileOptions dialect, List<String> header, Map<String, String> formats) {
        this(dialect, header, formats, List.of());
    }

    /** One line for people: "CSV, windows-1252, separated by semicolons, header on line 3, decimal comma in close". */
    public String describe() {
        return LayoutDescription.of(this);
    }

    /** Reads the corrected text of a {@link FileRow.Unreadable} as its file was read. It may be unreadable again. */
    public FileRow reread(String text, long line) {
        if (text.indexOf(UnreadableRows.REPLACEMENT) >= 0) {
            return UnreadableRows.stillIncomplete(line, text);
        }
        return switch (Objects.requireNonNullElse(dialect.format(), FileFormat.JSON)) {
            case CSV, TSV, XLSX -> CsvCursor.reread(this, text, line);
            case JSON, JSONL -> JsonCursor.parse(line, text);
            case XML -> new XmlRecordParser(Objects.requireNonNullElse(dialect.lists(), List.of())).parse(line, text);
        };
    }

    public static FileLayout of(FileOptions dialect, List<String> header) {
        return new FileLayout(dialect, header, Map.of(), List.of());
    }

    FileLayout withUnreadParts(List<String> more) {
        List<String> all =
                Stream.concat(unreadParts.stream(), more.stream()).distinct().toList();
        return new FileLayout(dialect, header, formats, all);
    }

    FileLayout withFormats(Map<String, String> decided) {
        return new FileLayout(dialect, header, decided, unreadParts);
    }
}
