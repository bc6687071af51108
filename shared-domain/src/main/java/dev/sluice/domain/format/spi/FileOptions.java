package dev.sluice.domain.format.spi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.csv.CsvSyntax;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.RecordPath;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.DateOrder;
import dev.sluice.domain.model.spec.Spec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a pipeline's {@code file} object, or one upload, says in place of detection. Null means: detect it.
 *
 * @param quote one character, or {@code none}
 * @param escape how a quote is written inside quotes: {@code double} or {@code backslash}
 * @param trim whether spaces around unquoted cells are padding
 * @param headerRow the line, or the sheet's row, that names the columns, from 1; 0 if none does
 * @param recordPath where the records lie: {@code $.data.rows} in JSON, {@code /export/row} in XML
 * @param lists XML elements that are lists even where they occur once: {@code item}, or {@code order/item}
 */
public record FileOptions(
        @Nullable FileFormat format,
        @Nullable String encoding,
        @Nullable String delimiter,
        @Nullable String quote,
        @Nullable String escape,
        @Nullable Boolean trim,
        @Nullable Integer headerRow,
        @Nullable String sheet,
        @Nullable String recordPath,
        @Nullable List<String> lists,
        @Nullable String decimalMark,
        @Nullable String dateOrder) {
    public static final FileOptions DETECT =
            new FileOptions(null, null, null, null, null, null, null, null, null, null, null, null);

    public static final String NO_QUOTE = "none";
    public static final String DOUBLED = "double";
    public static final String BACKSLASH = "backslash";

    /** Reads options that stand alone, such as an upload's. Throws a {@code FlawedException}. */
    public static FileOptions parse(JsonNode options) {
        return Spec.read(options, "The file options", FileOptions::parse);
    }

    public static FileOptions parse(Spec spec) {
        if (!spec.isPresent()) {
            return DETECT;
        }
        spec.object(
                "format",
                "encoding",
                "delimiter",
                "quote",
                "escape",
                "trim",
                "headerRow",
                "sheet",
                "recordPath",
                "lists",
                "decimalMark",
                "dateOrder");
        String format = choice(
                spec.get("format"),
                "format",
                Stream.of(FileFormat.values()).map(FileFormat::code).toList());
        String delimiter = character(spec.get("delimiter"), "tab", "\t");
        String quote = character(spec.get("quote"), NO_QUOTE, NO_QUOTE);
        if (delimiter != null && delimiter.equals(quote == null ? "\"" : quote)) {
            spec.get("delimiter").refuse("The delimiter and the quote must differ.");
        }
        return new FileOptions(
                format == null ? null : FileFormat.valueOf(format.toUpperCase(Locale.ROOT)),
                encoding(spec.get("encoding")),
                delimiter,
                quote,
                choice(spec.get("escape"), "escape", List.of(DOUBLED, BACKSLASH)),
                spec.get("trim").optional().map(trim -> trim.flag(false)).orElse(null),
                spec.get("headerRow")
                        .optional()
                        .map(row -> row.wholeNumber(0, ReadLimits.SAMPLE_ROWS))
                        .orElse(null),
                spec.get("sheet")
                        .optional()
                        .map(sheet -> sheet.node().isInt() ? sheet.node().asText() : sheet.text())
                        .orElse(null),
                recordPath(spec.get("recordPath")),
                spec.get("lists")
                        .optional()
                        .map(lists -> lists.items().stream().map(Spec::text).toList())
                        .orElse(null),
                decimalMark(spec.get("decimalMark")),
                choice(spec.get("dateOrder"), "date order", DateOrder.codes()));
    }

    /** Whether a file has the same rows, in the same order, under both. Other options only change how they are read. */
    public boolean findsSameRows(FileOptions other) {
        return format == other.format
                && Objects.equals(quote, other.quote)
                && Objects.equals(escape, other.escape)
                && Objects.equals(headerRow, other.headerRow)
                && Objects.equals(sheet, other.sheet)
                && Objects.equals(recordPath, other.recordPath);
    }

    /** These options, and {@code base} for whatever they leave open. */
    public FileOptions withDefaults(FileOptions base) {
        ObjectNode merged = (ObjectNode) Json.tree(base);
        merged.setAll((ObjectNode) Json.tree(this));
        return Json.MAPPER.convertValue(merged, FileOptions.class);
    }

    public FileOptions asText(FileFormat found, @Nullable String charset) {
        return new FileOptions(found, charset, null, null, null, null, null, null, null, null, decimalMark, dateOrder);
    }

    public FileOptions withSyntax(CsvSyntax syntax, int header) {
        return new FileOptions(
                format,
                encoding,
                String.valueOf(syntax.delimiter()),
                syntax.quoteOption(),
                syntax.backslash() ? BACKSLASH : DOUBLED,
                syntax.trim(),
                header,
                null,
                null,
                null,
                decimalMark,
                dateOrder);
    }

    public FileOptions withRecords(@Nullable String path, @Nullable List<String> repeating) {
        return new FileOptions(
                format, encoding, null, null, null, null, null, null, path, repeating, decimalMark, dateOrder);
    }

    public FileOptions asSheet(String name, int header) {
        return new FileOptions(
                FileFormat.XLSX, null, null, null, null, null, header, name, null, null, decimalMark, dateOrder);
    }

    private static @Nullable String choice(Spec spec, String what, List<String> choices) {
        return spec.optional().flatMap(given -> given.choice(what, choices)).orElse(null);
    }

    private static @Nullable String character(Spec spec, String word, String meaning) {
        String text = spec.optionalText().orElse(null);
        if (word.equals(text)) {
            return meaning;
        }
        if ("\\t".equals(text)) {
            return "\t";
        }
        if (text != null && (text.length() != 1 || text.equals("\n") || text.equals("\r"))) {
            spec.refuse("Give one character that is not a line end, or the word " + word + ".");
        }
        return text;
    }

    private static @Nullable String encoding(Spec spec) {
        try {
            return spec.optionalText().map(name -> Charset.forName(name).name()).orElse(null);
        } catch (IllegalArgumentException e) {
            spec.refuse("There is no encoding \"" + spec.text()
                    + "\". Use a name such as UTF-8, UTF-16LE, windows-1252 or Shift_JIS.");
            return null;
        }
    }

    private static @Nullable String recordPath(Spec spec) {
        String path = spec.optionalText().orElse(null);
        try {
            if (path != null) {
                RecordPath.parse(path);
            }
        } catch (IllegalArgumentException e) {
            spec.refuse("recordPath must be names in a row, such as $.data.rows for JSON or /export/row for XML.");
        }
        return path;
    }

    private static @Nullable String decimalMark(Spec spec) {
        String mark = spec.optionalText().orElse(null);
        if (mark != null && !mark.equals(".") && !mark.equals(",")) {
            spec.refuse("decimalMark must be \".\" or \",\".");
        }
        return mark;
    }
}
