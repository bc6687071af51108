package dev.sluice.domain.read;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows below a CSV file's header. */
final class CsvRows implements Cursor {
    private final Text text;
    private final CsvRecords records;
    private final Columns columns;
    private final long headerLine;
    private final long firstLine;
    private boolean started;

    /** With no header, {@code headerLine} is 0 and rows begin at {@code firstLine}. */
    CsvRows(Text text, CsvSyntax syntax, Columns columns, long headerLine, long firstLine) {
        this.text = text;
        this.records = new CsvRecords(text, syntax);
        this.columns = columns;
        this.headerLine = headerLine;
        this.firstLine = firstLine;
    }

    static Row reread(Layout layout, String corrected, long line) {
        var bytes = new ByteArrayInputStream((corrected + "\n").getBytes(StandardCharsets.UTF_8));
        var text = new Text(bytes, new Decoding(StandardCharsets.UTF_8, false));
        try (var rows = new CsvRows(text, CsvSyntax.of(layout.dialect()), new Columns(layout.header()), 0, 1)) {
            Row row = rows.next();
            if (row instanceof Row.Unreadable unreadable) {
                return new Row.Unreadable(line, corrected, unreadable.problem());
            }
            if (row instanceof Row.Parsed parsed && rows.next() == null) {
                return new Row.Parsed(line, parsed.record());
            }
            return Unreadables.of(
                    line, corrected, "The text is not exactly one row", "", "Leave one row, without the header.");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public @Nullable Row next() throws IOException {
        if (!started) {
            started = true;
            records.skipTo(firstLine);
            if (headerLine > 0) {
                records.next(0);
            }
        }
        for (CsvRecords.Raw raw = records.next(columns.width()); raw != null; raw = records.next(columns.width())) {
            List<String> cells = raw.cells();
            if (!raw.ended() && text.isDamaged()) {
                return Unreadables.cut(raw.line(), raw.text());
            }
            if (cells == null || !Columns.isBlank(cells)) {
                return row(raw, cells);
            }
        }
        text.finish();
        return null;
    }

    @Override
    public void close() throws IOException {
        records.close();
    }

    private Row row(CsvRecords.Raw raw, @Nullable List<String> cells) {
        Row fault = Unreadables.check(raw.line(), raw.text());
        if (fault != null) {
            return fault;
        }
        if (cells == null) {
            return Unreadables.of(
                    raw.line(),
                    raw.text(),
                    "A quote in the row is not closed, or stands in the wrong place",
                    "",
                    "Put quotes around the whole value and double each quote inside it, or set the file option quote to none if the file has no quoting.");
        }
        if (!columns.fit(cells)) {
            boolean few = cells.size() < columns.width();
            return Unreadables.of(
                    raw.line(),
                    raw.text(),
                    "The row has " + (few ? "fewer" : "more") + " values than the header has columns",
                    cells.size() + " instead of " + columns.width(),
                    few
                            ? "Add the missing values; an empty one still needs its delimiter."
                            : "Remove the extra values, or put quotes around a value that holds the delimiter.");
        }
        return new Row.Parsed(raw.line(), columns.ofText(cells));
    }
}
