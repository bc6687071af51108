package dev.sluice.runtime.source.events;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.health.HealthMonitor;
import dev.sluice.runtime.source.events.InboxWriter.Result;
import dev.sluice.runtime.source.spi.AddressedEvent;
import dev.sluice.runtime.source.spi.EventSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives a source's records their ids, checks that there is room for them, and writes them to the inbox.
 *
 * @param atomicWriter writes in transactions, which requests for one pipeline neither need nor wait for
 */
record InboxSink(
        Pipelines pipelines,
        EventIdGenerator ids,
        EventDispatcher dispatcher,
        InboxWriter writer,
        InboxWriter atomicWriter,
        HealthMonitor health)
        implements EventSink {
    /** Room in a backlog for events that are about to be stored. */
    private record Admission(PipelineBatcher batcher, int events) {}

    @Override
    public List<String> append(
            LivePipeline pipeline, @Nullable String idempotencyKey, List<ObjectNode> records, boolean numbered) {
        requireActive(pipeline);
        List<Event> events = ids.toEvents(pipeline.id(), idempotencyKey, records, numbered);
        if (!events.isEmpty()) {
            List<byte[]> lines = new ArrayList<>(events.size());
            events.forEach(event -> lines.add(Json.bytes(event)));
            store(List.of(pipeline), Map.of(pipeline.id(), lines), KeyedRequest.of(events));
        }
        return events.stream().map(Event::messageId).toList();
    }

    @Override
    public List<String> appendAll(@Nullable String idempotencyKey, List<AddressedEvent> addressed) {
        if (addressed.isEmpty()) {
            return List.of();
        }
        List<Event> events = ids.toEvents(idempotencyKey, addressed);
        Map<String, LivePipeline> receivers = new LinkedHashMap<>();
        Map<String, List<byte[]>> lines = new HashMap<>();
        for (int i = 0; i < events.size(); i++) {
            LivePipeline pipeline = addressed.get(i).pipeline();
            if (addressed.get(i).rejection() == null) {
                requireActive(pipeline);
            }
            receivers.putIfAbsent(pipeline.id(), pipeline);
            lines.computeIfAbsent(pipeline.id(), _ -> new ArrayList<>()).add(Json.bytes(events.get(i)));
        }
        store(List.copyOf(receivers.values()), lines, KeyedRequest.of(events));
        return events.stream().map(Event::messageId).toList();
    }

    private static void requireActive(LivePipeline pipeline) {
        if (!pipeline.pipeline().active()) {
            throw ApiException.invalid("The pipeline " + pipeline.ref() + " is inactive. Activate it to send events.");
        }
    }

    private void store(List<LivePipeline> receivers, Map<String, List<byte[]>> lines, @Nullable KeyedRequest keyed) {
        health.requireCapacity(0);
        List<Admission> admissions = new ArrayList<>(receivers.size());
        Result result = Result.UNKNOWN;
        try {
            for (LivePipeline pipeline : receivers) {
                admissions.add(admit(
                        pipeline,
                        Objects.requireNonNull(lines.get(pipeline.id())).size()));
            }
            result = (receivers.size() == 1 ? writer : atomicWriter).store(lines, keyed);
        } finally {
            for (Admission admission : admissions) {
                admission.batcher().backlog().arrived(admission.events(), result == Result.STORED);
                admission.batcher().wake();
            }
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
        for (LivePipeline pipeline : receivers) {
            if (!pipelines.survivesDeletion(pipeline)) {
                throw ApiException.notFound("The pipeline " + pipeline.ref() + " has just been deleted.");
            }
        }
    }

    private Admission admit(LivePipeline pipeline, int events) {
        PipelineBatcher batcher = dispatcher.batcher(pipeline);
        if (!batcher.backlog().admit(events)) {
            throw new ApiException(
                    ErrorCode.BACKLOG_FULL,
                    "Too many events wait for " + pipeline.ref()
                            + ". Check that it is not paused and that its targets are up.");
        }
        return new Admission(batcher, events);
    }
}
