package dev.sluice.runtime.source.events;

import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.BatchProcessor;
import dev.sluice.runtime.work.FailureRecorder;
import dev.sluice.runtime.work.Heartbeat;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import io.temporal.activity.Activity;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Empties one batch from the inbox. Every step can be repeated, and the events are removed last. */
final class EventActivities implements EventWorkflow.Activities {
    private final Inbox inbox;
    private final FirstArrivalTimes arrivals;
    private final Pipelines pipelines;
    private final BatchProcessor processor;
    private final FailureRecorder failures;
    private final Duration patience;

    EventActivities(
            Inbox inbox,
            FirstArrivalTimes arrivals,
            Pipelines pipelines,
            BatchProcessor processor,
            FailureRecorder failures,
            Duration patience) {
        this.inbox = inbox;
        this.arrivals = arrivals;
        this.pipelines = pipelines;
        this.processor = processor;
        this.failures = failures;
        this.patience = patience;
    }

    @Override
    public int process(EventWorkflow.Batch batch) {
        try (var _ = Heartbeat.start()) {
            pipelines.refresh();
            InboxClaims.Claim claim = inbox.batch(batch.batchId()).orElse(null);
            if (claim == null || pipelines.wasDeleted(batch.pipelineId())) {
                return 0;
            }
            LivePipeline pipeline = pipelines.version(batch.pipelineId(), batch.pipelineVersion());
            List<Event> events = inbox.read(claim);
            // A request that was repeated with its Idempotency-Key may be here twice, or have failed before.
            Map<String, Message> messages = new LinkedHashMap<>();
            for (Event event : arrivals.restore(events)) {
                messages.putIfAbsent(
                        event.messageId(),
                        Message.ofEvent(
                                Metadata.ofEvent(pipeline.ids(), event.messageId(), event.receivedAt()), event.data()));
            }
            List<Message> recalled = failures.attachHistory(pipeline.ids(), List.copyOf(messages.values()));
            List<MessageResult> results = processor.process(pipeline, recalled, patience);
            // While this process was frozen, another may have delivered all that has now failed here.
            if (results.stream().anyMatch(result -> !result.failures().isEmpty())
                    && inbox.batch(batch.batchId()).isEmpty()) {
                return 0;
            }
            String workflowId = Activity.getExecutionContext().getInfo().getWorkflowId();
            failures.record(
                    new Attempt(pipeline, EventWorkflow.NAME, Objects.requireNonNull(workflowId), batch.batchId()),
                    results);
            inbox.remove(claim);
            return events.size();
        }
    }
}
