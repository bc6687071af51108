package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.ReadHistory.LastFile;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.schema.Field;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.answer.HistoryRevision;
import dev.sluice.runtime.source.files.answer.LastFiles;
import dev.sluice.runtime.source.files.duplicate.Duplicate;
import dev.sluice.runtime.source.files.duplicate.DuplicateFinder;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectSource;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.Checkpoint;
import dev.sluice.runtime.source.files.run.FileResult;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.BatchRunner;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Loads a run's objects and their entries from the checkpoint on. A file that cannot be read does not stop the rest. */
record RunLoader(
        Services services, RunLease lease, LivePipeline pipeline, HistoryRevision history, List<Field> implied) {

    record Services(
            RawBucket bucket,
            RunStore store,
            PartialDeliveries partialDeliveries,
            BatchRunner runner,
            HistoryRecorder recorder,
            HoldRules rules,
            DuplicateFinder duplicates) {
        Services with(BatchRunner other) {
            return new Services(bucket, store, partialDeliveries, other, recorder, rules, duplicates);
        }
    }

    /** The same reading, with the batches going to another runner. */
    RunOutcome loadAll(BatchRunner runner) throws IOException {
        return new RunLoader(services.with(runner), lease, pipeline, history, implied).loadAll();
    }

    RunOutcome loadAll() throws IOException {
        try {
            duplicates().holdBulkUpload(plan());
            // A repeat counts its partitions while it checks.
            if (lease.run().repeat().phase() == null) {
                new PartitionCheck(this).readAll();
            }
            for (Optional<ObjectVersion> next = nextObject(); next.isPresent(); next = nextObject()) {
                lease.stopIfDue();
                ReadPlan plan = plan();
                LastFile last = load(next.get(), plan);
                Checkpoint after = lease.progress().afterObject(next.get().size());
                if (lease.run().bulk()
                        && !LastFiles.haveSameShape(last, plan.history().lastFile())) {
                    lease.advance(after, last);
                } else {
                    lease.advance(after);
                }
            }
            return RunOutcome.ofFinished(lease.run());
        } catch (EarlyStop early) {
            return early.outcome;
        }
    }

    /** How to read the current object. */
    ReadPlan plan() {
        return lease.run().readPlan(pipeline.pipeline(), history).withImplied(implied);
    }

    private DuplicateCheck duplicates() {
        return new DuplicateCheck(services.duplicates(), lease, pipeline.pipeline());
    }

    private Optional<ObjectVersion> nextObject() {
        return services.store().object(lease.run(), lease.progress().object());
    }

    /** Returns what the next object is compared to. That depends on the bytes and the plan alone, so every try agrees. */
    private LastFile load(ObjectVersion object, ReadPlan plan) throws IOException, EarlyStop {
        Run run = lease.run();
        LastFile last = plan.history().lastFile();
        Optional<String> skipReason = whySkipped(run, object);
        if (skipReason.isPresent()) {
            skip(object, skipReason.get(), false);
            return last;
        }
        String holder = lease.claim(object);
        if (!holder.equals(run.id())) {
            skip(object, "This version was already loaded, by the run " + holder + ".", true);
            return last;
        }
        ObjectSource source = services.bucket().source(object);
        Optional<Duplicate> duplicate = duplicates().beforeReading(source, plan);
        if (duplicate.isPresent()) {
            skip(object, duplicate.get().reason(), true);
            return last;
        }
        try (var reader = new FileEntryReader(source, plan)) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                if (entry.number() >= lease.progress().entry()) {
                    lease.stopIfDue();
                    lease.finishFile(loadEntry(source, entry, reader), false);
                }
                if (run.bulk() && entry instanceof FileEntry.Opened opened) {
                    last = opened.lastFileAfter(last);
                }
            }
        } catch (IOException e) {
            lease.finishFile(resultSoFar(object, "", null).broken(ObjectGoneException.reasonBehind(e)), false);
        }
        if (!lease.isChecking()) {
            services.store().claims().finish(run, object, source.sha256());
        }
        return last;
    }

    static Optional<String> whySkipped(Run run, ObjectVersion object) {
        return run.bulk()
                ? BulkFiles.whySkipped(object.key().substring(run.file().length()), object.size())
                : Optional.empty();
    }

    private void skip(ObjectVersion object, String reason, boolean loadedElsewhere) {
        // A try that broke off may have stored the result already.
        if (lease.progress().entry() == 0) {
            lease.finishFile(resultSoFar(object, "", null).skipped(reason), loadedElsewhere);
        }
    }

    private FileResult loadEntry(ObjectSource source, FileEntry entry, FileEntryReader reader)
            throws IOException, EarlyStop {
        FileResult file = resultSoFar(source.version(), entry.name(), null);
        return switch (entry) {
            case FileEntry.Skipped skipped -> {
                services.recorder().recordSkipped(lease.run(), pipeline, skipped);
                yield file.skipped(skipped.reason());
            }
            case FileEntry.Rejected rejected -> file.broken(rejected.reason());
            case FileEntry.Ambiguous ambiguous ->
                throw new EarlyStop(RunOutcome.asking(
                        ambiguous.question(), file, lease.run().file()));
            case FileEntry.Opened opened -> read(source, opened, reader);
        };
    }

    private FileResult read(ObjectSource source, FileEntry.Opened entry, FileEntryReader reader)
            throws IOException, EarlyStop {
        ObjectVersion object = source.version();
        FileResult file = resultSoFar(object, entry.name(), entry.layout().describe());
        holdOnUnreadParts(entry, file);
        var batches = new RowBatcher(pipeline, lease, object, entry, services.rules());
        if (!batches.skip(file.counts().read(), lease.progress().line())) {
            throw new EarlyStop(
                    RunOutcome.held(
                            Hold.AMBIGUITY,
                            file.prefixWithName(
                                    lease.run().file(),
                                    "The file options changed after a part of this file was loaded, and now give other rows. Put them back and resume the run, or cancel it.")));
        }
        try (var sender = new BatchSender(services, lease, pipeline, file)) {
            RowBatch batch = batches.next(reader::bytesRead);
            if (!lease.isChecking() && (batch != null || batches.damage().isEmpty())) {
                duplicates().beforeDelivering(source, plan());
            }
            for (; batch != null; batch = batches.next(reader::bytesRead)) {
                sender.add(batch);
            }
            FileResult done = sender.finish().readAs(entry, pipeline.pipeline().sensitive());
            if (batches.damage().isPresent()) {
                return done.broken(batches.damage().get());
            }
            holdOnUnreadParts(entry, done);
            services.recorder().record(lease.run(), pipeline, entry, done.counts());
            return done.finished();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The run was interrupted, and will go on from its checkpoint.");
        }
    }

    private void holdOnUnreadParts(FileEntry.Opened entry, FileResult file) throws IOException, EarlyStop {
        Optional<Question> question = lease.run().reading().beforeQuestions() ? Optional.empty() : entry.question();
        if (question.isPresent()) {
            boolean delivered =
                    file.counts().read() > 0 && lease.progress().counts().delivered() > 0;
            throw new EarlyStop(RunOutcome.asking(
                    delivered ? keepingRows(question.get()) : question.get(),
                    file,
                    lease.run().file()));
        }
    }

    /** Another part cannot be read in place of delivered rows, because its rows would get their ids. */
    private static Question keepingRows(Question question) {
        return new Question(
                question.title(),
                question.reason()
                        + " This came to light after records were delivered, so to load that part, upload the file again.",
                question.choices().stream()
                        .filter(choice -> choice.answer().values().keySet().equals(Set.of(CommonOptions.IGNORE.name())))
                        .toList());
    }

    /** The result that the checkpoint holds for a file that was begun, or a new one. */
    private FileResult resultSoFar(ObjectVersion object, String entry, @Nullable String detected) {
        return Objects.requireNonNullElseGet(
                lease.progress().current(), () -> FileResult.begun(object.key(), entry, detected));
    }
}
