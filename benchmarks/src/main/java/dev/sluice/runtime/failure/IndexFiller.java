package dev.sluice.runtime.failure;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Instant;
import java.util.List;
import java.util.stream.Gatherers;

/**
 * Indexes failures as a reindex does, but writes no objects: a million of those would take most of an hour, and nothing
 * that is measured reads them. It shares the index's package so that the product needs no public method for it.
 */
public final class IndexFiller {
    private final FailureIndexWriter ledger;
    private final Attempt attempt;
    private final PipelineFailureScope shelf;

    public IndexFiller(Mongo mongo, LivePipeline pipeline) {
        this.ledger = FailureIndex.open(mongo).writer();
        this.attempt = new Attempt(pipeline, "EventWorkflow", "bench", "bench");
        this.shelf = PipelineFailureScope.of(pipeline.ids());
    }

    /** Each message must fail in the engine, and is taken to have done so when it was received. */
    public void add(List<Message> messages) {
        messages.stream()
                .map(this::sighting)
                .gather(Gatherers.windowFixed(FailureIndexWriter.BATCH))
                .forEach(batch -> ledger.change(
                        shelf,
                        batch.stream()
                                .map(sighting -> sighting.log().messageId())
                                .toList(),
                        (open, _) -> batch.stream()
                                .mapToInt(sighting ->
                                        open.apply(sighting.log().messageId()).addFoundLogs(List.of(sighting)))
                                .sum()));
    }

    private LocatedLog sighting(Message message) {
        var failed =
                (Outcome.Failed) message.outcomes(attempt.pipeline().pipeline()).getFirst();
        FailureLog log = attempt.logs(
                        new MessageResult(message, Verdict.FAILED, List.of(failed), List.of(), DeliveryHistory.NONE))
                .getFirst();
        Instant at = message.metadata().receivedAt();
        String key = LogKeys.of(shelf, message.id(), attempt.activityName(failed.stage()), at);
        return new LocatedLog(LogRef.of(key, log, Json.bytes(log).length), log).movedTo(key, at);
    }
}
