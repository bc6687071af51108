package dev.sluice.domain.format.spreadsheet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.RowCursor;
import dev.sluice.domain.format.table.TableColumns;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** One pass over the rows of a sheet that are not blank. */
final class SheetCursor implements Closeable {
    private final Stream<Row> stream;
    private final Iterator<Row> rows;
    private final CellValues values;
    private final int from;
    private int number;

    record Cells(int number, List<JsonNode> values) {}

    /** Starts at the row numbered {@code from}. */
    SheetCursor(Sheet sheet, CellValues values, int from) throws IOException {
        this.stream = sheet.openStream();
        this.rows = stream.iterator();
        this.values = values;
        this.from = from;
    }

    /** Null after the last. */
    @Nullable
    Cells next() throws IOException {
        try {
            while (rows.hasNext()) {
                var row = rows.next();
                // A row need not state its number, and the library then counts from 0.
                number = Math.max(number + 1, row.getRowNum());
                List<JsonNode> cells = values.of(row);
                if (number >= from && !cells.isEmpty()) {
                    return new Cells(number, cells);
                }
            }
            return null;
        } catch (RuntimeException e) {
            throw BadFileException.from(e, XlsxWorkbook.SUBJECT);
        }
    }

    RowCursor asRecords(TableColumns columns) {
        return new RowCursor() {
            @Override
            public @Nullable FileRow next() throws IOException {
                Cells cells = SheetCursor.this.next();
                return cells == null ? null : new FileRow.Parsed(cells.number(), columns.ofValues(cells.values()));
            }

            @Override
            public void close() {
                SheetCursor.this.close();
            }
        };
    }

    @Override
    public void close() {
        stream.close();
    }
}
