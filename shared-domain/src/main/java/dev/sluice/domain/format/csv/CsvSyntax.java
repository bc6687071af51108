package dev.sluice.domain.format.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.FileOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * A delimiter, a quote and a way of escaping. FastCSV splits a record into cells. {@link QuoteScanner} first checks
 * that the record is complete and well formed, because the library cannot continue after a bad record or return its
 * text.
 */
final class CsvSyntax {
    /**
     * This and {@code ESCAPED} never occur in text. They stand for no quote, and for characters escaped by a backslash.
     */
    static final char NO_QUOTE = '\uFDD0';

    private static final char ESCAPED = '\uFDD1';

    private final char delimiter;
    private final char quote;
    private final boolean backslash;
    private final boolean trim;
    private final String escapable;
    private final CsvReader.CsvReaderBuilder strict;
    private final CsvReader.CsvReaderBuilder padded;

    CsvSyntax(char delimiter, char quote, boolean backslash, boolean trim) {
        this.delimiter = delimiter;
        this.quote = quote;
        this.backslash = backslash;
        this.trim = trim;
        escapable = "\\" + delimiter + quote;
        strict = parser();
        padded = parser().trimWhitespacesAroundQuotes(true);
    }

    /** The syntax that a stored layout names. */
    static CsvSyntax of(FileOptions dialect) {
        return new CsvSyntax(
                dialect.getOrDefault(CsvFormat.DELIMITER, ",").charAt(0),
                quoteOf(dialect.getOrDefault(CsvFormat.QUOTE, "\"")),
                CsvFormat.BACKSLASH.equals(dialect.get(CsvFormat.ESCAPE)),
                dialect.getOrDefault(CsvFormat.TRIM, false));
    }

    static char quoteOf(String option) {
        return option.equals(CsvFormat.NO_QUOTE) ? NO_QUOTE : option.charAt(0);
    }

    char delimiter() {
        return delimiter;
    }

    char quote() {
        return quote;
    }

    /** The inverse of {@link #of}. */
    FileOptions addTo(FileOptions dialect) {
        return dialect.with(CsvFormat.DELIMITER, String.valueOf(delimiter))
                .with(CsvFormat.QUOTE, quote == NO_QUOTE ? CsvFormat.NO_QUOTE : String.valueOf(quote))
                .with(CsvFormat.ESCAPE, backslash ? CsvFormat.BACKSLASH : CsvFormat.DOUBLED)
                .with(CsvFormat.TRIM, trim);
    }

    CsvSyntax unquoted() {
        return new CsvSyntax(delimiter, NO_QUOTE, backslash, trim);
    }

    CsvSyntax trimming(boolean trimmed) {
        return new CsvSyntax(delimiter, quote, backslash, trimmed);
    }

    /** A line without a quote is a whole record, and needs no {@link QuoteScanner}. */
    boolean hasNoQuote(String line) {
        return line.indexOf(quote) < 0;
    }

    QuoteScanner scanner() {
        return new QuoteScanner();
    }

    /** The cells of a well-formed record. It stops one cell past the limit for columns. */
    List<String> cells(String record, boolean spacesAroundQuotes) {
        String text = masked(record);
        List<String> cells = hasNoQuote(text) && !text.isEmpty() && text.indexOf('\n') < 0 && text.indexOf('\r') < 0
                ? split(text)
                : (spacesAroundQuotes ? padded : strict).ofSingleCsvRecord(new CellCollector(), text);
        if (backslash) {
            cells.replaceAll(this::unmasked);
        }
        return cells;
    }

    /** Most lines have no quote, and setting up a parser for each would take longer than splitting it here. */
    private List<String> split(String line) {
        List<String> cells = new ArrayList<>();
        for (int from = 0; from <= line.length() && cells.size() <= ReadLimits.COLUMNS; ) {
            int next = line.indexOf(delimiter, from);
            int to = next < 0 ? line.length() : next;
            cells.add(value(line.substring(from, to), false));
            from = to + 1;
        }
        return cells;
    }

    private String value(String cell, boolean quoted) {
        return withoutExcelQuoting(trim && !quoted ? cell.strip() : cell);
    }

    private CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .commentCharacter('\uFDD7')
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    private String masked(String text) {
        if (!backslash || text.indexOf('\\') < 0) {
            return text;
        }
        var masked = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            int escaped = text.charAt(i) == '\\' && i + 1 < text.length() ? escapable.indexOf(text.charAt(i + 1)) : -1;
            masked.append(escaped < 0 ? text.charAt(i) : (char) (ESCAPED + escaped));
            i += escaped < 0 ? 0 : 1;
        }
        return masked.toString();
    }

    private String unmasked(String cell) {
        String text = cell;
        for (int i = 0; i < escapable.length(); i++) {
            text = text.replace((char) (ESCAPED + i), escapable.charAt(i));
        }
        return text;
    }

    /** Exports write ="007" so that Excel keeps the zeros. */
    private static String withoutExcelQuoting(String cell) {
        return cell.startsWith("=\"") && cell.matches("=\"\\d+\"") ? cell.substring(2, cell.length() - 1) : cell;
    }

    private enum State {
        CELL_START,
        INDENT,
        UNQUOTED,
        QUOTED,
        AFTER_QUOTE,
        PADDING,
        BROKEN
    }

    /** Tracks the quotes of one record, a line at a time. A quote inside an unquoted cell is an ordinary character. */
    final class QuoteScanner {
        private State state = State.CELL_START;
        private int cells = 1;
        private boolean spaces;

        void add(String line) {
            String text = masked(line);
            for (int i = 0; i < text.length() && state != State.BROKEN; i++) {
                state = after(text.charAt(i));
            }
        }

        /** Whether a quoted cell goes on in the next line. */
        boolean isOpen() {
            return state == State.QUOTED;
        }

        boolean isWellFormed() {
            return state != State.QUOTED && state != State.BROKEN;
        }

        int cells() {
            return cells;
        }

        boolean hasSpacesAroundQuotes() {
            return spaces;
        }

        private State after(char c) {
            if (state == State.QUOTED) {
                return c == quote ? State.AFTER_QUOTE : State.QUOTED;
            }
            if (c == delimiter) {
                cells++;
                return State.CELL_START;
            }
            boolean space = c == ' ' && delimiter > ' ';
            return switch (state) {
                case CELL_START, INDENT -> {
                    spaces |= c == quote && state == State.INDENT;
                    yield c == quote ? State.QUOTED : space ? State.INDENT : State.UNQUOTED;
                }
                case AFTER_QUOTE, PADDING -> {
                    spaces |= space;
                    yield c == quote && state == State.AFTER_QUOTE
                            ? State.QUOTED
                            : space ? State.PADDING : State.BROKEN;
                }
                case UNQUOTED, QUOTED, BROKEN -> state;
            };
        }
    }

    private final class CellCollector extends AbstractBaseCsvCallbackHandler<List<String>> {
        private final List<String> cells = new ArrayList<>();

        @Override
        protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
            if (index <= ReadLimits.COLUMNS) {
                cells.add(value(new String(buffer, offset, length), quoted));
            }
        }

        @Override
        protected List<String> buildRecord() {
            return cells;
        }
    }
}
