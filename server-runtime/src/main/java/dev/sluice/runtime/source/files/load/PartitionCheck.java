package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.engine.Arrival;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.FileEntryReader;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.raw.ObjectGoneException;
import dev.sluice.runtime.source.files.raw.ObjectVersion;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunOutcome;
import dev.sluice.runtime.work.Message;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Holds a run that would write to too many partitions, before it delivers anything. It takes the run's rows through the
 * pipeline once without delivering them, and only if a target is partitioned by a field.
 */
final class PartitionCheck {
    private static final int ROWS_BETWEEN_STOPS = 10_000;
    // No longer value can name a folder.
    private static final int LONGEST_VALUE = 250;

    private final RunLoader.Services services;
    private final RunLease lease;
    private final LivePipeline pipeline;
    private final Map<String, Target.PartitionLimit> limits = new HashMap<>();
    private final Map<String, Set<String>> valuesByTarget = new HashMap<>();
    private long rows;

    PartitionCheck(RunLoader.Services services, RunLease lease, LivePipeline pipeline) {
        this.services = services;
        this.lease = lease;
        this.pipeline = pipeline;
        pipeline.pipeline()
                .targets()
                .forEach((id, target) -> target.options().partitionLimit().ifPresent(limit -> limits.put(id, limit)));
    }

    /** What cannot be read is passed over. Loading reports it. */
    void run(ReadPlan plan) throws IOException, EarlyStop {
        Run run = lease.run();
        if (limits.isEmpty() || run.execution().liftedHold() == Hold.PARTITIONS) {
            return;
        }
        for (int number = 0; ; number++) {
            ObjectVersion object = services.store().object(run, number).orElse(null);
            if (object == null) {
                return;
            }
            if (RunLoader.whySkipped(run, object).isEmpty()) {
                count(object, plan);
            }
        }
    }

    private void count(ObjectVersion object, ReadPlan plan) throws IOException, EarlyStop {
        try (var reader = new FileEntryReader(services.bucket().source(object), plan)) {
            for (FileEntry entry = reader.next(); entry != null; entry = reader.next()) {
                if (entry instanceof FileEntry.Opened opened) {
                    count(new RowBatch.Context(pipeline.ids(), lease.run(), object, opened, "check-"));
                }
            }
        } catch (IOException e) {
            var _ = ObjectGoneException.reasonBehind(e);
        }
    }

    private void count(RowBatch.Context file) throws IOException, EarlyStop {
        var reader = new RowReader(file.entry());
        for (FileRow row = reader.next(); row != null; row = reader.next()) {
            if (++rows % ROWS_BETWEEN_STOPS == 0) {
                lease.refresh();
                lease.stopIfDue();
            }
            Message message = file.message(rows, row, null);
            for (Outcome outcome : message.outcomes(pipeline.pipeline())) {
                if (outcome instanceof Outcome.Emitted(Arrival arrival, ObjectNode data)) {
                    count(arrival.target(), pipeline.pipeline().payload(arrival.target(), data, message.metadata()));
                }
            }
        }
    }

    private void count(String target, ObjectNode record) throws EarlyStop {
        Target.PartitionLimit limit = limits.get(target);
        if (limit == null) {
            return;
        }
        Set<String> values = valuesByTarget.computeIfAbsent(target, _ -> new HashSet<>());
        values.add(Values.truncate(limit.key().read(record).toString(), LONGEST_VALUE));
        if (values.size() > limit.most()) {
            throw new EarlyStop(RunOutcome.held(
                    Hold.PARTITIONS,
                    String.format(
                            Locale.ROOT,
                            "The run would make more than %,d partitions in the target %s, one for each value of %s. To partition by a field with fewer values, change partitionBy first. Resuming the run makes them all, and the target's maxPartitions allows them for later runs.",
                            limit.most(),
                            target,
                            limit.key())));
        }
    }
}
