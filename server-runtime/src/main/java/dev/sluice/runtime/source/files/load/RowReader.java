package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads an entry's rows up to its end, or up to where it is damaged or gone. */
final class RowReader {
    private final FileEntry.Opened entry;
    private boolean ended;
    private @Nullable String damage;

    RowReader(FileEntry.Opened entry) {
        this.entry = entry;
    }

    /** Null after the last. */
    @Nullable
    FileRow next() throws IOException {
        FileRow row = null;
        try {
            row = ended ? null : entry.rows().next();
        } catch (DamagedFileException e) {
            damage = e.getMessage();
        } catch (IOException e) {
            damage = ObjectGoneException.reasonBehind(e);
        }
        ended = row == null;
        return row;
    }

    /** Why the rows ended before the entry did. */
    Optional<String> damage() {
        return Optional.ofNullable(damage);
    }
}
