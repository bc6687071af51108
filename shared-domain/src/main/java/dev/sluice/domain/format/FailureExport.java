package dev.sluice.domain.format;

import dev.sluice.domain.format.csv.CsvFormat;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** A CSV of failed records that Sluice exported, coming back corrected. */
public final class FailureExport {
    /** Its first column. */
    public static final String ID_COLUMN = "_failure_id";

    private static final Pattern START = Pattern.compile("\uFEFF?\"?" + ID_COLUMN + "\"?[,;\t]");

    private FailureExport() {}

    /**
     * A pipeline's options and schema describe its own files, not this one. Each row is read later, against its log
     * and with the formats of the file that it first came from.
     */
    static ReadPlan planFor(FileContent content, ReadPlan plan) throws IOException {
        String start = content.start(32, StandardCharsets.UTF_8);
        return START.matcher(start).lookingAt() ? ReadPlan.PLAIN.with(CsvFormat.AS_SPREADSHEETS_SAVE) : plan;
    }
}
