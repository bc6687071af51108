package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.Duplicates;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.source.files.duplicate.Duplicate;
import dev.sluice.runtime.source.files.duplicate.DuplicateFinder;
import dev.sluice.runtime.source.files.raw.ObjectSource;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Applies the file option {@code duplicates} to a run. Only {@link #beforeDelivering} counts an object as loaded. */
record DuplicateCheck(DuplicateFinder finder, RunLease lease, Pipeline pipeline) {

    /** Holds a bulk upload before its first file, if any of its files is a duplicate. */
    void holdBulkUpload(ReadPlan plan) throws IOException, EarlyStop {
        Run run = lease.run();
        if (run.bulk() && policy(plan) == Duplicates.HOLD && !run.position().hasBegun()) {
            List<ObjectVersion> objects = finder.store().objects(run).stream()
                    .filter(object -> RunLoader.whySkipped(run, object).isEmpty())
                    .toList();
            List<Duplicate> found = finder.findAll(run, objects, plan);
            if (!found.isEmpty()) {
                throw new EarlyStop(found.getFirst().hold(found.size() - 1));
            }
        }
    }

    /** Holds the run, or returns a duplicate that is to be skipped. */
    Optional<Duplicate> beforeReading(ObjectSource source, ReadPlan plan) throws IOException, EarlyStop {
        Optional<Duplicate> found =
                policy(plan) == Duplicates.LOAD ? Optional.empty() : finder.find(lease.run(), source, plan);
        if (found.isPresent() && policy(plan) == Duplicates.HOLD) {
            throw new EarlyStop(found.get().hold(0));
        }
        return found;
    }

    /** If a copy has begun to load meanwhile, the run is queued again, and {@link #beforeReading} then finds that copy. */
    void beforeDelivering(ObjectSource source, ReadPlan plan) throws IOException, EarlyStop {
        if (policy(plan) == Duplicates.LOAD) {
            finder.store().claims().markUsed(lease.run(), source.version(), source.sha256());
        } else if (finder.markUsedUnlessDuplicate(lease.run(), source, plan).isPresent()) {
            throw new EarlyStop(new RunOutcome(Status.QUEUED, null, null));
        }
    }

    /** Where every target has keys, a second load doubles nothing. */
    private Duplicates policy(ReadPlan plan) {
        return pipeline.targetsHaveKeys()
                ? Duplicates.LOAD
                : Duplicates.of(plan.options().get(CommonOptions.DUPLICATES));
    }
}
