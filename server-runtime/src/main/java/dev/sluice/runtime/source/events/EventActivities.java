package dev.sluice.runtime.source.events;

import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.Batch;
import dev.sluice.runtime.work.BatchPolicy;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.StaleWorkerException;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Takes one batch out of the inbox. Every step can be repeated, and the events are removed last. */
record EventActivities(
        Inbox inbox,
        IdempotencyKeys keys,
        Workflows workflows,
        BatchRunner runner,
        EventSamples samples,
        Duration outageTimeout)
        implements EventWorkflow.Activities {

    @Override
    public int process(EventWorkflow.Batch batch) {
        return workflows.runActivity(() -> run(batch), 0);
    }

    private int run(EventWorkflow.Batch batch) {
        Pipelines pipelines = workflows.pipelines();
        pipelines.refresh();
        String worker = UUID.randomUUID().toString();
        InboxClaims.Claim claim =
                inbox.claims().takeOver(batch.batchId(), worker).orElseThrow(StaleWorkerException::new);
        if (pipelines.wasDeleted(batch.pipelineId())) {
            return 0;
        }
        LivePipeline pipeline = pipelines.version(batch.pipelineId(), batch.pipelineVersion());
        List<Event> events = inbox.read(claim);

        // An event that was repeated under the same id may be here twice, or have failed before.
        Map<String, Message> messages = new LinkedHashMap<>();
        for (Event event : keys.restoreTimes(events)) {
            Metadata metadata = Metadata.ofEvent(pipeline.ids(), event.messageId(), event.receivedAt());
            messages.putIfAbsent(event.messageId(), event.toMessage(metadata));
        }
        var attempt = new Attempt(pipeline, EventWorkflow.NAME, claim.workflowId(), batch.batchId());
        // Events cannot wait for a target without filling the inbox, so an outage turns them into failure logs.
        var policy = new BatchPolicy(attempt, outageTimeout, true, () -> requireHeld(batch, worker));
        samples.offer(batch.pipelineId(), messages.values());
        runner.run(new Batch.OfMessages(List.copyOf(messages.values()), true), policy);
        inbox.remove(claim);
        return events.size();
    }

    /** The activity of an ended workflow runs on for a moment, and must not log as failed what its successor delivers. */
    private void requireHeld(EventWorkflow.Batch batch, String worker) {
        if (!inbox.claims().isHeldBy(batch.batchId(), worker)) {
            throw new StaleWorkerException();
        }
    }
}
