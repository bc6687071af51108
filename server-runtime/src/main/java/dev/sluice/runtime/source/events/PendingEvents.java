package dev.sluice.runtime.source.events;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;
import dev.sluice.runtime.platform.temporal.Temporal;

/** The events in the inbox, as a deletion sees them. */
record PendingEvents(Inbox inbox, EventDispatcher dispatcher, Temporal temporal) implements PendingWork {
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
        dispatcher.closeBatcher(pipeline.id());
        inbox.claims().of(pipeline.id()).forEach(batch -> temporal.terminate(batch.workflowId(), pipeline.notice()));
        inbox.removeAll(pipeline.id());
    }
}
