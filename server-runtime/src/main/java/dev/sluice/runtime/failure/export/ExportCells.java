package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.csv.FormulaText;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes values and names as the cells of an exported CSV, and reads them back. */
final class ExportCells {
    static final String FAILURE_ID = FailureExport.ID_COLUMN;
    static final String ERROR = "_error";

    /** The text of a row that could not be read. */
    static final String ROW_TEXT = "_row_text";

    /** The columns that a sender's report has besides the id and the file's own. */
    static final String FILE = "(File)";

    static final String LINE = "(Line)";
    static final String WHAT_IS_WRONG = "(What is wrong)";
    static final String ROW_AS_SENT = "(Row as sent)";
    static final List<String> REPORT_COLUMNS = List.of(FILE, LINE, WHAT_IS_WRONG, ROW_AS_SENT);
    static final List<String> OWN_COLUMNS = Stream.concat(
                    Stream.of(FAILURE_ID, ERROR, ROW_TEXT), REPORT_COLUMNS.stream())
            .toList();

    /** The most characters in a cell of a workbook. */
    static final int LONGEST_CELL = 32_767;

    private static final Pattern NUMBER = Pattern.compile("[+-]?[0-9]{1,100}(\\.[0-9]{1,100})?([eE][+-]?[0-9]{1,3})?");

    /** Characters that make a file look binary or damaged. An untouched cell gets them back from the log. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFD\\p{Cs}]");

    private static final Pattern PLAIN_NAME = Pattern.compile("(?![ \"])[ [^\\p{C}\\p{Z}\\uFFFD]]++(?<! )");

    private static final int SPREADSHEET_DIGITS = 15;

    private ExportCells() {}

    static String of(JsonNode value) {
        return escape(inWorkbook(value, Integer.MAX_VALUE));
    }

    /** A workbook's cell is marked as text, so it needs no apostrophe. */
    static String inWorkbook(JsonNode value, int longest) {
        String text = UNPRINTABLE
                .matcher(value.isContainerNode() ? value.toString() : value.asText(""))
                .replaceAll("□");
        return text.length() <= longest ? text : text.substring(0, text.offsetByCodePoints(longest - 1, -1)) + "…";
    }

    static String safe(String text) {
        return escape(UNPRINTABLE.matcher(text).replaceAll("□"));
    }

    /** An apostrophe of the text's own is doubled, so that {@link #text} can tell it from an added one. */
    private static String escape(String text) {
        return text.startsWith("'") ? "'" + text : FormulaText.escape(text);
    }

    /** A name that a reader would tidy, or take for one of Sluice's own columns, is written as a JSON string. */
    static String header(String field) {
        if (PLAIN_NAME.matcher(field).matches() && !field.contains("  ") && !OWN_COLUMNS.contains(field)) {
            return safe(field);
        }
        return field.chars()
                .mapToObj(c ->
                        c > ' ' && c < 0x7F && c != '"' && c != '\\' ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String field(String header) {
        JsonNode quoted = value(header, header.startsWith("\""));
        return quoted.isTextual() ? quoted.asText() : header;
    }

    static String text(String cell) {
        return cell.startsWith("'") && escape(cell.substring(1)).equals(cell) ? cell.substring(1) : cell;
    }

    static boolean isUntouched(JsonNode exported, String cell) {
        return Stream.of(of(exported), inWorkbook(exported, LONGEST_CELL))
                .anyMatch(written -> written.replace("\r\n", "\n").equals(cell.replace("\r\n", "\n")));
    }

    /** Whether the cell is what a spreadsheet makes of the value by merely saving it: 007 as 7, true as TRUE, a long id rounded. */
    static boolean isReformatted(JsonNode exported, String cell) {
        String was = exported.asText("");
        if (was.equalsIgnoreCase("true") || was.equalsIgnoreCase("false")) {
            return cell.equals(was.toUpperCase(Locale.ROOT));
        }
        if (!NUMBER.matcher(was).matches() || !NUMBER.matcher(cell).matches()) {
            return false;
        }
        var before = new BigDecimal(was);
        var after = new BigDecimal(cell);
        int digits = cell.contains("E") ? after.precision() : SPREADSHEET_DIGITS;
        return Stream.of(
                        before,
                        before.round(new MathContext(digits)),
                        before.round(new MathContext(digits, RoundingMode.DOWN)))
                .anyMatch(kept -> kept.compareTo(after) == 0);
    }

    /** The value of a changed cell. If {@code typed}, a cell that is valid JSON is parsed. */
    static JsonNode value(String cell, boolean typed) {
        String text = text(cell);
        if (!typed) {
            return TextNode.valueOf(text);
        }
        try {
            return text.isEmpty()
                    ? NullNode.getInstance()
                    : Json.parse(text.equals("TRUE") || text.equals("FALSE") ? text.toLowerCase(Locale.ROOT) : text);
        } catch (MalformedJsonException e) {
            return TextNode.valueOf(text);
        }
    }
}
