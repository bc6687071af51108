package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.source.events.InboxWriter.Result;
import dev.sluice.runtime.source.spi.EventSink;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a source's records their ids, checks that there is room for them, and writes them to the inbox. */
record InboxSink(
        Pipelines pipelines, EventIdGenerator ids, EventDispatcher dispatcher, InboxWriter writer, HealthMonitor health)
        implements EventSink {

    @Override
    public List<String> append(
            LivePipeline pipeline, @Nullable String idempotencyKey, List<ObjectNode> records, boolean numbered) {
        if (!pipeline.pipeline().active()) {
            throw ApiException.invalid("The pipeline " + pipeline.ref() + " is inactive. Activate it to send events.");
        }
        List<Event> events = ids.toEvents(pipeline.id(), idempotencyKey, records, numbered);
        if (!events.isEmpty()) {
            store(pipeline, events);
        }
        return events.stream().map(Event::messageId).toList();
    }

    private void store(LivePipeline pipeline, List<Event> events) {
        health.requireCapacity(0);
        PipelineBatcher batcher = dispatcher.batcher(pipeline);
        if (!batcher.backlog().admit(events.size())) {
            throw new ApiException(
                    ErrorCode.BACKLOG_FULL,
                    "Too many events wait for " + pipeline.ref()
                            + ". Check that it is not paused and that its targets are up.");
        }
        Result result = Result.UNKNOWN;
        try {
            result = writer.store(pipeline.id(), events);
        } finally {
            batcher.backlog().arrived(events.size(), result == Result.STORED);
            batcher.wake();
        }
        if (result == Result.KEY_TAKEN) {
            throw new ApiException(
                    ErrorCode.IDEMPOTENCY_MISMATCH,
                    "This Idempotency-Key was used with another body, so nothing was taken. Give each new request a new key.");
        }
        if (result == Result.UNKNOWN) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR, "The event store does not answer. Send the request again in a moment.");
        }
        if (!pipelines.survivesDeletion(pipeline)) {
            throw ApiException.notFound("The pipeline " + pipeline.ref() + " has just been deleted.");
        }
    }
}
