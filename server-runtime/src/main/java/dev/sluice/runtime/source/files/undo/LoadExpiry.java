package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunLoads;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the targets forget loads. A run first stops counting on its loads, and lets go of them only when every target has
 * forgotten them, so one that is down is asked again the next time. Any number of processes may do this at once.
 */
record LoadExpiry(LoadStore store, LoadRemover remover) {
    private static final Logger LOG = LoggerFactory.getLogger(LoadExpiry.class);
    private static final int AT_ONCE = 200;

    /** For the runs that ended, and whose loads were last used, before the cutoff. */
    void expire(Instant cutoff) {
        for (LivePipeline pipeline : remover.pipelines().all()) {
            List<RunLoads.Entry> awaited = store.beingReplaced(pipeline.id());
            for (List<Run> runs : store.unusedSince(pipeline.id(), cutoff).stream()
                    .filter(run -> run.loads().live().stream().noneMatch(awaited::contains))
                    .gather(Gatherers.windowFixed(AT_ONCE))
                    .toList()) {
                List<Run> expired =
                        runs.stream().flatMap(run -> store.expire(run).stream()).toList();
                List<RunLoads.Entry> loads = expired.stream()
                        .flatMap(run -> run.loads().takenBack().stream())
                        .filter(load -> load.runIds().size() == 1 || !store.isLive(load))
                        .toList();
                if (forget(pipeline.ref().toString(), remover.places(pipeline.id(), loads))) {
                    expired.forEach(store::markForgotten);
                }
            }
        }
    }

    /** False if a target has not forgotten its loads. */
    static boolean forget(String pipeline, List<LoadPlace> places) {
        boolean all = true;
        for (LoadPlace place : places) {
            try {
                place.log().forget(place.loads());
            } catch (ProblemException e) {
                LOG.warn(
                        "The target {} of {} still has its notes for undo: {}",
                        place.targetId(),
                        pipeline,
                        e.problem().cause());
                all = false;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("The expiry of loads was interrupted.");
            }
        }
        return all;
    }
}
