package dev.sluice.domain.format.spreadsheet;

import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.BadFileException;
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
import dev.sluice.domain.format.spi.RowText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Excel's {@code .xlsx} workbooks, which are zips of XML parts. */
public final class XlsxFormat extends FileFormat {
    static final FileOption<String> SHEET = new FileOption<>(
            "sheet",
            String.class,
            spec -> spec.node().isInt() ? spec.node().asText() : spec.text(),
            Effect.ROWS,
            new Flag("NAME", "The workbook's sheet, by name or by number from 1."),
            Control.text("Sheet", null));

    /** The main parts of the other Office documents, which are packed in the same way. */
    private static final List<String> OTHER_DOCUMENTS =
            List.of("xl/workbook.bin", "word/document.xml", "ppt/presentation.xml");

    public XlsxFormat() {
        super("xlsx", "Excel", List.of("xlsx"), List.of(CommonOptions.HEADER_ROW, SHEET));
    }

    @Override
    public Match probe(FileInput file) {
        ZipArchive zip = file.zip();
        if (zip == null) {
            return file.extension().matches("xlsx?") ? Match.SPECIFIC_EXTENSION : Match.NONE;
        }
        boolean office = zip.has(XlsxWorkbook.CONTENT_TYPES) || zip.has(XlsxWorkbook.WORKBOOK_PART);
        return office && OTHER_DOCUMENTS.stream().noneMatch(zip::has) ? Match.SIGNATURE : Match.NONE;
    }

    @Override
    public DetectedFile open(FileInput file) throws IOException {
        ZipArchive zip = file.zip();
        if (zip == null) {
            throw new BadFileException(
                    "The file is not an Excel workbook, or is a damaged one. Open it in Excel and save it as .xlsx, or rename it if it is CSV.");
        }
        return XlsxWorkbook.open(zip, FileOptions.of(this), file.plan(), file.resources());
    }

    /** A sheet's row has no text of its own, so a corrected one is written as CSV. */
    @Override
    public FileRow reread(FileOptions dialect, List<String> header, RowText row) {
        return CsvFormat.CSV.reread(dialect, header, row);
    }

    @Override
    public List<String> describe(FileOptions dialect, List<String> header) {
        List<String> phrases = new ArrayList<>(List.of("sheet \"" + dialect.get(SHEET) + "\""));
        phrases.addAll(CommonOptions.describeHeader(dialect, "in row"));
        return phrases;
    }
}
