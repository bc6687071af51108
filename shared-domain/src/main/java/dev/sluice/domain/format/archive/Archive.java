package dev.sluice.domain.format.archive;

import dev.sluice.domain.format.io.BadFileException;
import dev.sluice.domain.format.io.FileContent;
import dev.sluice.domain.format.io.FileNames;
import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.io.ResourceScope;
import dev.sluice.domain.format.spi.FileOptions;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files in a zip or tar archive, in the order in which they were packed. Folders are passed over. */
public interface Archive {
    /** Null after the last. Throws {@link BadFileException} if the rest of the archive cannot be read. */
    @Nullable
    Member next() throws IOException;

    /** Why a part of the file gave no member. It is known once {@link #next} has given the last. */
    Optional<String> whyPartUnread();

    static BadFileException tooManyEntries() {
        return new BadFileException("The archive holds more than " + ReadLimits.formatted(ReadLimits.ARCHIVE_ENTRIES)
                + " entries, which is the limit. Split it into smaller archives.");
    }

    /** Makes a member's bytes available until {@code resources} is closed. Only the latest member can be unpacked. */
    interface Unpacker {
        FileContent unpack(ResourceScope resources) throws IOException;
    }

    record Member(String name, boolean link, long size, Unpacker unpacker) {
        private static final Set<String> SPREADSHEETS = Set.of("xls", "xlsm", "xlsb", "ods");
        private static final Set<String> OTHER_ARCHIVES = Set.of("7z", "rar", "bz2", "xz", "zst");

        /** What may well hold data is never skipped: it is read, or it is rejected for all to see. */
        public Optional<String> whySkipped(FileOptions options) {
            Optional<String> junk = FileNames.whyIgnored(name);
            String ending = FileNames.extension(name);
            String lower = name.toLowerCase(Locale.ROOT);
            if (junk.isPresent()) {
                return junk;
            }
            if (link) {
                return Optional.of("Links are not followed.");
            }
            if (lower.startsWith("meta-inf/") || lower.endsWith(".metadata.json")) {
                return Optional.of("The file describes the archive; it holds no records.");
            }
            if (size == 0) {
                return Optional.of("The file is empty.");
            }
            boolean declared =
                    options.format() != null && (ending.isEmpty() || ending.equals("txt") || ending.equals("dat"));
            if (FileNames.isReadable(name)
                    || SPREADSHEETS.contains(ending)
                    || OTHER_ARCHIVES.contains(ending)
                    || declared) {
                return Optional.empty();
            }
            return Optional.of("Its name does not end as a data file's does (" + String.join(", ", FileNames.DATA)
                    + "). Rename it if it holds data.");
        }
    }
}
