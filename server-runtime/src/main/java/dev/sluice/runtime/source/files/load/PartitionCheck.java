package dev.sluice.runtime.source.files.load;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.source.files.run.RunOutcome;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Holds a run that would write to too many partitions, before it delivers anything. It counts the partitions of the targets
 * that are partitioned by a field, up to their limits. Thread-safe.
 */
final class PartitionCheck {
    // No longer value can name a folder.
    private static final int LONGEST_VALUE = 250;

    private final RunLoader loader;
    private final Map<String, Target.PartitionLimit> limits = new TreeMap<>();
    private final Map<String, Set<String>> valuesByTarget = new ConcurrentHashMap<>();

    PartitionCheck(RunLoader loader) {
        this.loader = loader;
        if (loader.lease().run().execution().liftedHold() != Hold.PARTITIONS) {
            loader.pipeline()
                    .pipeline()
                    .targets()
                    .forEach((id, target) ->
                            target.options().partitionLimit().ifPresent(limit -> limits.put(id, limit)));
        }
    }

    /** Takes all the run's rows through the pipeline, if a target has a limit. */
    void readAll() throws IOException, EarlyStop {
        if (!limits.isEmpty()) {
            new RowScan(loader).readAll(rows -> {
                rows.forEach(
                        row -> RowScan.forEachDelivery(row, loader.pipeline().pipeline(), this::count));
                holdIfTooMany();
            });
        }
    }

    /** For a caller that takes all rows through the pipeline anyway, and then calls {@link #holdIfTooMany}. */
    void count(DeliveryId id, ObjectNode record) {
        Target.PartitionLimit limit = limits.get(id.target());
        if (limit != null && values(id.target()).size() <= limit.most()) {
            values(id.target()).add(Values.truncate(limit.key().read(record).toString(), LONGEST_VALUE));
        }
    }

    void holdIfTooMany() throws EarlyStop {
        for (Map.Entry<String, Target.PartitionLimit> limit : limits.entrySet()) {
            if (values(limit.getKey()).size() > limit.getValue().most()) {
                throw new EarlyStop(RunOutcome.held(
                        Hold.PARTITIONS,
                        String.format(
                                Locale.ROOT,
                                "The run would make more than %,d partitions in the target %s, one for each value of %s. To partition by a field with fewer values, change partitionBy first. Resuming the run makes them all, and the target's maxPartitions allows them for later runs.",
                                limit.getValue().most(),
                                limit.getKey(),
                                limit.getValue().key())));
            }
        }
    }

    private Set<String> values(String target) {
        return valuesByTarget.computeIfAbsent(target, _ -> ConcurrentHashMap.newKeySet());
    }
}
