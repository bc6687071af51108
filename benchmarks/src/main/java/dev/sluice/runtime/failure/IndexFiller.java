package dev.sluice.runtime.failure;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.execution.Attempt;
import dev.sluice.runtime.execution.History;
import dev.sluice.runtime.execution.Message;
import dev.sluice.runtime.execution.Processed;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.platform.mongo.Mongo;
import java.time.Instant;
import java.util.List;
import java.util.stream.Gatherers;

/**
 * Indexes failures as a reindex does, but writes no objects: a million of those would take most of an hour, and nothing
 * that is measured reads them. It shares the index's package so that the product needs no such door.
 */
public final class IndexFiller {
    private final Ledger ledger;
    private final Attempt attempt;
    private final Shelf shelf;

    public IndexFiller(Mongo mongo, LivePipeline pipeline) {
        this.ledger = Index.open(mongo).ledger();
        this.attempt = new Attempt(pipeline, "EventWorkflow", "bench", "bench");
        this.shelf = Shelf.of(pipeline.ids());
    }

    /** Each message must fail in the engine, and is taken to have done so when it was received. */
    public void add(List<Message> messages) {
        messages.stream()
                .map(this::sighting)
                .gather(Gatherers.windowFixed(Ledger.BATCH))
                .forEach(batch -> ledger.change(
                        shelf,
                        batch.stream()
                                .map(sighting -> sighting.log().messageId())
                                .toList(),
                        (open, _) -> batch.stream()
                                .mapToInt(sighting ->
                                        open.apply(sighting.log().messageId()).adopt(List.of(sighting)))
                                .sum()));
    }

    private Sighting sighting(Message message) {
        var failed =
                (Outcome.Failed) message.outcomes(attempt.pipeline().pipeline()).getFirst();
        FailureLog log = attempt.logs(new Processed(message, Verdict.FAILED, List.of(failed), List.of(), History.NONE))
                .getFirst();
        Instant at = message.metadata().receivedAt();
        String key = LogKeys.of(shelf, message.id(), attempt.activityName(failed.stage()), at);
        return new Sighting(LogRef.of(key, log, Json.bytes(log).length), log).movedTo(key, at);
    }
}
