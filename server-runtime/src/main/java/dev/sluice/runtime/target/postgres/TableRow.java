package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.postgres.sql.TableColumn;
import dev.sluice.runtime.target.spi.Load;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record as a row of a table.
 *
 * @param columns the columns that the record has a field for; the others keep their values or their defaults
 * @param cells the text for each of those columns
 */
record TableRow(Delivery delivery, List<TableColumn> columns, List<@Nullable String> cells) {
    @Nullable
    String cell(TableColumn column) {
        return cells.get(columns.indexOf(column));
    }

    @Nullable
    String loadId() {
        Load load = delivery.load();
        return load == null ? null : load.id();
    }

    /** A copy that has this cell. */
    TableRow with(TableColumn column, @Nullable String cell) {
        List<TableColumn> moreColumns = new ArrayList<>(columns);
        List<@Nullable String> moreCells = new ArrayList<>(cells);
        if (!columns.contains(column)) {
            moreColumns.add(column);
            moreCells.add(cell);
        }
        moreCells.set(moreColumns.indexOf(column), cell);
        return new TableRow(delivery, moreColumns, moreCells);
    }
}
