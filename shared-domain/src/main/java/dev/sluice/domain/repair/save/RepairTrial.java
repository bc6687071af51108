package dev.sluice.domain.repair.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.RepairDecisions;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares what a pipeline makes of good records today with what it would make of them with a repair saved. */
public final class RepairTrial {
    private RepairTrial() {}

    /**
     * Counts the records that would fail or change, and gives the first of each.
     *
     * @param steps those of {@code repair}, parsed
     * @param sample records that fail today are passed over
     */
    public static RepairApi.Trial of(
            Pipeline pipeline,
            RepairLimiter.Limited repair,
            List<Step> steps,
            List<SampleRecord> sample,
            SensitiveFields sensitive) {
        List<Step> saved = RepairDecisions.addTo(Stream.concat(steps.stream(), pipeline.prepare().stream())
                        .toList())
                .subList(0, steps.size());
        List<RepairApi.Affected> failing = new ArrayList<>();
        List<RepairApi.Affected> changing = new ArrayList<>();
        long tried = 0;
        long failed = 0;
        long changed = 0;
        for (SampleRecord record : sample) {
            DryRun before = record.dryRun(pipeline);
            if (before.verdict() == Verdict.FAILED) {
                continue;
            }
            tried++;
            DryRun after = run(
                    pipeline,
                    EngineInput.of((ObjectNode) record.original(), record.metadata(), record.formats()),
                    saved);
            if (after.verdict() == Verdict.FAILED) {
                if (failed++ < RepairApi.EXAMPLES) {
                    failing.add(example(record, before, after, sensitive));
                }
            } else if (!after.deliveries().equals(before.deliveries()) && changed++ < RepairApi.EXAMPLES) {
                changing.add(example(record, before, after, sensitive));
            }
        }
        failing.addAll(changing);
        return new RepairApi.Trial(repair.steps(), repair.fields(), tried, changed, failed, failing);
    }

    static DryRun run(Pipeline pipeline, EngineInput input, List<Step> repair) {
        return DryRun.of(
                pipeline,
                new EngineInput(
                        input.record(), input.metadata(), input.columnFormats(), repair, List.of(), input.repeated()));
    }

    private static RepairApi.Affected example(
            SampleRecord record, DryRun before, DryRun after, SensitiveFields sensitive) {
        Optional<Outcome.Failed> failure = after.firstFailure();
        return new RepairApi.Affected(
                record.label(),
                sensitive.hide(before.typedRecord().orElseThrow()),
                sensitive.hide(failure.map(Outcome.Failed::current)
                        .orElseGet(() -> after.typedRecord().orElseThrow())),
                failure.map(failed -> sensitive.hide(failed.problem()).message())
                        .orElse(null));
    }
}
