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

/** Cuts CSV text into records. A stray quote costs its own line: the lines that it would have swallowed are read again. */
final class CsvRecordSplitter implements Closeable {
    /** This many delimiters, each in its right place, do not fall into one quoted cell by chance. */
    private static final int TOO_MUCH_FOR_CHANCE = 6;

    private final TextReader text;
    private final CsvSyntax syntax;
    private final Deque<Line> again = new ArrayDeque<>();

    private record Line(long number, String text, String end) {}

    /**
     * One record's text.
     *
     * @param cells null if its quotes are not sound
     * @param ended false if the text stopped before a line end
     * @param literal whether its quotes made no sense, and were taken as part of the values
     */
    record RawRecord(long line, String text, @Nullable List<String> cells, boolean ended, boolean literal) {}

    CsvRecordSplitter(TextReader text, CsvSyntax syntax) {
        this.text = text;
        this.syntax = syntax;
    }

    /** Passes over the lines up to this one, whatever quotes they hold. */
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
            return raw(first, null);
        }
        if (syntax.isPlain(first.text())) {
            return raw(first, syntax.cells(first.text(), false));
        }
        CsvSyntax.QuoteScanner shape = syntax.scanner();
        shape.add(first.text());
        if (shape.isOpen()) {
            return spanning(first, shape, width);
        }
        return shape.isWellFormed()
                ? raw(first, syntax.cells(first.text(), shape.hasSpacesAroundQuotes()))
                : stray(first);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }

    private RawRecord spanning(Line first, CsvSyntax.QuoteScanner shape, int width) throws IOException {
        List<Line> lines = new ArrayList<>(List.of(first));
        long length = first.text().length();
        int widest = width == 0 ? ReadLimits.COLUMNS : 2 * width;
        while (shape.isOpen()
                && length <= ReadLimits.RECORD_CHARS
                && lines.size() < ReadLimits.RECORD_VALUES
                && shape.cells() <= widest) {
            Line line = line();
            if (line == null) {
                break;
            }
            lines.add(line);
            length += line.text().length() + 1;
            shape.add(line.text());
        }
        long rowLike =
                lines.stream().skip(1).filter(line -> looksLikeRow(line, width)).count();
        boolean fits = shape.isWellFormed() && (width == 0 || shape.cells() == width);
        boolean giveBack = fits
                ? rowLike == lines.size() - 1 && looksLikeRow(first, width) && isBeyondChance(lines, width)
                : (!shape.isWellFormed() && width <= 1)
                        || rowLike * 2 >= lines.size() - 1
                        || (!shape.isWellFormed() && rowLike > 0);
        if (giveBack) {
            lines.subList(1, lines.size()).reversed().forEach(again::addFirst);
            return stray(first);
        }
        var joined = new StringBuilder();
        lines.forEach(line -> joined.append(line.text()).append(line.end()));
        String record =
                joined.substring(0, joined.length() - lines.getLast().end().length());
        boolean sound = shape.isWellFormed() && record.length() <= ReadLimits.RECORD_CHARS;
        return new RawRecord(
                first.number(),
                record,
                sound ? syntax.cells(record, shape.hasSpacesAroundQuotes()) : null,
                !lines.getLast().end().isEmpty(),
                false);
    }

    private boolean looksLikeRow(Line line, int width) {
        return width > 1
                && line.text().chars().filter(c -> c == syntax.delimiter()).count() >= width - 1;
    }

    /** Whether two stray quotes, and not one long cell, lie at the ends of these lines that all look like rows. */
    private boolean isBeyondChance(List<Line> lines, int width) {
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
        return (lines.size() > 2 && lines.size() * (width - 1) >= TOO_MUCH_FOR_CHANCE)
                || (syntax.delimiter() == '\t' && (numbered || lines.size() > 2));
    }

    /** Most programs that write tabs never quote, so there a quote that makes no sense is part of the value. */
    private RawRecord stray(Line line) {
        boolean literal = syntax.delimiter() == '\t' && !line.end().isEmpty();
        return literal
                ? new RawRecord(line.number(), line.text(), syntax.unquoted().cells(line.text(), false), true, true)
                : raw(line, null);
    }

    private static RawRecord raw(Line line, @Nullable List<String> cells) {
        return new RawRecord(line.number(), line.text(), cells, !line.end().isEmpty(), false);
    }

    /** Trimming also takes the NUL padding and the Ctrl-Z that old systems end a file with. */
    private static boolean isBlank(String line) {
        return line.isEmpty() || (line.charAt(0) <= ' ' && line.trim().isEmpty());
    }

    private @Nullable Line line() throws IOException {
        if (!again.isEmpty()) {
            return again.removeFirst();
        }
        long number = text.line();
        String line = text.restOfLine();
        return line == null ? null : new Line(number, line, text.lineEnd());
    }
}
