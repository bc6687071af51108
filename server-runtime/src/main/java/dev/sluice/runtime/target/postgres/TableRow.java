package dev.sluice.runtime.target.postgres;

import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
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
}
