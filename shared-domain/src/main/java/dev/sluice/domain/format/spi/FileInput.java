package dev.sluice.domain.format.spi;

import dev.sluice.domain.format.archive.ZipArchive;
import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.text.TextFile;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One file, as a {@link FileFormat} sees it: as bytes, as a zip or as text.
 *
 * @param zip null unless the file is a zip, as an Excel workbook is
 * @param decoded null if the file is not text
 * @param resources what a format adds here is closed after the file's rows have been read
 */
public record FileInput(
        FileContent content,
        @Nullable ZipArchive zip,
        @Nullable TextFile decoded,
        ReadPlan plan,
        ResourceScope resources) {
    private static final Pattern HTML = Pattern.compile("(?i)<!DOCTYPE html|<html[ >]");

    public static FileInput of(FileContent content, @Nullable ZipArchive zip, ReadPlan plan, ResourceScope resources)
            throws IOException {
        try {
            return new FileInput(content, zip, zip == null ? decode(content, plan) : null, plan, resources);
        } catch (BadFileException notText) {
            return new FileInput(content, zip, null, plan, resources);
        }
    }

    public String extension() {
        return FileNames.extension(content.name());
    }

    /** The first characters, for a probe. Empty if the file is not text. */
    public String textStart() {
        return decoded == null ? "" : decoded.start();
    }

    /** Throws {@link BadFileException} if the file is not text, or is a web page. */
    public TextFile text() throws IOException {
        // Decoding again throws the reason why the file is not text.
        TextFile text = decoded == null ? decode(content, plan) : decoded;
        if (plan.options().format() == null && HTML.matcher(text.start()).lookingAt()) {
            throw new BadFileException(
                    "The file is a web page, not data; a download may have failed. Export the data as CSV, JSON, XML or .xlsx.");
        }
        return text;
    }

    /** The start of a text file's dialect: its format and its encoding. */
    public FileOptions textDialect(FileFormat format) throws IOException {
        return FileOptions.of(format).with(CommonOptions.ENCODING, text().encodingName());
    }

    /** The refusal of a file whose extension promises {@code expected}, and whose text is something else. */
    public BadFileException misnamed(String expected) {
        return new BadFileException("The file is named ." + extension() + " but does not hold " + expected
                + ". Give it the ending that fits it, or set the file option format.");
    }

    private static TextFile decode(FileContent content, ReadPlan plan) throws IOException {
        return new TextFile(content, plan.options().get(CommonOptions.ENCODING));
    }
}
