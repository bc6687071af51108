package dev.sluice.desktop.feature.files.transfer;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.upload.Transfer;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The unfinished transfers, one file each, so that the next console goes on with them. Every call does I/O. */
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

    /** In the order in which they were chosen. */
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

    /** All or none: half an upload must not start by itself at the next opening. */
    List<JournalEntry> writeAll(List<JournalEntry> notes) throws IOException {
        try {
            for (JournalEntry note : notes) {
                write(note);
            }
            return notes;
        } catch (IOException e) {
            for (JournalEntry note : notes) {
                remove(note.transfer());
            }
            throw e;
        }
    }

    void write(JournalEntry note) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(folder), "note", ".tmp");
        Files.write(draft, Json.bytes(note));
        Files.move(draft, fileOf(note.transfer()), StandardCopyOption.ATOMIC_MOVE);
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
                    .filter(note -> note.format() == FORMAT);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Passing over " + file + ", which is not a transfer", e);
            return Optional.empty();
        }
    }
}
