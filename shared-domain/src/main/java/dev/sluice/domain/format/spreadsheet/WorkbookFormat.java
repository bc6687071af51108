package dev.sluice.domain.format.spreadsheet;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.sluice.domain.format.columns.ColumnNames;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.json.JsonFormat;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.DetectedFile;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileInput;
import dev.sluice.domain.format.spi.FileOption;
import dev.sluice.domain.format.spi.FileOption.Control;
import dev.sluice.domain.format.spi.FileOption.Effect;
import dev.sluice.domain.format.spi.FileOption.Flag;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spi.RowText;
import dev.sluice.domain.format.table.TableOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A format whose files hold sheets. A subclass only gives the cells. The choice of sheets, the headers, the options and
 * the repair of rows are the same for all.
 */
public abstract class WorkbookFormat extends FileFormat {
    /** Follows the name of a hidden sheet among the unread parts. */
    public static final String HIDDEN = " (hidden)";

    public static final FileOption<String> SHEET = new FileOption<>(
            "sheet",
            String.class,
            spec -> spec.node().isInt() ? spec.node().asText() : spec.text(),
            Effect.ROWS,
            new Flag("NAME", "The workbook's sheet, by name or by number from 1."),
            Control.text("Sheet", null));

    /** A key of the dialect that is no option, since only the workbook can say where its days begin. */
    public static final String DATE_1904 = "date1904";

    static final String ONE = "one";
    static final String ALL = "all";
    static final String ALL_WITH_REPEATS = "allWithRepeats";

    public static final FileOption<String> SHEETS = new FileOption<>(
            "sheets",
            String.class,
            spec -> spec.choice("sheets", List.of(ONE, ALL, ALL_WITH_REPEATS)).orElse(""),
            Effect.ROWS,
            new Flag("WHICH", "Of the sheets that have the same columns: one, all or allWithRepeats."),
            Control.oneOf(
                    "Sheets",
                    new FileOption.Choice("All that match", ALL),
                    new FileOption.Choice("All, with repeated rows", ALL_WITH_REPEATS),
                    new FileOption.Choice("Only one", ONE)));
    static final FileOption<Boolean> SIMILAR_SHEETS = new FileOption<>(
            "similarSheets",
            Boolean.class,
            spec -> spec.flag(false),
            Effect.ROWS,
            new Flag("", "Whether to read sheets too that have a few columns more or fewer."),
            Control.oneOf(
                    "Similar sheets", new FileOption.Choice("Read too", true), new FileOption.Choice("Ask", false)));

    protected WorkbookFormat(String code, String title, List<String> extensions) {
        super(
                code,
                title,
                extensions,
                List.of(
                        CommonOptions.HEADER_ROW,
                        TableOptions.HEADER_ROWS,
                        TableOptions.KEEP_ALL_ROWS,
                        SHEET,
                        SHEETS,
                        SIMILAR_SHEETS));
    }

    /** Opens the file. What must be closed goes into its resources. Throws {@link BadFileException} if it is unreadable. */
    protected abstract Workbook workbook(FileInput file) throws IOException;

    @Override
    public DetectedFile open(FileInput file) throws IOException {
        Workbook book = workbook(file);
        DetectedFile report = CorrectionSheets.open(book, FileOptions.of(this));
        if (report != null) {
            return report;
        }
        ReadPlan plan = file.plan();
        SheetChooser.Selection selection = new SheetChooser(book, plan).choose();
        List<SheetTable> tables = selection.read();
        FileOptions given = plan.options();
        FileOptions dialect = FileOptions.of(this);
        if (tables.stream().map(table -> table.start().dialect()).distinct().count() == 1) {
            dialect = tables.getFirst().start().dialect().withDefaults(dialect);
        }
        dialect = TableOptions.withGiven(dialect, given)
                .with(SHEET, tables.size() == 1 ? tables.getFirst().name() : null)
                .with(SHEETS, tables.size() == 1 ? null : ALL);
        if (book.date1904()) {
            dialect = new FileOptions(Map.of(DATE_1904, BooleanNode.TRUE)).withDefaults(dialect);
        }
        Set<String> mixedCurrencies = CellCurrencies.mixedColumns(tables);
        return new DetectedFile(
                dialect,
                tables.size() == 1
                        ? tables.getFirst().columns().names()
                        : tables.stream()
                                .flatMap(table -> table.columns().names().stream())
                                .distinct()
                                .toList(),
                selection.unread(),
                () -> new WorkbookCursor(tables, mixedCurrencies, given));
    }

    /** A sheet's row has no text of its own. A failed one is written as JSON, and a person may also give it as CSV. */
    @Override
    public FileRow reread(FileOptions dialect, List<String> header, RowText row) {
        boolean json = row.text().stripLeading().startsWith("{");
        FileFormat format = json ? JsonFormat.JSON : CsvFormat.CSV;
        FileRow read = format.reread(FileOptions.of(format), header, row);
        if (json && read instanceof FileRow.Parsed parsed) {
            // The text has the names that the sheet has, and the header has those that the pipeline knows.
            read = new FileRow.Parsed(parsed.line(), ColumnNames.renameAsIn(dialect, parsed.record()));
        }
        return CellFaults.recheck(read, row.text());
    }

    @Override
    public List<String> describe(FileOptions dialect, List<String> header) {
        String sheet = dialect.get(SHEET);
        List<String> phrases =
                new ArrayList<>(List.of(sheet == null ? "every sheet with these columns" : "sheet \"" + sheet + "\""));
        phrases.addAll(TableOptions.describe(dialect, "in row"));
        return phrases;
    }
}
