package dev.sluice.domain.format;

import java.util.List;
import java.util.stream.Stream;

/**
 * One file that was met while reading: the source itself, or something inside an archive. The same bytes always give
 * the same entries in the same order, whatever the plan. Reasons are whole sentences that leave the name out.
 */
public sealed interface FileEntry {
    /** Its place in the order, from 0. Unlike a name, it cannot occur twice. */
    int number();

    /** Its path inside the archive, through any inner archives; empty for the source itself. Never a local path. */
    String name();

    /** It holds no data, so leaving it out loses nothing. */
    record Skipped(int number, String name, String reason) implements FileEntry {}

    /** It cannot be read, or it is an archive whose rest cannot. A run that meets one has not succeeded. */
    record Rejected(int number, String name, String reason) implements FileEntry {}

    /** It can be read in two ways. The reason names the setting that settles it; a run waits for that. */
    record Ambiguous(int number, String name, String reason) implements FileEntry {}

    /** Its rows can be taken until the next entry is asked for. */
    record Opened(int number, String name, FileLayout layout, RowReader rows) implements FileEntry {
        /** The layout, with all that the rows taken so far have passed over. */
        public FileLayout layoutSoFar() {
            List<String> unread = Stream.concat(layout.unreadParts().stream(), rows.unreadParts().stream())
                    .distinct()
                    .toList();
            return new FileLayout(layout.dialect(), layout.header(), layout.formats(), unread);
        }
    }
}
