package dev.sluice.runtime.ingest;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.name.PipelineIds;
import dev.sluice.runtime.pipeline.DeletedPipeline;
import dev.sluice.runtime.pipeline.Holdings;
import dev.sluice.runtime.platform.temporal.Temporal;

/** The events in the inbox, as a deletion sees them. */
record WaitingEvents(Inbox inbox, Dispatcher dispatcher, Temporal temporal) implements Holdings {
    @Override
    public Kind kind() {
        return Kind.WAITING_EVENTS;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return inbox.count(pipeline.pipelineId());
    }

    /** The events go last, as they are what names the workflows: one may be waiting minutes for a target. */
    @Override
    public void discard(DeletedPipeline pipeline) {
        dispatcher.closeLane(pipeline.id());
        inbox.batches(pipeline.id())
                .forEach(batch -> temporal.terminate(Batches.workflowId(batch.batchId()), pipeline.notice()));
        inbox.removeAll(pipeline.id());
    }
}
