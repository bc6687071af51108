package dev.sluice.desktop.feature.pipelines.preview;

import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The first rows of a file on this machine, read as a run would read them. */
public final class FileSample implements SampleSource {

    private final Path file;
    private final Instant chosenAt = Instant.now();

    public FileSample(Path file) {
        this.file = file;
    }

    public Path path() {
        return file;
    }

    @Override
    public String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public Batch read(ReadPlan plan) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException(name() + " is a folder. Choose one of the files in it.");
        }
        List<SampleRecord> records = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        FileLayout layout = null;
        try (var reading = new FileEntryReader(LocalFile.of(file), plan)) {
            for (FileEntry entry = reading.next(); entry != null; entry = reading.next()) {
                String name = entry.name().isEmpty() ? name() : entry.name();
                if (entry instanceof FileEntry.Rejected rejected) {
                    refusals.add(name + " would be rejected. " + rejected.reason());
                } else if (entry instanceof FileEntry.Ambiguous ambiguous) {
                    refusals.add(name + " would be held. " + ambiguous.reason());
                } else if (entry instanceof FileEntry.Opened opened) {
                    layout = layout == null ? opened.layout() : layout;
                    try {
                        if (take(opened, records)) {
                            return new Batch(records, true, refusals, layout);
                        }
                    } catch (DamagedFileException e) {
                        refusals.add(name + " cannot be read to its end. " + e.reason());
                    }
                }
            }
        }
        return new Batch(records, false, refusals, layout);
    }

    /** Adds the entry's rows up to the limit, and returns whether any were left over. */
    private boolean take(FileEntry.Opened entry, List<SampleRecord> records) throws IOException, DamagedFileException {
        var reader = new SampleReader(name(), entry, chosenAt);
        for (SampleRecord record = reader.next(); record != null; record = reader.next()) {
            if (records.size() == LIMIT) {
                return true;
            }
            records.add(record);
        }
        return false;
    }
}
