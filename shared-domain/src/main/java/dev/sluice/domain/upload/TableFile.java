package dev.sluice.domain.upload;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.reference.ReferenceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** What a file gives when it is read as a reference table, by the readers of any other file. */
public sealed interface TableFile {
    /** {@code layout} says how the file was read, and {@code leftOut} which rows were no data, such as totals. */
    record Read(ReferenceTable table, String layout, List<String> leftOut) implements TableFile {}

    record Ambiguous(Question question) implements TableFile {}

    /** {@code reason} is whole sentences that leave the file's name out. */
    record Refused(String reason) implements TableFile {}

    /** Without a {@code key}, the first column has the keys. A table is whole or refused: no row of it fails alone. */
    static TableFile read(FileSource source, FileOptions options, @Nullable String key) throws IOException {
        TableFile found = new Refused("It holds no table.");
        try (var reader = new FileEntryReader(source, ReadPlan.PLAIN.with(options))) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                if (entry instanceof FileEntry.Rejected rejected) {
                    return new Refused(rejected.reason());
                } else if (entry instanceof FileEntry.Ambiguous ambiguous) {
                    return new Ambiguous(ambiguous.question());
                } else if (entry instanceof FileEntry.Opened opened) {
                    found = found instanceof Read
                            ? new Refused("It holds several files, and a table is one. Unpack it, and choose one.")
                            : read(opened, key);
                    if (!(found instanceof Read)) {
                        return found;
                    }
                }
            }
        } catch (DamagedFileException e) {
            return new Refused(e.reason());
        }
        return found;
    }

    private static TableFile read(FileEntry.Opened entry, @Nullable String key)
            throws IOException, DamagedFileException {
        try {
            ReferenceTable.Builder table = null;
            for (FileRow row = entry.rows().next();
                    row != null;
                    row = entry.rows().next()) {
                String place = "line " + row.line() + (row.sheet() == null ? "" : " of the sheet " + row.sheet());
                if (row instanceof FileRow.Unreadable broken) {
                    return new Refused("In " + place + ": " + broken.problem().message() + ". Correct the file.");
                }
                ObjectNode record = ((FileRow.Parsed) row).record();
                if (table == null) {
                    List<String> columns =
                            record.propertyStream().map(Map.Entry::getKey).toList();
                    table = new ReferenceTable.Builder(
                            key != null ? key : columns.stream().findFirst().orElse(""), columns);
                }
                table.add(record, place);
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancellationException("The reading of a table was interrupted.");
                }
            }
            Optional<Question> question = entry.question();
            if (question.isPresent()) {
                return new Ambiguous(question.get());
            }
            List<String> notes = new ArrayList<>();
            entry.rows()
                    .leftOut()
                    .rows()
                    .forEach(row -> notes.add("Left out line " + row.line() + ", " + row.reason() + ": " + row.text()));
            return table == null
                    ? new Refused("It has no rows.")
                    : new Read(table.build(), entry.layoutSoFar().describe(), notes);
        } catch (IllegalArgumentException e) {
            return new Refused(String.valueOf(e.getMessage()));
        }
    }
}
