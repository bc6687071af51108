package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import dev.sluice.domain.api.DeletionApi.Kind;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.deletion.PendingWork;
import dev.sluice.runtime.catalog.pipeline.DeletedPipeline;
import dev.sluice.runtime.platform.temporal.Temporal;
import java.util.ArrayList;
import org.bson.conversions.Bson;

/**
 * The runs that have not ended, as a deletion sees them. They are cancelled and kept: a receipt says what became of its
 * file, and keeps the sweep from loading that file into the next pipeline of the same name.
 */
public record UnfinishedRuns(RunStore store, Temporal temporal) implements PendingWork {
    private static final Bson UNFINISHED = in("status", Status.QUEUED, Status.RUNNING, Status.HELD, Status.UNDOING);

    @Override
    public Kind kind() {
        return Kind.UNFINISHED_RUNS;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return store.count(pipeline.pipelineId(), UNFINISHED);
    }

    @Override
    public boolean isDelivering(PipelineIds pipeline) {
        return store.count(pipeline.pipelineId(), eq("status", Status.RUNNING)) > 0;
    }

    @Override
    public void discard(DeletedPipeline pipeline) {
        var ending = new RunOutcome(
                Status.CANCELLED, null, pipeline.notice() + " What the run had delivered stays, and so does its file.");
        var halfUndone = new RunOutcome(
                Status.CANCELLED,
                null,
                pipeline.notice() + " The run's undo had not ended, so some of its rows may stay.");
        for (Run run : store.oldest(pipeline.id(), UNFINISHED).into(new ArrayList<>())) {
            // An activity that waits for a target would not see the ending for minutes.
            if (run.status() == Status.RUNNING) {
                temporal.terminate(run.workflowId(), pipeline.notice());
            }
            store.end(run, run.status() == Status.UNDOING ? halfUndone : ending);
        }
    }
}
