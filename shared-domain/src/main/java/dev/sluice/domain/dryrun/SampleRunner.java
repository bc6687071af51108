package dev.sluice.domain.dryrun;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.RepeatFinder;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.RepeatedKey;

/** Dry-runs the records of a sample in their order, and finds the repeats in each file as a run does. Not thread-safe. */
public final class SampleRunner {
    private final Pipeline pipeline;
    private RepeatFinder repeats;
    private String origin = "";

    public SampleRunner(Pipeline pipeline) {
        this.pipeline = pipeline;
        this.repeats = new RepeatFinder(pipeline);
    }

    public DryRun next(SampleRecord record) {
        String from = repeats.isNeeded() ? record.origin().orElse(null) : null;
        if (from == null || !(record.original() instanceof ObjectNode row)) {
            return record.dryRun(pipeline);
        }
        if (!from.equals(origin)) {
            origin = from;
            repeats = new RepeatFinder(pipeline);
        }
        RepeatedKey key = repeats.next(row, record.metadata(), record.formats());
        return DryRun.of(
                pipeline,
                EngineInput.of(row, record.metadata(), record.formats()).repeating(key, row));
    }

    /** Whether a run would have stopped before the last record, at {@link RepeatFinder#MAX_KEYS}. */
    public boolean isFull() {
        return repeats.isFull();
    }
}
