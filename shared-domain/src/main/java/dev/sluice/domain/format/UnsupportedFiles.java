package dev.sluice.domain.format;

import dev.sluice.domain.format.archive.Archive;
import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.spi.FileInput;
import dev.sluice.domain.format.spi.FileOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Recognises files that no format reads, so that each is refused or skipped with a reason that a person can act on. */
final class UnsupportedFiles {
    private static final String OLE_MAGIC_NUMBER = "\u00D0\u00CF\u0011\u00E0";
    private static final String REPACK = ", which Sluice cannot unpack. Pack the files as zip or tar.gz.";
    private static final String EXPORT = ", which Sluice cannot read. Export the data as CSV, JSON, XML or .xlsx.";
    private static final Map<String, String> BY_MAGIC_NUMBER = Map.of(
            "%PDF-", "a PDF document" + EXPORT,
            "PAR1\u0015", "a Parquet file" + EXPORT,
            "SQLite format 3", "an SQLite database" + EXPORT,
            "7z\u00BC\u00AF", "a 7z archive" + REPACK,
            "Rar!\u001A", "a RAR archive" + REPACK,
            "\u00FD7zXZ", "an xz archive" + REPACK,
            "BZh91AY", "a bzip2 archive" + REPACK,
            "(\u00B5/\u00FD", "a Zstandard archive" + REPACK);

    /** The extensions of spreadsheets and archives that Sluice may not be able to read. */
    private static final Set<String> LIKELY_DATA =
            Set.of("xls", "xlsm", "xlsb", "ods", "7z", "rar", "bz2", "xz", "zst");

    private UnsupportedFiles() {}

    /** Throws {@link BadFileException} if the file is empty, or is of a known kind that Sluice does not read. */
    static void refuse(FileInput file) throws IOException {
        ZipArchive zip = file.zip();
        if (zip != null) {
            refuseZippedDocument(zip);
            return;
        }
        String start = file.content().start(32, StandardCharsets.ISO_8859_1);
        if (start.isEmpty()) {
            throw BadFileException.empty("file");
        }
        if (start.startsWith(OLE_MAGIC_NUMBER)) {
            throw oldOrEncrypted(file.content().head(), file.extension());
        }
        for (Map.Entry<String, String> known : BY_MAGIC_NUMBER.entrySet()) {
            if (start.startsWith(known.getKey())) {
                throw new BadFileException("The file is " + known.getValue());
            }
        }
        if (FileNames.ARCHIVES.contains(file.extension())) {
            throw new BadFileException("The file is not a " + file.extension()
                    + " archive, or is a damaged one. Pack it again, or give it the ending that fits it.");
        }
    }

    /** Why an archive's member is skipped, if it is. One that is likely to hold data is read or rejected instead. */
    static Optional<String> whySkipped(Archive.Member member, FileOptions options) {
        Optional<String> ignored = FileNames.whyIgnored(member.name());
        String extension = FileNames.extension(member.name());
        String name = member.name().toLowerCase(Locale.ROOT);
        if (ignored.isPresent()) {
            return ignored;
        }
        if (member.link()) {
            return Optional.of("Links are not followed.");
        }
        if (name.startsWith("meta-inf/") || name.endsWith(".metadata.json")) {
            return Optional.of("The file describes the archive; it holds no records.");
        }
        if (member.size() == 0) {
            return Optional.of("The file is empty.");
        }
        boolean declared = options.format() != null && extension.matches("|txt|dat");
        if (FileFormats.hasKnownExtension(name) || LIKELY_DATA.contains(extension) || declared) {
            return Optional.empty();
        }
        return Optional.of("Its name does not end as a data file's does (" + String.join(", ", FileFormats.EXTENSIONS)
                + "). Rename it if it holds data.");
    }

    private static void refuseZippedDocument(ZipArchive zip) throws BadFileException {
        if (zip.has("xl/workbook.bin")
                || (zip.has("mimetype") && zip.has("content.xml"))
                || zip.has("Index/Document.iwa")) {
            throw new BadFileException(
                    "The file is a spreadsheet in a format that Sluice cannot read (.xlsb, .ods or .numbers). Save it as .xlsx or CSV.");
        }
        if (zip.has("word/document.xml") || zip.has("ppt/presentation.xml")) {
            throw new BadFileException("The file is a Word or PowerPoint document. Export its data as CSV or .xlsx.");
        }
    }

    /** Excel keeps both its old format and an encrypted workbook in the same kind of container. */
    private static BadFileException oldOrEncrypted(byte[] head, String extension) {
        String names = new String(head, StandardCharsets.UTF_16LE);
        if (names.contains("EncryptedPackage") || (extension.equals("xlsx") && !names.contains("Workbook"))) {
            return new BadFileException(
                    "The workbook is encrypted with a password, or is an old .xls under a new name. Open it in Excel, remove any password (File, Info, Protect Workbook) and save it as .xlsx.");
        }
        return new BadFileException(
                "The file is in the old .xls format. Open it in Excel and save it as .xlsx or CSV.");
    }
}
