package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.desktop.ui.ConsoleFiles;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.upload.Transfer;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The unfinished transfers, one file each, so that the next console resumes them. Every call does I/O. */
final class UploadJournal {
    private static final int FORMAT = 1;
    private static final String ENDING = ".json";
    private static final System.Logger LOG = System.getLogger(UploadJournal.class.getName());

    /** A cancelled transfer stays until the runtime has dropped its parts. */
    record JournalEntry(int format, Instant chosenAt, int position, boolean cancelled, Transfer transfer) {
        static JournalEntry of(Instant chosenAt, int position, Transfer transfer) {
            return new JournalEntry(FORMAT, chosenAt, position, false, transfer);
        }

        JournalEntry asCancelled() {
            return new JournalEntry(format, chosenAt, position, true, transfer);
        }
    }

    private final Path folder;

    UploadJournal(Path folder) {
        this.folder = folder;
    }

    /** The entries, in the order in which they were chosen. */
    List<JournalEntry> read() throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ENDING))
                    .flatMap(file -> read(file).stream())
                    .sorted(Comparator.comparing(JournalEntry::chosenAt).thenComparingInt(JournalEntry::position))
                    .toList();
        }
    }

    /** Writes all or none, because the next console would start half an upload by itself. */
    List<JournalEntry> writeAll(List<JournalEntry> entries) throws IOException {
        try {
            for (JournalEntry entry : entries) {
                write(entry);
            }
            return entries;
        } catch (IOException e) {
            for (JournalEntry entry : entries) {
                remove(entry.transfer());
            }
            throw e;
        }
    }

    void write(JournalEntry entry) throws IOException {
        ConsoleFiles.write(fileOf(entry.transfer()), new String(Json.bytes(entry), StandardCharsets.UTF_8));
    }

    void remove(Transfer transfer) throws IOException {
        Files.deleteIfExists(fileOf(transfer));
    }

    private Path fileOf(Transfer transfer) {
        return folder.resolve(transfer.id() + ENDING);
    }

    private static Optional<JournalEntry> read(Path file) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(Files.readAllBytes(file), JournalEntry.class))
                    .filter(entry -> entry.format() == FORMAT);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Passing over " + file + ", which is not a transfer", e);
            return Optional.empty();
        }
    }
}
