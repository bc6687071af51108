package dev.sluice.domain.format.text;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A file whose encoding has been found. Its text can be read any number of times. */
public final class TextFile {
    private final FileContent content;
    private final TextEncoding encoding;
    private final String sample;
    private final String start;

    /** Throws {@link BadFileException} if the file is binary or blank, or if its encoding is ambiguous. */
    public TextFile(FileContent content, @Nullable String givenEncoding) throws IOException {
        this.content = content;
        encoding = TextEncoding.of(content, givenEncoding);
        sample = new String(content.head(), encoding.charset()).replace("\uFEFF", "");
        String trimmed = sample.trim();
        if (trimmed.isEmpty()) {
            throw content.fitsInHead()
                    ? BadFileException.empty("file")
                    : new BadFileException(
                            "The file's first megabyte holds nothing but blanks. Check the export that made it.");
        }
        start = trimmed.substring(0, Math.min(trimmed.length(), 4096));
    }

    /** Reads all of the text. */
    public TextReader text() throws IOException {
        return new TextReader(content.open(), encoding);
    }

    /** Reads the part that detection looks at. Unless {@link #fitsInSample}, it may stop anywhere. */
    public TextReader sample() throws IOException {
        return new TextReader(new ByteArrayInputStream(content.head()), encoding);
    }

    public String sampleText() {
        return sample;
    }

    /** The first few thousand characters, after any blanks. Never empty. */
    public String start() {
        return start;
    }

    public boolean fitsInSample() throws IOException {
        return content.fitsInHead();
    }

    /** Null if the sample is all ASCII, so that the encoding is not yet known. */
    public @Nullable String encodingName() {
        return encoding.undecided() ? null : encoding.charset().name();
    }
}
