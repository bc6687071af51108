package dev.sluice.domain.read;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows below a sheet's header. */
final class SheetRows implements Cursor {
    private final Stream<org.dhatim.fastexcel.reader.Row> stream;
    private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
    private final SheetValues values;
    private final Columns columns;
    private final int headerRow;

    SheetRows(Sheet sheet, boolean from1904, Columns columns, int headerRow) throws IOException {
        this.stream = sheet.openStream();
        this.rows = stream.iterator();
        this.values = new SheetValues(from1904);
        this.columns = columns;
        this.headerRow = headerRow;
    }

    @Override
    public @Nullable Row next() throws IOException {
        try {
            while (rows.hasNext()) {
                var row = rows.next();
                List<JsonNode> cells = values.of(row);
                if (row.getRowNum() > headerRow && !cells.isEmpty()) {
                    return new Row.Parsed(row.getRowNum(), columns.ofValues(cells));
                }
            }
            return null;
        } catch (RuntimeException e) {
            throw BadFile.from(e, Workbook.THING);
        }
    }

    @Override
    public void close() {
        stream.close();
    }
}
