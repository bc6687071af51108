package dev.sluice.desktop.feature.pipelines.preview;

import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.LocalFile;
import dev.sluice.domain.format.io.FileSource;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The first rows of a file on this machine, or of one that a source fetched, read as a run would read them. */
public final class FileSample implements SampleSource {

    /** Null for a fetched file, which is only kept in memory. */
    private final @Nullable Path file;

    private final String name;
    private final byte[] fetched;
    private final FileOptions answers;
    private final Instant chosenAt = Instant.now();

    public FileSample(Path file) {
        this(file, String.valueOf(file.getFileName()), new byte[0], FileOptions.DETECT);
    }

    public FileSample(SourceApi.SourceSample sample) {
        this(null, sample.name(), Base64.getDecoder().decode(sample.content()), FileOptions.DETECT);
    }

    private FileSample(@Nullable Path file, String name, byte[] fetched, FileOptions answers) {
        this.name = name;
        this.fetched = fetched;
        this.file = file;
        this.answers = answers;
    }

    /** The same file, read with one more answer. */
    public FileSample withAnswer(FileOptions answer) {
        return new FileSample(file, name, fetched, answer.withDefaults(answers));
    }

    /** Empty if a source fetched it. */
    public Optional<Path> path() {
        return Optional.ofNullable(file);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Batch read(ReadPlan plan) throws IOException {
        if (file != null && Files.isDirectory(file)) {
            throw new IOException(name() + " is a folder. Choose one of the files in it.");
        }
        List<SampleRecord> records = new ArrayList<>();
        List<String> refusals = new ArrayList<>();
        Question first = null;
        FileLayout layout = null;
        boolean more = false;
        try (var reading = new FileEntryReader(
                file == null ? FileSource.of(name, fetched) : LocalFile.of(file), plan.with(answers))) {
            FileEntry entry;
            while (!more && (entry = reading.next()) != null) {
                String name = entry.name().isEmpty() ? name() : entry.name();
                Question question = null;
                if (entry instanceof FileEntry.Rejected rejected) {
                    refusals.add(name + " would be rejected. " + rejected.reason());
                } else if (entry instanceof FileEntry.Ambiguous ambiguous) {
                    question = ambiguous.question();
                } else if (entry instanceof FileEntry.Opened opened) {
                    layout = layout == null ? opened.layout() : layout;
                    try {
                        more = opened.question().isEmpty() && take(opened, records);
                    } catch (DamagedFileException e) {
                        refusals.add(name + " cannot be read to its end. " + e.reason());
                    }
                    question = opened.question().orElse(null);
                }
                if (question != null) {
                    refusals.add(name + " would be held. " + question.title());
                    first = first == null ? question : first;
                }
            }
        }
        return new Batch(records, more, refusals, first, layout);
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
