package dev.sluice.runtime.run;

import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.read.Entry;
import dev.sluice.domain.read.FileReading;
import dev.sluice.domain.read.ReadPlan;
import dev.sluice.runtime.execution.FailureRecorder;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.raw.ObjectGoneException;
import dev.sluice.runtime.raw.ObjectSource;
import dev.sluice.runtime.raw.ObjectVersion;
import dev.sluice.runtime.raw.RawBucket;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One activity's walk through a run's objects and their entries. A file that cannot be read does not stop the rest. */
final class Loading {
    private final Tools tools;
    private final Lease lease;
    private final LivePipeline pipeline;

    record Tools(
            RawBucket bucket,
            RunFiles files,
            Claims claims,
            HalfDelivered halfDelivered,
            Processor processor,
            FailureRecorder failures,
            Rules rules) {}

    Loading(Tools tools, Lease lease, LivePipeline pipeline) {
        this.tools = tools;
        this.lease = lease;
        this.pipeline = pipeline;
    }

    Ending toTheEnd() throws IOException {
        try {
            for (Optional<ObjectVersion> next = nextObject(); next.isPresent(); next = nextObject()) {
                lease.requireClearWay();
                load(next.get());
                lease.advance(lease.progress().afterObject(next.get().size()));
            }
            return Ending.ofFinished(lease.run());
        } catch (Ending.Early early) {
            return early.ending();
        }
    }

    private Optional<ObjectVersion> nextObject() {
        int done = lease.progress().object();
        return done > 0 && !lease.run().bulk()
                ? Optional.empty()
                : tools.files().object(lease.run().id(), done);
    }

    private void load(ObjectVersion object) throws IOException, Ending.Early {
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
        try (var reading = new FileReading(source, plan)) {
            for (Entry entry = reading.next(); entry != null; entry = reading.next()) {
                if (entry.number() >= lease.progress().entry()) {
                    lease.requireClearWay();
                    lease.finishFile(take(object, entry, reading), false);
                }
            }
        } catch (IOException e) {
            lease.finishFile(line(object, "", null).broken(ObjectGoneException.reasonBehind(e)), false);
        }
        tools.claims().leave(run, object, source.sha256());
    }

    private void skip(ObjectVersion object, String reason, boolean loadedElsewhere) {
        // A try that broke off may have written the line already.
        if (lease.progress().entry() == 0) {
            lease.finishFile(line(object, "", null).skipped(reason), loadedElsewhere);
        }
    }

    private FileLine take(ObjectVersion object, Entry entry, FileReading reading) throws IOException, Ending.Early {
        FileLine line = line(object, entry.name(), null);
        return switch (entry) {
            case Entry.Skipped skipped -> line.skipped(skipped.reason());
            case Entry.Rejected rejected -> line.broken(rejected.reason());
            case Entry.Ambiguous ambiguous ->
                throw new Ending.Early(
                        Ending.held(Hold.AMBIGUITY, line.about(lease.run().file(), ambiguous.reason())));
            case Entry.Opened opened -> read(object, opened, reading);
        };
    }

    private FileLine read(ObjectVersion object, Entry.Opened entry, FileReading reading)
            throws IOException, Ending.Early {
        FileLine line = line(object, entry.name(), entry.layout().describe());
        var batches = new Batcher(pipeline, lease, object, entry, tools.rules());
        if (!batches.passOver(line.counts().read(), lease.progress().line())) {
            throw new Ending.Early(
                    Ending.held(
                            Hold.AMBIGUITY,
                            line.about(
                                    lease.run().file(),
                                    "The file options changed after a part of this file was loaded, and now give other rows. Put them back and resume the run, or cancel it.")));
        }
        try (var flight = new Flight(tools, lease, pipeline, line)) {
            Batcher.Batch batch = batches.next(reading::bytesRead);
            if (batch != null || batches.damage().isEmpty()) {
                tools.claims().use(lease.run(), object);
            }
            for (; batch != null; batch = batches.next(reading::bytesRead)) {
                flight.send(batch);
            }
            FileLine done = flight.land().readAs(entry.layoutSoFar().describe());
            return batches.damage().map(done::broken).orElseGet(done::finished);
        }
    }

    /** The line that the checkpoint has begun, or a new one. */
    private FileLine line(ObjectVersion object, String entry, @Nullable String detected) {
        return Objects.requireNonNullElseGet(
                lease.progress().current(), () -> FileLine.begun(object.key(), entry, detected));
    }
}
