package dev.sluice.domain.format.spreadsheet;

import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.table.TableOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the sheets of a sender's report that hold failed rows. Nothing else in such a workbook is read. */
public final class CorrectionSheets {
    /** The name of the first column of such a sheet, and of an exported CSV. */
    public static final String ID_COLUMN = "_failure_id";

    /** How the names of those sheets begin, unless a person has renamed them. */
    public static final String NAME = "Rows to correct";

    private static final ReadPlan AS_WRITTEN = ReadPlan.PLAIN.with(FileOptions.DETECT
            .with(CommonOptions.HEADER_ROW, 1)
            .with(TableOptions.HEADER_ROWS, 1)
            .with(TableOptions.KEEP_ALL_ROWS, true));

    private CorrectionSheets() {}

    /** Null unless the workbook is a report. */
    static @Nullable DetectedFile open(Workbook book, FileOptions dialect) throws IOException {
        List<SheetTable> tables = new ArrayList<>();
        for (Sheet sheet : book.sheets()) {
            SheetTable table = startsWithId(sheet) ? SheetTable.of(sheet, AS_WRITTEN) : null;
            if (table != null) {
                tables.add(table);
            }
        }
        return tables.isEmpty()
                ? null
                : new DetectedFile(
                        dialect.with(WorkbookFormat.SHEETS, WorkbookFormat.ALL),
                        tables.stream()
                                .flatMap(table -> table.columns().names().stream())
                                .distinct()
                                .toList(),
                        List.of(),
                        () -> new WorkbookCursor(tables, Set.of(), AS_WRITTEN.options()));
    }

    private static boolean startsWithId(Sheet sheet) throws IOException {
        if (!sheet.isVisible()) {
            return false;
        }
        try (Sheet.Rows rows = sheet.rows()) {
            Sheet.Row first = rows.next();
            return first != null
                    && first.number() == 1
                    && !first.cells().isEmpty()
                    && first.cells().getFirst().shown().equals(ID_COLUMN);
        }
    }
}
