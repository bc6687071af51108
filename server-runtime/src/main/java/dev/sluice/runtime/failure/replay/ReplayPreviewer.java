package dev.sluice.runtime.failure.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.ReplayApi.Example;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.PreviewRequest;
import dev.sluice.domain.api.ReplayApi.Remaining;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.work.KeyCheck;
import dev.sluice.runtime.work.Message;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** Previews a replay: dry-runs failed records with a repair, a part of the selection at a time. */
record ReplayPreviewer(ReplayableRecords records, Pipelines pipelines, KeyCheck keys) {
    private static final Progress UNKNOWN = new Progress(0, 0, null);

    Preview next(PreviewRequest request) {
        LivePipeline current = records.pipeline(request.selection());
        Repair repair = Repair.of(request.selection(), request.repair(), request.edit(), pipelines.salts(), current);
        LivePipeline pipeline = pipelines.withTables(current, repair.steps(), TableStore.CURRENT);
        var sum = new AtomicReference<>(nothing(pipeline, UNKNOWN));
        Progress progress = records.select(
                pipeline.ids(),
                request.selection(),
                request.after(),
                part -> records.load(part)
                        .forEachOrdered(
                                loaded -> sum.accumulateAndGet(preview(pipeline, repair, loaded), Preview::plus)));
        return Objects.requireNonNull(sum.get()).plus(nothing(pipeline, progress));
    }

    private Preview preview(LivePipeline pipeline, Repair repair, Loaded loaded) {
        return switch (loaded) {
            case Loaded.Lost lost -> {
                var example = new Example(lost.record().failureId(), Json.object(), Json.object(), lost.reason());
                yield failed(
                        pipeline,
                        List.of(new Remaining("The log cannot be read", Stage.READ.code(), null, 1, List.of(example))));
            }
            case Loaded.Ready ready ->
                preview(
                        pipeline,
                        ready.record().failureId(),
                        keys.apply(pipeline, List.of(repair.applyTo(ready.message())))
                                .getFirst());
        };
    }

    private static Preview preview(LivePipeline pipeline, String failureId, Message message) {
        SensitiveFields sensitive = message.sensitive(pipeline.pipeline());
        JsonNode before = sensitive.hide(message.content().original());
        DryRun run = dryRun(pipeline.pipeline(), message);
        if (run.verdict() == Verdict.FAILED) {
            Outcome.Failed failed = run.failures().getFirst();
            Problem problem = sensitive.hide(failed.problem());
            String step =
                    Objects.requireNonNullElse(failed.nodeId(), failed.stage().code());
            var example = new Example(failureId, before, sensitive.hide(failed.current()), problem.message());
            return failed(
                    pipeline,
                    problem.each().stream()
                            .map(part -> new Remaining(part.cause(), step, part.field(), 1, List.of(example)))
                            .toList());
        }
        List<Example> passing = run.deliveries().stream()
                .limit(1)
                .map(first -> new Example(failureId, before, sensitive.hide(first.data()), null))
                .toList();
        return new Preview(
                pipeline.version(), passing.size(), passing.isEmpty() ? 1 : 0, 0, passing, List.of(), UNKNOWN);
    }

    private static DryRun dryRun(Pipeline pipeline, Message message) {
        return switch (message.content()) {
            case Message.Parsed parsed -> DryRun.of(pipeline, message.input(parsed));
            case Message.Unreadable(JsonNode text, Problem problem) -> DryRun.ofUnreadable(text, problem);
            case Message.Resolved _ -> DryRun.NONE;
        };
    }

    private static Preview failed(LivePipeline pipeline, List<Remaining> causes) {
        return new Preview(pipeline.version(), 0, 0, 1, List.of(), causes, UNKNOWN);
    }

    private static Preview nothing(LivePipeline pipeline, Progress progress) {
        return new Preview(pipeline.version(), 0, 0, 0, List.of(), List.of(), progress);
    }
}
