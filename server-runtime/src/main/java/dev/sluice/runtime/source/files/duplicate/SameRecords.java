package dev.sluice.runtime.source.files.duplicate;

import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether two plans take the same records from the same bytes. It compares what the plans find, since one may give
 * an option that the other detects or remembers. As a rule it reads no further than the first row.
 */
final class SameRecords {
    private SameRecords() {}

    /** Whether reading with {@code plan} would repeat all the records of some entry that {@code earlier} has read. */
    static boolean in(FileSource file, ReadPlan plan, ReadPlan earlier) throws IOException {
        boolean sameOptions = FileFormats.findSameRows(plan.options(), earlier.options());
        try (var now = new FileEntryReader(file, plan);
                var then = new FileEntryReader(file, earlier)) {
            for (FileEntry entry = now.next(); entry != null; entry = now.next()) {
                if (repeats(entry, then.next(), sameOptions)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static boolean repeats(FileEntry entry, @Nullable FileEntry earlier, boolean sameOptions)
            throws IOException {
        if (entry instanceof FileEntry.Opened now && earlier instanceof FileEntry.Opened then) {
            return FileFormats.findSameRows(
                            now.layout().dialect(), then.layout().dialect())
                    ? hasNewRecord(now)
                    : haveEqualRecords(now, then);
        }
        // An entry that asks a question has no rows to compare.
        return sameOptions && mayHaveNewRecord(entry) && mayHaveNewRecord(earlier);
    }

    private static boolean mayHaveNewRecord(@Nullable FileEntry entry) throws IOException {
        return entry instanceof FileEntry.Opened opened ? hasNewRecord(opened) : entry instanceof FileEntry.Ambiguous;
    }

    private static boolean hasNewRecord(FileEntry.Opened entry) throws IOException {
        for (FileRow row = next(entry); row != null; row = next(entry)) {
            if (isNewRecord(row)) {
                return true;
            }
        }
        return false;
    }

    private static boolean haveEqualRecords(FileEntry.Opened now, FileEntry.Opened then) throws IOException {
        boolean anyNew = false;
        while (true) {
            FileRow row = next(now);
            if (!Objects.equals(row, next(then))) {
                return false;
            }
            if (row == null) {
                return anyNew;
            }
            anyNew |= isNewRecord(row);
        }
    }

    /** A row of a corrected export stands for its failure, which is delivered once however often it comes. */
    private static boolean isNewRecord(FileRow row) {
        return !(row instanceof FileRow.Parsed parsed)
                || parsed.record().path(FailureExport.ID_COLUMN).asText("").isBlank();
    }

    private static @Nullable FileRow next(FileEntry.Opened entry) throws IOException {
        try {
            return entry.rows().next();
        } catch (DamagedFileException e) {
            return null;
        }
    }
}
