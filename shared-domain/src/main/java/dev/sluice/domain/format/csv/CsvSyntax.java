package dev.sluice.domain.format.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.spi.FileOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * One way of writing CSV. FastCSV splits records into cells; {@link Shape} first makes sure that a record is whole and
 * sound, because the library cannot go on after a bad one, or give its text.
 */
final class CsvSyntax {
    /** Code points that are never in text. They stand for no quote, and for what a backslash has escaped. */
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

    /** Whether the line is a whole record beyond doubt, so that it needs no {@link Shape}. */
    boolean isPlain(String line) {
        return line.indexOf(quote) < 0;
    }

    QuoteScanner scanner() {
        return new QuoteScanner();
    }

    /** The cells of a sound record. Those past the limit for columns are left out, but for one. */
    List<String> cells(String record, boolean spacesAroundQuotes) {
        String text = masked(record);
        List<String> cells = isPlain(text) && !text.isEmpty() && text.indexOf('\n') < 0 && text.indexOf('\r') < 0
                ? split(text)
                : (spacesAroundQuotes ? padded : strict).ofSingleCsvRecord(new Cells(), text);
        if (backslash) {
            cells.replaceAll(this::unmasked);
        }
        return cells;
    }

    /** Most lines have no quote, and setting a parser up for each would take longer than cutting it. */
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
        return unguarded(trim && !quoted ? cell.strip() : cell);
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
    private static String unguarded(String cell) {
        return cell.startsWith("=\"") && cell.matches("=\"\\d+\"") ? cell.substring(2, cell.length() - 1) : cell;
    }

    private enum State {
        CELL_START,
        INDENT,
        BARE,
        QUOTED,
        AFTER_QUOTE,
        PADDING,
        BROKEN
    }

    /** Follows the quotes of one record, a line at a time. A quote in the middle of a bare cell is just a character. */
    final class QuoteScanner {
        private State place = State.CELL_START;
        private int cells = 1;
        private boolean spaces;

        void add(String line) {
            String text = masked(line);
            for (int i = 0; i < text.length() && place != State.BROKEN; i++) {
                place = after(text.charAt(i));
            }
        }

        /** Whether a quoted cell goes on in the next line. */
        boolean isOpen() {
            return place == State.QUOTED;
        }

        boolean isWellFormed() {
            return place != State.QUOTED && place != State.BROKEN;
        }

        int cells() {
            return cells;
        }

        boolean hasSpacesAroundQuotes() {
            return spaces;
        }

        private State after(char c) {
            if (place == State.QUOTED) {
                return c == quote ? State.AFTER_QUOTE : State.QUOTED;
            }
            if (c == delimiter) {
                cells++;
                return State.CELL_START;
            }
            boolean space = c == ' ' && delimiter > ' ';
            return switch (place) {
                case CELL_START, INDENT -> {
                    spaces |= c == quote && place == State.INDENT;
                    yield c == quote ? State.QUOTED : space ? State.INDENT : State.BARE;
                }
                case AFTER_QUOTE, PADDING -> {
                    spaces |= space;
                    yield c == quote && place == State.AFTER_QUOTE
                            ? State.QUOTED
                            : space ? State.PADDING : State.BROKEN;
                }
                case BARE, QUOTED, BROKEN -> place;
            };
        }
    }

    private final class Cells extends AbstractBaseCsvCallbackHandler<List<String>> {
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
