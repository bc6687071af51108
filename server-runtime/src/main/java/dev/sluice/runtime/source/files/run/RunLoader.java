package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectSource;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.work.BatchProcessor;
import dev.sluice.runtime.work.FailureRecorder;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One activity's walk through a run's objects and their entries. A file that cannot be read does not stop the rest. */
final class RunLoader {
    private final Services tools;
    private final RunLease lease;
    private final LivePipeline pipeline;

    record Services(
            RawBucket bucket,
            RunFiles files,
            FileClaims claims,
            PartialDeliveries halfDelivered,
            BatchProcessor processor,
            FailureRecorder failures,
            HoldRules rules) {}

    RunLoader(Services tools, RunLease lease, LivePipeline pipeline) {
        this.tools = tools;
        this.lease = lease;
        this.pipeline = pipeline;
    }

    RunOutcome toTheEnd() throws IOException {
        try {
            for (Optional<ObjectVersion> next = nextObject(); next.isPresent(); next = nextObject()) {
                lease.requireClearWay();
                load(next.get());
                lease.advance(lease.progress().afterObject(next.get().size()));
            }
            return RunOutcome.ofFinished(lease.run());
        } catch (RunOutcome.EarlyStop early) {
            return early.outcome();
        }
    }

    private Optional<ObjectVersion> nextObject() {
        int done = lease.progress().object();
        return done > 0 && !lease.run().bulk()
                ? Optional.empty()
                : tools.files().object(lease.run().id(), done);
    }

    private void load(ObjectVersion object) throws IOException, RunOutcome.EarlyStop {
        Run run = lease.run();
        ReadPlan plan = pipeline.pipeline().readPlan().with(run.fileOptions());
        Optional<String> junk = run.bulk()
                ? BulkFiles.whySkipped(object.key().substring(run.file().length()), object.size())
                : Optional.empty();
        if (junk.isPresent()) {
            skip(object, junk.get(), false);
            return;
        }
        String holder = lease.claim(object);
        if (!holder.equals(run.id())) {
            skip(object, "This version was already loaded, by the run " + holder + ".", true);
            return;
        }
        ObjectSource source = tools.bucket().source(object);
        try (var reading = new FileEntryReader(source, plan)) {
            for (FileEntry entry = reading.next(); entry != null; entry = reading.next()) {
                if (entry.number() >= lease.progress().entry()) {
                    lease.requireClearWay();
                    lease.finishFile(take(object, entry, reading), false);
                }
            }
        } catch (IOException e) {
            lease.finishFile(line(object, "", null).broken(ObjectGoneException.reasonBehind(e)), false);
        }
        tools.claims().finish(run, object, source.sha256());
    }

    private void skip(ObjectVersion object, String reason, boolean loadedElsewhere) {
        // A try that broke off may have written the line already.
        if (lease.progress().entry() == 0) {
            lease.finishFile(line(object, "", null).skipped(reason), loadedElsewhere);
        }
    }

    private FileResult take(ObjectVersion object, FileEntry entry, FileEntryReader reading)
            throws IOException, RunOutcome.EarlyStop {
        FileResult line = line(object, entry.name(), null);
        return switch (entry) {
            case FileEntry.Skipped skipped -> line.skipped(skipped.reason());
            case FileEntry.Rejected rejected -> line.broken(rejected.reason());
            case FileEntry.Ambiguous ambiguous ->
                throw new RunOutcome.EarlyStop(RunOutcome.held(
                        Hold.AMBIGUITY, line.prefixWithName(lease.run().file(), ambiguous.reason())));
            case FileEntry.Opened opened -> read(object, opened, reading);
        };
    }

    private FileResult read(ObjectVersion object, FileEntry.Opened entry, FileEntryReader reading)
            throws IOException, RunOutcome.EarlyStop {
        FileResult line = line(object, entry.name(), entry.layout().describe());
        var batches = new RowBatcher(pipeline, lease, object, entry, tools.rules());
        if (!batches.passOver(line.counts().read(), lease.progress().line())) {
            throw new RunOutcome.EarlyStop(
                    RunOutcome.held(
                            Hold.AMBIGUITY,
                            line.prefixWithName(
                                    lease.run().file(),
                                    "The file options changed after a part of this file was loaded, and now give other rows. Put them back and resume the run, or cancel it.")));
        }
        try (var flight = new InFlightBatches(tools, lease, pipeline, line)) {
            RowBatcher.Batch batch = batches.next(reading::bytesRead);
            if (batch != null || batches.damage().isEmpty()) {
                tools.claims().markUsed(lease.run(), object);
            }
            for (; batch != null; batch = batches.next(reading::bytesRead)) {
                flight.send(batch);
            }
            FileResult done = flight.land().readAs(entry.layoutSoFar().describe());
            return batches.damage().map(done::broken).orElseGet(done::finished);
        }
    }

    /** The line that the checkpoint has begun, or a new one. */
    private FileResult line(ObjectVersion object, String entry, @Nullable String detected) {
        return Objects.requireNonNullElseGet(
                lease.progress().current(), () -> FileResult.begun(object.key(), entry, detected));
    }
}
