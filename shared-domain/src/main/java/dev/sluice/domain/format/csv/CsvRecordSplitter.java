package dev.sluice.domain.format.csv;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.table.HeaderRowFinder;
import dev.sluice.domain.format.text.TextReader;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits CSV text into records. A stray quote makes only its own line unreadable: the lines after it, which seemed to
 * be part of a quoted cell, are read again.
 */
final class CsvRecordSplitter implements Closeable {
    /** A quoted cell is unlikely to hold this many delimiters, spread over its lines exactly as in rows. */
    private static final int CONVINCING_DELIMITERS = 6;

    private final TextReader text;
    private final CsvSyntax syntax;
    private final Deque<Line> pushedBack = new ArrayDeque<>();

    private record Line(long number, String text, String end) {}

    /**
     * One record's text.
     *
     * @param cells null if its quotes are malformed
     * @param ended false if the text stopped before a line end
     * @param literal whether its quotes were malformed, and were kept as part of the values
     */
    record RawRecord(long line, String text, @Nullable List<String> cells, boolean ended, boolean literal) {}

    CsvRecordSplitter(TextReader text, CsvSyntax syntax) {
        this.text = text;
        this.syntax = syntax;
    }

    /** Skips the lines before this one, whatever quotes they hold. */
    void skipTo(long line) throws IOException {
        while (text.line() < line && text.restOfLine() != null) {
            text.lineEnd();
        }
    }

    /**
     * The next record that is not blank; null at the end.
     *
     * @param width how many cells a row should have, or 0 if that is not known
     */
    @Nullable
    RawRecord next(int width) throws IOException {
        Line first = line();
        while (first != null && isBlank(first.text())) {
            first = line();
        }
        if (first == null) {
            return null;
        }
        if (first.text().length() > ReadLimits.RECORD_CHARS) {
            return rawRecord(first, null);
        }
        if (syntax.hasNoQuote(first.text())) {
            return rawRecord(first, syntax.cells(first.text(), false));
        }
        CsvSyntax.QuoteScanner quotes = syntax.scanner();
        quotes.add(first.text());
        if (quotes.isOpen()) {
            return multiLineRecord(first, quotes, width);
        }
        return quotes.isWellFormed()
                ? rawRecord(first, syntax.cells(first.text(), quotes.hasSpacesAroundQuotes()))
                : withStrayQuote(first);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private RawRecord multiLineRecord(Line first, CsvSyntax.QuoteScanner quotes, int width) throws IOException {
        List<Line> lines = new ArrayList<>(List.of(first));
        long length = first.text().length();
        int widest = width == 0 ? ReadLimits.COLUMNS : 2 * width;
        while (quotes.isOpen()
                && length <= ReadLimits.RECORD_CHARS
                && lines.size() < ReadLimits.RECORD_VALUES
                && quotes.cells() <= widest) {
            Line line = line();
            if (line == null) {
                break;
            }
            lines.add(line);
            length += line.text().length() + 1;
            quotes.add(line.text());
        }
        long rowLike =
                lines.stream().skip(1).filter(line -> looksLikeRow(line, width)).count();
        boolean fits = quotes.isWellFormed() && (width == 0 || quotes.cells() == width);
        boolean strayQuote = fits
                ? rowLike == lines.size() - 1 && looksLikeRow(first, width) && areRowsBetweenStrayQuotes(lines, width)
                : (!quotes.isWellFormed() && width <= 1)
                        || rowLike * 2 >= lines.size() - 1
                        || (!quotes.isWellFormed() && rowLike > 0);
        if (strayQuote) {
            lines.subList(1, lines.size()).reversed().forEach(pushedBack::addFirst);
            return withStrayQuote(first);
        }
        var joined = new StringBuilder();
        lines.forEach(line -> joined.append(line.text()).append(line.end()));
        String record =
                joined.substring(0, joined.length() - lines.getLast().end().length());
        boolean wellFormed = quotes.isWellFormed() && record.length() <= ReadLimits.RECORD_CHARS;
        return new RawRecord(
                first.number(),
                record,
                wellFormed ? syntax.cells(record, quotes.hasSpacesAroundQuotes()) : null,
                !lines.getLast().end().isEmpty(),
                false);
    }

    private boolean looksLikeRow(Line line, int width) {
        return width > 1
                && line.text().chars().filter(c -> c == syntax.delimiter()).count() >= width - 1;
    }

    /** Whether these lines are separate rows with a stray quote in the first and the last, and not one long cell. */
    private boolean areRowsBetweenStrayQuotes(List<Line> lines, int width) {
        long quotes = lines.stream()
                .flatMapToInt(line -> line.text().chars())
                .filter(c -> c == syntax.quote())
                .count();
        List<List<String>> rows = lines.stream()
                .map(line -> syntax.unquoted().cells(line.text(), false))
                .toList();
        if (quotes != 2 || rows.stream().anyMatch(row -> row.size() != width)) {
            return false;
        }
        boolean numbered = rows.stream().allMatch(row -> HeaderRowFinder.isNumberOrDate(row.getFirst()));
        return (lines.size() > 2 && lines.size() * (width - 1) >= CONVINCING_DELIMITERS)
                || (syntax.delimiter() == '\t' && (numbered || lines.size() > 2));
    }

    /** Most programs that write tab-separated text never quote, so there a stray quote is part of the value. */
    private RawRecord withStrayQuote(Line line) {
        boolean literal = syntax.delimiter() == '\t' && !line.end().isEmpty();
        return literal
                ? new RawRecord(line.number(), line.text(), syntax.unquoted().cells(line.text(), false), true, true)
                : rawRecord(line, null);
    }

    private static RawRecord rawRecord(Line line, @Nullable List<String> cells) {
        return new RawRecord(line.number(), line.text(), cells, !line.end().isEmpty(), false);
    }

    /** Trimming also removes the NUL padding and the Ctrl-Z that old systems end a file with. */
    private static boolean isBlank(String line) {
        return line.isEmpty() || (line.charAt(0) <= ' ' && line.trim().isEmpty());
    }

    private @Nullable Line line() throws IOException {
        if (!pushedBack.isEmpty()) {
            return pushedBack.removeFirst();
        }
        long number = text.line();
        String line = text.restOfLine();
        return line == null ? null : new Line(number, line, text.lineEnd());
    }
}
