package dev.sluice.domain.dryrun;

import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one opened file, or of one entry of an archive, as sample records. Not thread-safe. */
public final class SampleReader {
    private final String file;
    private final FileEntry.Opened entry;
    private final Instant receivedAt;
    private long line;
    private int recordsOnLine;

    public SampleReader(String file, FileEntry.Opened entry, Instant receivedAt) {
        this.file = file;
        this.entry = entry;
        this.receivedAt = receivedAt;
    }

    /** The next record, or null after the last. */
    public @Nullable SampleRecord next() throws IOException, DamagedFileException {
        FileRow row = entry.rows().next();
        if (row == null) {
            return null;
        }
        // JSON and XML can have several records on one line.
        recordsOnLine = row.line() == line ? recordsOnLine + 1 : 1;
        line = row.line();
        String id = entry.number() + "-" + line;
        return new SampleRecord(
                id + "-" + recordsOnLine,
                entry.name().isEmpty() ? "Line " + line : entry.name() + ":" + line,
                row,
                SampleRecord.placeholderMetadata(id, receivedAt, file, line),
                entry.layout().formats());
    }
}
