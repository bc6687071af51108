package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.ResourceScope;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files in a zip or tar archive, in the order in which they were packed. Folders are skipped. One thread reads. */
public interface Archive {
    /** Null after the last. Throws {@link BadFileException} if the rest of the archive cannot be read. */
    @Nullable
    Member next() throws IOException;

    /** Why a part of the file was not read, if one was not. Ask after {@link #next} has returned null. */
    Optional<String> whyPartUnread();

    static BadFileException tooManyEntries() {
        return new BadFileException("The archive holds more than " + ReadLimits.formatted(ReadLimits.ARCHIVE_ENTRIES)
                + " entries, which is the limit. Split it into smaller archives.");
    }

    /** Makes a member's bytes available until {@code resources} is closed. Only the latest member can be unpacked. */
    interface Unpacker {
        FileContent unpack(ResourceScope resources) throws IOException;
    }

    record Member(String name, boolean link, long size, Unpacker unpacker) {}
}
