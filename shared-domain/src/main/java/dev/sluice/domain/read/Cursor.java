package dev.sluice.domain.read;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a file's rows. */
interface Cursor extends Closeable {
    /** Null after the last row. Throws {@link BadFile} if the file cannot be read to its end. */
    @Nullable
    Row next() throws IOException;

    /** As {@link Rows#passedOver}. */
    default List<String> passedOver() {
        return List.of();
    }
}
