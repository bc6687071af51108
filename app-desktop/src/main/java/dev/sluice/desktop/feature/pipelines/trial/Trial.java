package dev.sluice.desktop.feature.pipelines.trial;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.pipeline.Pipeline;
import dev.sluice.domain.propose.Proposal;
import dev.sluice.domain.record.Key;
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
 * @param fields the keys that the records hold, before and after each stop
 */
public record Trial(
        Sample sample, Pipeline draft, Sample.Batch batch, List<Result> results, long lost, List<String> fields) {

    private static final int RECORDS_SEARCHED_FOR_FIELDS = 100;

    /** Blocks, and stops if it is interrupted. */
    static Trial of(Sample sample, Pipeline draft, Sample.Batch batch, Pipeline live, Sample.Batch liveBatch)
            throws InterruptedException {
        Map<String, Sample.Specimen> asLive = new HashMap<>();
        liveBatch.records().forEach(specimen -> asLive.put(specimen.key(), specimen));
        List<Result> results = new ArrayList<>();
        for (Sample.Specimen specimen : batch.records()) {
            Background.stopIfCancelled();
            Trace now = specimen.through(draft);
            Sample.Specimen twin = asLive.remove(specimen.key());
            Trace before = twin == null ? new Trace(List.of(), List.of()) : twin.through(live);
            // A file that the live version refuses whole is failing there, although it has no rows to show for it.
            boolean failedBefore =
                    twin == null ? !liveBatch.refusals().isEmpty() : Verdict.of(before.outcomes()) == Verdict.FAILED;
            Verdict verdict = Verdict.of(now.outcomes());
            Result.Effect effect;
            if (failedBefore != (verdict == Verdict.FAILED)) {
                effect = failedBefore ? Result.Effect.FIXED : Result.Effect.NEWLY_FAILING;
            } else {
                effect = outputs(now, draft).equals(outputs(before, live))
                        ? Result.Effect.SAME
                        : Result.Effect.DIFFERENT;
            }
            results.add(new Result(specimen, now, verdict, effect, before));
        }
        long lost = batch.refusals().isEmpty()
                ? 0
                : asLive.values().stream()
                        .filter(specimen -> Verdict.of(specimen.through(live).outcomes()) != Verdict.FAILED)
                        .count();
        return new Trial(sample, draft, batch, results, lost, fields(results));
    }

    /** A schema for the records as they are after {@code prepare}. */
    public Proposal proposal() {
        Map<String, JsonNode> prepared = new HashMap<>();
        results.forEach(result -> prepared.put(result.specimen().key(), result.prepared()));
        return batch.propose(specimen -> prepared.getOrDefault(specimen.key(), specimen.original()));
    }

    /** 120 records; the first 1,000 records */
    public String extent() {
        return (batch.more() ? "the first " : "") + Formats.count(results.size(), "record");
    }

    /** The same data sent to another collection is another output. */
    private static List<String> outputs(Trace trace, Pipeline pipeline) {
        return Result.deliveries(trace)
                .map(sent -> pipeline.target(sent.arrival().target()) + " " + sent.data())
                .sorted()
                .toList();
    }

    private static List<String> fields(List<Result> results) {
        Set<String> keys = new LinkedHashSet<>();
        for (Result result : results.subList(0, Math.min(results.size(), RECORDS_SEARCHED_FOR_FIELDS))) {
            collect(result.specimen().original(), List.of(), keys);
            result.trace().stops().forEach(stop -> collect(stop.before(), List.of(), keys));
        }
        return List.copyOf(keys);
    }

    private static void collect(JsonNode value, List<Key.Part> path, Set<String> keys) {
        value.properties().forEach(field -> {
            List<Key.Part> inner = new ArrayList<>(path);
            inner.add(new Key.Part.Name(field.getKey()));
            keys.add(new Key(inner).toString());
            collect(field.getValue(), inner, keys);
        });
    }
}
