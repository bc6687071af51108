package dev.sluice.runtime.failure.suggest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.api.repair.SuggestionApi.Suggestions;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.repair.suggest.Suggester;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Loaded;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.failure.index.CauseKey;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import dev.sluice.runtime.work.Message;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Suggests repairs for a selection. It is bounded by counts and not by time, so that it gives the same answer each time. */
public record SuggestionRoutes(ReplayableRecords failures, RecordSampler sampler) {
    private static final long MOST_LOG_BYTES = 256L << 20;

    /** Reading a log takes a millisecond or two. */
    private static final int MOST_LOGS_READ = 10_000;

    public void addTo(Routes routes) {
        routes.serve(SuggestionApi.SUGGEST, this::suggest);
    }

    private Suggestions suggest(Selection selection) {
        LivePipeline pipeline = failures.pipeline(selection);
        Map<List<?>, String> causeIds = new HashMap<>();
        var gathered = new Gathered(new Suggester(
                pipeline.pipeline(),
                (failed, problem) -> causeIds.computeIfAbsent(
                        Arrays.asList(
                                failed.stage(), failed.nodeId(), problem.type(), problem.field(), problem.cause()),
                        _ -> causeId(failed, problem)),
                selection.cause()));
        FailureFinder finder = failures.finder();
        FailureQuery query =
                finder.query(PipelineFailureScope.of(pipeline.ids()), selection.restrictedTo(FailureStatus.OPEN));
        var loader = new IndexedRecordLoader(failures);
        String after = null;
        do {
            after = finder.scan(query, after, Long.MAX_VALUE, part -> {
                        gathered.complete &= loader.logsRead() < MOST_LOGS_READ;
                        if (gathered.complete) {
                            loader.load(finder.oneForEachRecord(query, part), gathered::add);
                        }
                    })
                    .next();
        } while (after != null && gathered.complete);
        for (SampleRecord record : sampler.ofRuns(pipeline, gathered.runs)) {
            gathered.suggester.addSample(
                    EngineInput.of((ObjectNode) record.original(), record.metadata(), record.formats()));
        }
        SensitiveFields sensitive = failures.sensitive()
                .of(PipelineFailureScope.of(pipeline.ids()))
                .ever()
                .with(List.copyOf(gathered.hidden), List.of());
        return new Suggestions(
                gathered.suggester.suggest(sensitive), gathered.records, gathered.complete, pipeline.version());
    }

    private static String causeId(Outcome.Failed failed, Problem problem) {
        return CauseKey.of(
                        failed.stage(),
                        Objects.requireNonNullElse(
                                failed.nodeId(), failed.stage().code()),
                        problem)
                .id();
    }

    /** What has been read of the selection, newest first. */
    private static final class Gathered {
        private final Suggester suggester;
        private final Set<String> runs = new LinkedHashSet<>();
        private final Set<FieldKey> hidden = new HashSet<>();
        private long records;
        private long bytes;
        private boolean complete = true;

        Gathered(Suggester suggester) {
            this.suggester = suggester;
        }

        void add(Loaded loaded) {
            complete &= !suggester.isFull() && records < Suggester.MOST_RECORDS && bytes < MOST_LOG_BYTES;
            if (!complete) {
                return;
            }
            records++;
            if (loaded instanceof Loaded.Ready(Selected record, Message message)) {
                bytes += record.bytes();
                if (message.content() instanceof Message.Parsed parsed) {
                    suggester.addFailed(message.input(parsed));
                    hidden.addAll(message.hidden());
                    Optional.ofNullable(message.metadata().runId()).ifPresent(runs::add);
                }
            }
        }
    }
}
