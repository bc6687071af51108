package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.format.spreadsheet.CorrectionSheets;
import dev.sluice.runtime.failure.export.WorkbookWriter.Style;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes a report's rows as a workbook with a summary, or as one CSV table. */
record ReportWriter(RunApi.Receipt run, ReportRows rows) {
    void csv(OutputStream out) throws IOException {
        List<String> columns = ReportRows.columns(rows.layouts());
        CsvWriter csv = FailureExporter.startCsv(columns, out);
        rows.forEach(
                rows.layouts(),
                row -> csv.writeRecord(columns.stream()
                        .map(column -> ExportCells.of(row.cells().path(column)))
                        .toList()));
        csv.flush();
    }

    void workbook(OutputStream out) throws IOException {
        var book = new WorkbookWriter(out);
        summary(book);
        int number = 0;
        for (ReportRows.Layout layout : rows.layouts()) {
            List<String> columns = ReportRows.columns(List.of(layout));
            book.startSheet(
                    CorrectionSheets.NAME + (++number == 1 ? "" : " " + number),
                    columns.stream().map(column -> width(column, layout)).toList());
            book.row(columns.stream().map(column -> cell(column, Style.HEADING)).toList());
            rows.forEach(
                    List.of(layout),
                    row -> book.row(columns.stream()
                            .map(column -> cell(row.cells().path(column), style(row, column)))
                            .toList()));
        }
        book.finish();
    }

    private void summary(WorkbookWriter book) throws IOException {
        book.startSheet("Summary", List.of(90, 12));
        book.row(List.of(cell("Report on " + run.name(), Style.HEADING), cell("", Style.HEADING)));
        count(book, "Rows read", run.read());
        count(book, "Rows to correct", rows.size());
        if (!run.status().hasEnded() || run.status() == RunApi.Status.CANCELLED || run.reason() != null) {
            book.row(List.of(cell(
                    "Not everything that was sent has been read, so other rows may be wrong too.", Style.WRAPPED)));
        }
        if (rows.size() > 0) {
            book.row(List.of());
            book.row(List.of(cell("What is wrong", Style.HEADING), cell("Rows", Style.HEADING)));
            for (Map.Entry<String, Long> cause : rows.causes()) {
                count(book, cause.getKey(), cause.getValue());
            }
            book.row(List.of());
            book.row(List.of(cell(
                    "Please correct the red cells under \"" + CorrectionSheets.NAME + "\", and send this workbook back."
                            + " Write numbers and dates as in your file, and keep the first four columns as they are.",
                    Style.WRAPPED)));
        }
    }

    private static void count(WorkbookWriter book, String label, long count) throws IOException {
        book.row(List.of(cell(label, Style.WRAPPED), cell(Long.toString(count), Style.NUMBER)));
    }

    private static WorkbookWriter.StyledCell cell(String text, Style style) {
        return cell(TextNode.valueOf(text), style);
    }

    private static WorkbookWriter.StyledCell cell(JsonNode value, Style style) {
        return new WorkbookWriter.StyledCell(ExportCells.inWorkbook(value, ExportCells.LONGEST_CELL), style);
    }

    private static Style style(ReportRows.Row row, String column) {
        return switch (column) {
            case ExportCells.FAILURE_ID -> Style.MUTED;
            case ExportCells.LINE -> Style.NUMBER;
            case ExportCells.WHAT_IS_WRONG -> Style.WRAPPED;
            default -> row.wrong().contains(column) ? Style.WRONG : Style.TEXT;
        };
    }

    private static int width(String column, ReportRows.Layout layout) {
        return switch (column) {
            case ExportCells.FAILURE_ID, ExportCells.LINE -> 10;
            case ExportCells.FILE -> 24;
            case ExportCells.WHAT_IS_WRONG, ExportCells.ROW_AS_SENT -> 50;
            default -> Math.clamp(Math.max(column.length(), layout.longest(column)) + 3L, 10, 40);
        };
    }
}
