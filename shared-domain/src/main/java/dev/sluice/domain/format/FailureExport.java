package dev.sluice.domain.format;

import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** A CSV of failed records that Sluice exported, coming back corrected. */
public final class FailureExport {
    /** Its first column. */
    public static final String ID_COLUMN = "_failure_id";

    private static final int LOOKED_AT = 32;
    private static final Pattern START = Pattern.compile("\uFEFF?\"?" + ID_COLUMN + "\"?[,;\t]");

    /** Only the delimiter and the encoding depend on the program that saved it. */
    private static final FileOptions AS_SPREADSHEETS_WRITE = new FileOptions(
            FileFormat.CSV, null, null, "\"", FileOptions.DOUBLED, false, 1, null, null, null, null, null);

    private FailureExport() {}

    /**
     * A pipeline's options and schema describe its own files, not this one. Each row is read later, against its log
     * and with the formats of the file that it first came from.
     */
    static ReadPlan planFor(FileContent content, ReadPlan plan) throws IOException {
        byte[] head = content.head();
        String start = new String(head, 0, Math.min(head.length, LOOKED_AT), StandardCharsets.UTF_8);
        return START.matcher(start).lookingAt() ? ReadPlan.PLAIN.with(AS_SPREADSHEETS_WRITE) : plan;
    }
}
