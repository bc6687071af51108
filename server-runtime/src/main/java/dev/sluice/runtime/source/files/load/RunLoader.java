package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectSource;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.FileResult;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.work.BatchRunner;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Loads a run's objects and their entries from the checkpoint on. A file that cannot be read does not stop the rest. */
record RunLoader(Services services, RunLease lease, LivePipeline pipeline) {

    record Services(
            RawBucket bucket,
            RunStore store,
            PartialDeliveries partialDeliveries,
            BatchRunner runner,
            HoldRules rules) {}

    RunOutcome loadAll() throws IOException {
        try {
            for (Optional<ObjectVersion> next = nextObject(); next.isPresent(); next = nextObject()) {
                lease.stopIfDue();
                load(next.get());
                lease.advance(lease.progress().afterObject(next.get().size()));
            }
            return RunOutcome.ofFinished(lease.run());
        } catch (EarlyStop early) {
            return early.outcome;
        }
    }

    private Optional<ObjectVersion> nextObject() {
        return services.store().object(lease.run(), lease.progress().object());
    }

    private void load(ObjectVersion object) throws IOException, EarlyStop {
        Run run = lease.run();
        ReadPlan plan = pipeline.pipeline().readPlan().with(run.fileOptions());
        Optional<String> skipReason = run.bulk()
                ? BulkFiles.whySkipped(object.key().substring(run.file().length()), object.size())
                : Optional.empty();
        if (skipReason.isPresent()) {
            skip(object, skipReason.get(), false);
            return;
        }
        String holder = lease.claim(object);
        if (!holder.equals(run.id())) {
            skip(object, "This version was already loaded, by the run " + holder + ".", true);
            return;
        }
        ObjectSource source = services.bucket().source(object);
        try (var reader = new FileEntryReader(source, plan)) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                if (entry.number() >= lease.progress().entry()) {
                    lease.stopIfDue();
                    lease.finishFile(loadEntry(object, entry, reader), false);
                }
            }
        } catch (IOException e) {
            lease.finishFile(resultSoFar(object, "", null).broken(ObjectGoneException.reasonBehind(e)), false);
        }
        services.store().claims().finish(run, object, source.sha256());
    }

    private void skip(ObjectVersion object, String reason, boolean loadedElsewhere) {
        // A try that broke off may have stored the result already.
        if (lease.progress().entry() == 0) {
            lease.finishFile(resultSoFar(object, "", null).skipped(reason), loadedElsewhere);
        }
    }

    private FileResult loadEntry(ObjectVersion object, FileEntry entry, FileEntryReader reader)
            throws IOException, EarlyStop {
        FileResult file = resultSoFar(object, entry.name(), null);
        return switch (entry) {
            case FileEntry.Skipped skipped -> file.skipped(skipped.reason());
            case FileEntry.Rejected rejected -> file.broken(rejected.reason());
            case FileEntry.Ambiguous ambiguous ->
                throw new EarlyStop(RunOutcome.held(
                        Hold.AMBIGUITY, file.prefixWithName(lease.run().file(), ambiguous.reason())));
            case FileEntry.Opened opened -> read(object, opened, reader);
        };
    }

    private FileResult read(ObjectVersion object, FileEntry.Opened entry, FileEntryReader reader)
            throws IOException, EarlyStop {
        FileResult file = resultSoFar(object, entry.name(), entry.layout().describe());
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
            if (batch != null || batches.damage().isEmpty()) {
                services.store().claims().markUsed(lease.run(), object);
            }
            for (; batch != null; batch = batches.next(reader::bytesRead)) {
                sender.add(batch);
            }
            FileResult done = sender.finish().readAs(entry.layoutSoFar().describe());
            return batches.damage().map(done::broken).orElseGet(done::finished);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The run was interrupted, and will go on from its checkpoint.");
        }
    }

    /** The result that the checkpoint holds for a file that was begun, or a new one. */
    private FileResult resultSoFar(ObjectVersion object, String entry, @Nullable String detected) {
        return Objects.requireNonNullElseGet(
                lease.progress().current(), () -> FileResult.begun(object.key(), entry, detected));
    }
}
