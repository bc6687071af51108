package dev.sluice.domain.format;

import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.format.spreadsheet.CorrectionSheets;
import dev.sluice.domain.format.xlsx.XlsxFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises an export of failed records, or a sender's report, that Sluice wrote, and that a person has corrected and uploaded. */
public final class FailureExport {
    /** The name of an export's first column. */
    public static final String ID_COLUMN = CorrectionSheets.ID_COLUMN;

    private static final Pattern START = Pattern.compile("\uFEFF?\"?" + ID_COLUMN + "\"?[,;\t]");

    private FailureExport() {}

    /**
     * The plan for an export, or {@code plan} for any other file. A pipeline's options and schema do not describe an
     * export. Each of its rows is typed later, with the formats of the file that the record first came from.
     */
    static ReadPlan planFor(FileContent content, @Nullable ZipArchive zip, ReadPlan plan) throws IOException {
        if (zip != null) {
            // A report is a workbook, whatever format the pipeline sets for its own files.
            return zip.entryContains("xl/workbook.xml", '"' + CorrectionSheets.NAME)
                    ? plan.with(FileOptions.of(new XlsxFormat()))
                    : plan;
        }
        String start = content.start(32, StandardCharsets.UTF_8);
        return START.matcher(start).lookingAt()
                ? ReadPlan.PLAIN
                        .with(CsvFormat.AS_SPREADSHEETS_SAVE)
                        .withAnsweredEncoding(plan.answer(CommonOptions.ENCODING))
                : plan;
    }
}
