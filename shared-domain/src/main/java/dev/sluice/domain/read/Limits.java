package dev.sluice.domain.read;

import java.util.Locale;

/** Where reading stops. The manual states each of these. */
final class Limits {
    static final int RECORD_CHARS = 8_000_000;
    static final int RECORD_VALUES = 500_000;
    static final int COLUMNS = 16_384;

    static final int ARCHIVE_ENTRIES = 10_000;
    static final int ARCHIVE_LAYERS = 5;
    static final int EXPANSION_RATIO = 200;

    /** Up to this size any ratio will do: small, repetitive files pack very well. */
    static final long EXPANSION_ALLOWANCE = 64L << 20;

    /** A workbook's table of distinct texts is the one thing that has to be held in memory. */
    static final long WORKBOOK_TEXT_BYTES = 128L << 20;

    /** Encoding, dialect, header and record path are found in this much of a file. */
    static final int SAMPLE_BYTES = 1 << 20;

    static final int SAMPLE_ROWS = 1_000;

    /** How many of a document's other lists a receipt names. */
    static final int NAMED_AS_NOT_READ = 10;

    /** How far to read ahead for a column that has not yet shown its format. */
    static final int ROWS_FOR_SILENT_COLUMN = 100_000;

    /** How far to read ahead before giving a column up as ambiguous. */
    static final int ROWS_FOR_AMBIGUOUS_COLUMN = 1_000_000;

    private Limits() {}

    static String shown(long limit) {
        return String.format(Locale.ROOT, "%,d", limit);
    }
}
