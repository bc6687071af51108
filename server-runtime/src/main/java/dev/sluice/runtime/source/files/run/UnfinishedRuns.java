package dev.sluice.runtime.source.files.run;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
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
final class UnfinishedRuns implements PendingWork {
    private final MongoCollection<Run> runs;
    private final RunStore store;
    private final Temporal temporal;

    UnfinishedRuns(MongoDatabase database, RunStore store, Temporal temporal) {
        this.runs = database.getCollection(RunStore.COLLECTION, Run.class);
        this.store = store;
        this.temporal = temporal;
    }

    @Override
    public Kind kind() {
        return Kind.UNFINISHED_RUNS;
    }

    @Override
    public long count(PipelineIds pipeline) {
        return runs.countDocuments(unfinished(pipeline.pipelineId()));
    }

    @Override
    public boolean isDelivering(PipelineIds pipeline) {
        return runs.countDocuments(and(unfinished(pipeline.pipelineId()), eq("status", Status.RUNNING))) > 0;
    }

    @Override
    public void discard(DeletedPipeline pipeline) {
        var ending = new RunOutcome(
                Status.CANCELLED, null, pipeline.notice() + " What the run had delivered stays, and so does its file.");
        for (Run run : runs.find(unfinished(pipeline.id())).into(new ArrayList<>())) {
            // An activity that waits for a target would not see the ending for minutes.
            if (run.status() == Status.RUNNING) {
                temporal.terminate(run.workflowId(), pipeline.notice());
            }
            store.end(run, ending);
        }
    }

    private static Bson unfinished(String pipelineId) {
        return and(in("status", Status.QUEUED, Status.RUNNING, Status.HELD), eq("owner.pipelineId", pipelineId));
    }
}
