package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.spi.FileFormat;
import dev.sluice.domain.format.spi.FileOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file's first bytes say it is wrapped in, whatever its name says. */
public enum Packaging {
    NONE,
    GZIP,
    ZIP,
    TAR;

    private static final int TAR_MAGIC_AT = 257;
    private static final String OLE = "\u00D0\u00CF\u0011\u00E0";
    private static final String REPACK = ", which Sluice cannot unpack. Pack the files as zip or tar.gz.";
    private static final String EXPORT = ", which Sluice cannot read. Export the data as CSV, JSON, XML or .xlsx.";
    private static final Map<String, String> FOREIGN = Map.of(
            "%PDF-", "a PDF document" + EXPORT,
            "PAR1\u0015", "a Parquet file" + EXPORT,
            "SQLite format 3", "an SQLite database" + EXPORT,
            "7z\u00BC\u00AF", "a 7z archive" + REPACK,
            "Rar!\u001A", "a RAR archive" + REPACK,
            "\u00FD7zXZ", "an xz archive" + REPACK,
            "BZh91AY", "a bzip2 archive" + REPACK,
            "(\u00B5/\u00FD", "a Zstandard archive" + REPACK);

    /** Throws {@link BadFileException} for what is known to be of no use. */
    public static Packaging of(FileContent content, FileOptions options) throws IOException {
        byte[] head = content.head();
        String start = new String(head, 0, Math.min(head.length, 512), StandardCharsets.ISO_8859_1);
        String ending = FileNames.extension(content.name());
        if (start.startsWith("\u001F\u008B")) {
            return GZIP;
        }
        if (start.startsWith("PK\u0003\u0004") || start.startsWith("PK\u0005\u0006")) {
            return ZIP;
        }
        if (start.startsWith("ustar\0", TAR_MAGIC_AT)
                || start.startsWith("ustar  \0", TAR_MAGIC_AT)
                || (ending.equals("tar") && head.length > 0)) {
            return TAR;
        }
        if (start.startsWith(OLE)) {
            throw oldOrEncrypted(head, ending);
        }
        for (Map.Entry<String, String> foreign : FOREIGN.entrySet()) {
            if (start.startsWith(foreign.getKey())) {
                throw new BadFileException("The file is " + foreign.getValue());
            }
        }
        if (head.length > 0) {
            refuseFalseName(ending, options.format());
        }
        return NONE;
    }

    private static void refuseFalseName(String ending, @Nullable FileFormat format) throws BadFileException {
        if (format == FileFormat.XLSX || (format == null && (ending.equals("xlsx") || ending.equals("xls")))) {
            throw new BadFileException(
                    "The file is not an Excel workbook, or is a damaged one. Open it in Excel and save it as .xlsx, or rename it if it is CSV.");
        }
        if (FileNames.ARCHIVES.contains(ending)) {
            throw new BadFileException("The file is not a " + ending
                    + " archive, or is a damaged one. Pack it again, or give it the ending that fits it.");
        }
    }

    /** Excel keeps both its old format and an encrypted workbook in the same kind of container. */
    private static BadFileException oldOrEncrypted(byte[] head, String ending) {
        String names = new String(head, StandardCharsets.UTF_16LE);
        if (names.contains("EncryptedPackage") || (ending.equals("xlsx") && !names.contains("Workbook"))) {
            return new BadFileException(
                    "The workbook is encrypted with a password, or is an old .xls under a new name. Open it in Excel, remove any password (File, Info, Protect Workbook) and save it as .xlsx.");
        }
        return new BadFileException(
                "The file is in the old .xls format. Open it in Excel and save it as .xlsx or CSV.");
    }
}
