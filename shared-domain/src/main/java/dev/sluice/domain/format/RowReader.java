package dev.sluice.domain.format;

import dev.sluice.domain.format.spi.FileRow;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one entry, in the file's order. The same bytes and plan always give the same rows. */
public interface RowReader {
    /**
     * The next row, or null after the last.
     *
     * @throws DamagedFileException if the entry cannot be read to its end; the rows given so far stand
     * @throws IOException if the store failed; reading can be tried again from the start
     */
    @Nullable
    FileRow next() throws IOException, DamagedFileException;

    /** What has been met so far that may hold data and is not read. The layout knows only the file's start. */
    List<String> unreadParts();
}
