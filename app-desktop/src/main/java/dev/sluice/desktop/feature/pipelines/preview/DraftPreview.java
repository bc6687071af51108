package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.dryrun.SampleRunner;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.propose.SchemaProposal;
import dev.sluice.domain.target.ConnectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One run of a draft over a sample, beside the live version.
 *
 * @param lost how many records the live version reads from the sample and the draft does not
 * @param fields the keys that the records hold, before and after each node
 */
public record DraftPreview(
        SampleSource sample,
        Pipeline draft,
        SampleSource.Batch batch,
        List<PreviewedRecord> results,
        long lost,
        List<String> fields) {

    private static final int RECORDS_SEARCHED_FOR_FIELDS = 100;

    /** Runs the sample through the draft and the live version. It blocks, and stops if it is interrupted. */
    static DraftPreview of(
            SampleSource sample, Pipeline draft, SampleSource.Batch batch, Pipeline live, SampleSource.Batch liveBatch)
            throws InterruptedException {
        Map<String, DryRun> asLive = new HashMap<>();
        var liveRunner = new SampleRunner(live);
        for (SampleRecord input : liveBatch.records()) {
            BackgroundExecutor.stopIfCancelled();
            asLive.put(input.key(), liveRunner.next(input));
        }
        var runner = new SampleRunner(draft);
        List<PreviewedRecord> results = new ArrayList<>();
        for (SampleRecord input : batch.records()) {
            BackgroundExecutor.stopIfCancelled();
            DryRun now = runner.next(input);
            DryRun liveRun = asLive.remove(input.key());
            DryRun before = liveRun == null ? DryRun.NONE : liveRun;
            // A file that the live version refuses whole is failing there, although it has no rows to show for it.
            boolean failedBefore =
                    liveRun == null ? !liveBatch.refusals().isEmpty() : before.verdict() == Verdict.FAILED;

            PreviewedRecord.Effect effect;
            if (failedBefore != (now.verdict() == Verdict.FAILED)) {
                effect = failedBefore ? PreviewedRecord.Effect.FIXED : PreviewedRecord.Effect.NEWLY_FAILING;
            } else {
                effect = outputs(now, draft).equals(outputs(before, live))
                        ? PreviewedRecord.Effect.SAME
                        : PreviewedRecord.Effect.DIFFERENT;
            }
            results.add(new PreviewedRecord(input, now, effect, before, draft.sensitive()));
        }
        long lost = batch.refusals().isEmpty()
                ? 0
                : asLive.values().stream()
                        .filter(run -> run.verdict() != Verdict.FAILED)
                        .count();
        return new DraftPreview(sample, draft, batch, results, lost, fields(results));
    }

    /** A changed definition, ready to run on this sample. Throws an {@code InvalidSpecException}. */
    public Pipeline variant(JsonNode definition, Map<String, ConnectorType> connectors) {
        return Pipeline.parse(definition, connectors).withTables(draft.tables());
    }

    /** A schema for the records as they are after {@code prepare}. */
    public SchemaProposal proposal() {
        Map<String, JsonNode> prepared = new HashMap<>();
        results.forEach(result -> prepared.put(result.input().key(), result.prepared()));
        return batch.propose(input -> prepared.getOrDefault(input.key(), input.original()));
    }

    /** 120 records; the first 1,000 records */
    public String extent() {
        return (batch.more() ? "the first " : "") + Formats.count(results.size(), "record");
    }

    /**
     * What the run delivers, with each target's settings, since the same data in another collection is a different
     * output.
     */
    private static List<String> outputs(DryRun run, Pipeline pipeline) {
        return run.deliveries().stream()
                .map(sent -> pipeline.target(sent.target()) + " " + sent.data())
                .sorted()
                .toList();
    }

    private static List<String> fields(List<PreviewedRecord> results) {
        Set<String> keys = new LinkedHashSet<>();
        for (PreviewedRecord result : results.subList(0, Math.min(results.size(), RECORDS_SEARCHED_FOR_FIELDS))) {
            collect(result.input().original(), List.of(), keys);
            result.draft().visits().forEach(visit -> collect(visit.before(), List.of(), keys));
        }
        return List.copyOf(keys);
    }

    private static void collect(JsonNode value, List<FieldKey.Part> path, Set<String> keys) {
        value.properties().forEach(field -> {
            List<FieldKey.Part> inner = new ArrayList<>(path);
            inner.add(new FieldKey.Part.Name(field.getKey()));
            keys.add(new FieldKey(inner).toString());
            collect(field.getValue(), inner, keys);
        });
    }
}
