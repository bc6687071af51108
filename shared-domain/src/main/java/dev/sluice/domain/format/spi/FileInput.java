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

/** One file, as a {@link FileFormat} sees it: as bytes, as text or as a zip. It is used by one thread. */
public final class FileInput {
    private static final Pattern HTML = Pattern.compile("(?i)<!DOCTYPE html|<html[ >]");

    private final FileContent content;
    private final @Nullable ZipArchive zip;
    private final ReadPlan plan;
    private final ResourceScope resources;
    private @Nullable TextFile text;

    public FileInput(FileContent content, @Nullable ZipArchive zip, ReadPlan plan, ResourceScope resources) {
        this.content = content;
        this.zip = zip;
        this.plan = plan;
        this.resources = resources;
    }

    public FileContent content() {
        return content;
    }

    /** Null unless the file is a zip, as an Excel workbook is. */
    public @Nullable ZipArchive zip() {
        return zip;
    }

    public ReadPlan plan() {
        return plan;
    }

    /** What a format adds here is closed after the file's rows have been read. */
    public ResourceScope resources() {
        return resources;
    }

    public String extension() {
        return FileNames.extension(content.name());
    }

    /** The first characters, for a probe. Empty if the file is not text. */
    public String textStart() throws IOException {
        try {
            return zip == null ? decode().start() : "";
        } catch (BadFileException notText) {
            return "";
        }
    }

    /** Throws {@link BadFileException} if the file is not text, or is a web page. */
    public TextFile text() throws IOException {
        if (plan.options().format() == null && HTML.matcher(decode().start()).lookingAt()) {
            throw new BadFileException(
                    "The file is a web page, not data; a download may have failed. Export the data as CSV, JSON, XML or .xlsx.");
        }
        return decode();
    }

    /** The start of a text file's dialect: its format and its encoding. */
    public FileOptions textDialect(FileFormat format) throws IOException {
        return FileOptions.of(format).with(CommonOptions.ENCODING, decode().encodingName());
    }

    /** The refusal of a file whose extension promises {@code expected}, and whose text is something else. */
    public BadFileException misnamed(String expected) {
        return new BadFileException("The file is named ." + extension() + " but does not hold " + expected
                + ". Give it the ending that fits it, or set the file option format.");
    }

    private TextFile decode() throws IOException {
        if (text == null) {
            text = new TextFile(content, plan.options().get(CommonOptions.ENCODING));
        }
        return text;
    }
}
