package dev.sluice.runtime.source.files.sample;

import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.dryrun.SampleReader;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.DamagedFileException;
import dev.sluice.domain.format.FailureExport;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.answer.ReadHistoryStore;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads the first records of runs' files from the raw bucket, as those runs read them. A sample has at most
 * {@value #MOST_RECORDS} records and 8 MiB of them, shared evenly among {@value #MOST_RUNS} runs. A file that is gone, that
 * cannot be read or that is over 1 GiB adds nothing. Records hold their sensitive values. Thread-safe.
 */
public record RecordSampler(RunStore runs, ReadHistoryStore histories, Pipelines pipelines, RawBucket bucket) {
    public static final int MOST_RUNS = 5;
    public static final int MOST_RECORDS = 5000;
    private static final long MOST_BYTES = 8L << 20;
    private static final long LARGEST_FILE = 1L << 30;
    private static final int MOST_FILES_OF_A_RUN = 10;
    private static final Logger LOG = LoggerFactory.getLogger(RecordSampler.class);

    /** Records, good or not, of the pipeline's newest files in which some passed. */
    public List<SampleRecord> recent(LivePipeline pipeline) {
        List<Run> newest = runs.oldest(
                        pipeline.id(),
                        Filters.and(
                                Filters.in("status", Status.SUCCEEDED, Status.PARTIAL, Status.HELD),
                                Filters.or(
                                        Filters.gt("progress.counts.delivered", 0),
                                        Filters.gt("progress.counts.filtered", 0))))
                .sort(Sorts.descending("execution.queuedAt"))
                .limit(MOST_RUNS)
                .into(new ArrayList<>());
        return sample(newest);
    }

    /** Records, good or not, of the first of these runs. Each is a {@link FileRow.Parsed}. */
    public List<SampleRecord> ofRuns(LivePipeline pipeline, Collection<String> runIds) {
        return sample(runIds.stream()
                .limit(MOST_RUNS)
                .flatMap(id -> runs.find(id).stream())
                .filter(run -> run.owner() != null && run.pipelineId().equals(pipeline.id()))
                .toList());
    }

    /** The names of a file's columns before they were given the schema's spelling. Empty if the file cannot be read. */
    public List<String> headerAsSent(Run run, FailureLog.Source source) {
        ReadPlan plan = ReadPlan.PLAIN.with(source.dialect().filtered(name -> !name.equals(CommonOptions.MAP.name())));
        for (ObjectVersion object : runs.objects(run)) {
            if (object.key().equals(source.file()) && object.size() <= LARGEST_FILE) {
                try (var reader = new FileEntryReader(bucket.source(object), plan)) {
                    for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                        if (entry instanceof FileEntry.Opened opened
                                && (source.entry() == null || source.entry().equals(opened.name()))) {
                            return opened.layout().header();
                        }
                    }
                } catch (IOException e) {
                    LOG.debug(
                            "{} cannot be read again: {}",
                            object.key(),
                            e.getClass().getSimpleName());
                }
            }
        }
        return List.of();
    }

    /**
     * Reads the file that a row came from, however large, while {@code rows} returns true. Throws if the store fails.
     *
     * @param upTo null for the whole file
     */
    public void readFile(Run run, FailureLog.Source source, @Nullable Checkpoint upTo, Predicate<SampleRecord> rows) {
        List<Run.Part> parts = run.parts();
        int number = 0;
        for (ObjectVersion object : runs.objects(run)) {
            if (!parts.isEmpty() && object.key().equals(source.file())) {
                ReadPlan plan = plan(run, parts.getLast().pipelineVersion());
                readEntry(upTo, number, object, plan, Objects.toString(source.entry(), ""), rows);
            }
            number++;
        }
    }

    private void readEntry(
            @Nullable Checkpoint upTo,
            int number,
            ObjectVersion object,
            ReadPlan plan,
            String name,
            Predicate<SampleRecord> rows) {
        try (var reader = new FileEntryReader(bucket.source(object), plan)) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                if (entry instanceof FileEntry.Opened opened && opened.name().equals(name)) {
                    long left = upTo == null ? Long.MAX_VALUE : upTo.rowsDone(number, opened.number());
                    var records = new SampleReader(object.key(), opened, object.time());
                    SampleRecord record = records.next();
                    while (record != null && left-- > 0 && rows.test(record)) {
                        record = records.next();
                    }
                    return;
                }
            }
        } catch (DamagedFileException e) {
            LOG.debug("{} ends early, as it did for its run", object.key());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ReadPlan plan(Run run, int version) {
        return run.readPlan(
                pipelines.version(run.pipelineId(), version).pipeline(),
                histories.revision(
                        run.pipelineId(),
                        Objects.requireNonNullElse(run.reading().revision(), 0)));
    }

    private List<SampleRecord> sample(List<Run> chosen) {
        List<SampleRecord> records = new ArrayList<>();
        for (Run run : chosen) {
            var share = new Share(MOST_RECORDS / chosen.size(), MOST_BYTES / chosen.size());
            Integer version = run.execution().pipelineVersion();
            if (version == null) {
                continue;
            }
            ReadPlan plan = plan(run, version);
            for (int number = 0; number < MOST_FILES_OF_A_RUN && !share.isFull(); number++) {
                Optional<ObjectVersion> object = runs.object(run, number);
                if (object.isEmpty()) {
                    break;
                }
                if (object.get().size() <= LARGEST_FILE) {
                    read(object.get(), plan, share);
                }
            }
            records.addAll(share.records);
        }
        return records;
    }

    private void read(ObjectVersion object, ReadPlan plan, Share share) {
        try (var reader = new FileEntryReader(bucket.source(object), plan)) {
            while (!share.isFull()) {
                FileEntry entry = reader.next();
                if (entry == null || entry.number() >= MOST_FILES_OF_A_RUN) {
                    return;
                }
                if (entry instanceof FileEntry.Opened opened) {
                    share.fillFrom(new SampleReader(object.key(), opened, object.time()));
                }
            }
        } catch (IOException | DamagedFileException e) {
            LOG.debug("{} cannot be sampled: {}", object.key(), e.getClass().getSimpleName());
        }
    }

    /** One run's part of a sample. Rows that cannot be read, and corrections of failures, use it up without adding to it. */
    private static final class Share {
        private final List<SampleRecord> records = new ArrayList<>();
        private int rowsLeft;
        private long bytesLeft;

        Share(int rows, long bytes) {
            this.rowsLeft = rows;
            this.bytesLeft = bytes;
        }

        boolean isFull() {
            return rowsLeft <= 0 || bytesLeft <= 0;
        }

        void fillFrom(SampleReader reader) throws IOException, DamagedFileException {
            while (!isFull()) {
                SampleRecord record = reader.next();
                if (record == null) {
                    return;
                }
                rowsLeft--;
                bytesLeft -= Json.bytes(record.original()).length;
                if (record.original().isObject() && !record.original().has(FailureExport.ID_COLUMN)) {
                    records.add(record);
                }
            }
        }
    }
}
