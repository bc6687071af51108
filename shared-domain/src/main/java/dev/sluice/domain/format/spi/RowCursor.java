package dev.sluice.domain.format.spi;

import dev.sluice.domain.format.RowReader;
import dev.sluice.domain.format.io.BadFileException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. */
public interface RowCursor extends Closeable {
    /** Null after the last row. Throws {@link BadFileException} if the file cannot be read to its end. */
    @Nullable
    FileRow next() throws IOException;

    /** As {@link RowReader#passedOver}. */
    default List<String> unreadParts() {
        return List.of();
    }
}
