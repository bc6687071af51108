package dev.sluice.runtime.failure.replay;

import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.ReplayableRecords.Selected;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.work.StaleWorkerException;
import java.util.ArrayList;
import java.util.List;

/** Freezes a job's selection into a list. The walk runs from the newest failure back, so no later one can join. */
record ReplaySelector(Mongo mongo, ReplayJobStore jobs, ReplayRecordStore records, ReplayableRecords failures) {

    /** Adds about half a second's worth of records, unless the job has changed meanwhile. */
    void selectMore(ReplayJob job, PipelineIds pipeline) {
        List<Selected> found = new ArrayList<>();
        String next = failures.select(pipeline, job.plan().selection(), job.cursor(), found::addAll)
                .next();
        try {
            mongo.transaction(session -> {
                int added = records.add(session, job, found);
                jobs.advance(session, job, changed -> changed.select(added, next));
                return added;
            });
        } catch (StaleWorkerException e) {
            // Whoever drives the job now goes on from its own cursor.
        }
    }
}
