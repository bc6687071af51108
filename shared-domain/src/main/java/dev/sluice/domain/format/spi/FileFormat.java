package dev.sluice.domain.format.spi;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.model.spec.Spec;
import java.io.IOException;
import java.util.List;

/**
 * A kind of file that holds records. To add one, extend this class in a package of its own, list it in
 * {@code FileFormats}, and give {@code FileFormatContractTest} a sample.
 *
 * <p>One instance serves all threads, so it keeps no state. A retry opens the file again from its start. The same bytes
 * and plan must then give the same rows in the same order, because a row's position is part of its message id.
 */
public abstract class FileFormat {
    private final String code;
    private final String title;
    private final List<String> extensions;
    private final List<FileOption<?>> options;

    /** How sure a format is that a file is its own, weakest first. The strongest claim wins. */
    public enum Match {
        NONE,
        /** Any text could be in this format. */
        ANY_TEXT,
        EXTENSION,
        /** The text starts as this format does. */
        CONTENT,
        /** The extension is so specific that it outranks what the text looks like. */
        SPECIFIC_EXTENSION,
        /** The bytes can be nothing else. This alone outranks the {@code format} option. */
        SIGNATURE
    }

    protected FileFormat(String code, String title, List<String> extensions, List<FileOption<?>> options) {
        this.code = code;
        this.title = title;
        this.extensions = extensions;
        this.options = options;
    }

    /** The value of the {@code format} option. It is stored, so it never changes. */
    public final String code() {
        return code;
    }

    /** The format's name on a receipt. */
    public final String title() {
        return title;
    }

    /** In lower case, without the dot. Uploads, drops and archives accept these as data files. */
    public final List<String> extensions() {
        return extensions;
    }

    /** The options that the format obeys. The command line's flags and the console's form follow from them. */
    public final List<FileOption<?>> options() {
        return options;
    }

    /** Looks at the file's name and first bytes. It is asked about every file, so it must be quick. */
    public Match probe(FileInput file) throws IOException {
        return extensions.contains(file.extension()) ? Match.EXTENSION : Match.NONE;
    }

    /** Detects whatever the options leave open. Throws {@link BadFileException} if the file cannot be read. */
    public abstract DetectedFile open(FileInput file) throws IOException;

    /** Parses the corrected text of one row, given the dialect and header that {@link #open} found for its file. */
    public abstract FileRow reread(FileOptions dialect, List<String> header, RowText row);

    /** Phrases for a receipt, such as "separated by semicolons". They leave out what everybody expects. */
    public abstract List<String> describe(FileOptions dialect, List<String> header);

    /** Refuses, in {@code spec}, options that are valid alone but contradict each other. */
    public void checkOptions(FileOptions given, Spec spec) {}
}
