package dev.sluice.runtime.source.files.undo;

import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.ProblemException;
import dev.sluice.domain.target.Capability;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.source.files.run.RunLoads;
import dev.sluice.runtime.target.Targets;
import dev.sluice.runtime.target.spi.UndoLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Takes loads back at their places. It stores nothing itself: the targets keep the progress and the counts, so a call
 * that broke off is simply made again. Thread-safe.
 *
 * @param outageTimeout how long to keep trying a target that is down
 */
public record LoadRemover(Targets targets, Pipelines pipelines, ConnectorStore connectors, Duration outageTimeout) {
    private static final Duration OUTAGE_PAUSE = Duration.ofSeconds(1);

    /** What has been done at one place so far. */
    public record Removal(LoadPlace place, UndoLog.Result result) {}

    /** Is called after each step, and each second of an outage. It stops the work by throwing. */
    @FunctionalInterface
    public interface Progress<E extends Exception> {
        void report(List<Removal> soFar) throws E;
    }

    /** The places that this version of a pipeline writes to. */
    public List<LoadPlace> places(LivePipeline pipeline) {
        return places(pipeline.id(), List.of(new RunLoads.Entry("", pipeline.version())));
    }

    /** The places that can take these loads back. Those whose connector is gone are left out. */
    public List<LoadPlace> places(String pipelineId, List<RunLoads.Entry> loads) {
        Map<List<String>, LoadPlace> places = new LinkedHashMap<>();
        for (RunLoads.Entry load : loads.stream()
                .sorted(Comparator.comparingInt(RunLoads.Entry::version).reversed())
                .toList()) {
            LivePipeline pipeline = pipelines.version(pipelineId, load.version());
            pipeline.pipeline()
                    .targets()
                    .forEach((id, target) -> log(pipeline, target).ifPresent(log -> {
                        LoadPlace place = places.computeIfAbsent(
                                List.of(target.connector(), log.scope()),
                                _ -> new LoadPlace(new ArrayList<>(), target, log, new HashSet<>(), load.version()));
                        place.loads().add(load.id());
                        if (!place.targetIds().contains(id)) {
                            place.targetIds().add(id);
                        }
                    }));
        }
        return List.copyOf(places.values());
    }

    /**
     * Returns when nothing is left to do at the chosen places. Throws a {@link ProblemException} if a target refuses, or
     * stays down. Once loads are taken back everywhere, call {@link LoadStore#markTakenBack}.
     *
     * @param where such as {@link LoadPlace#isKeyed}
     */
    public <E extends Exception> List<Removal> takeBack(
            String pipelineId, List<RunLoads.Entry> loads, Predicate<LoadPlace> where, Progress<E> progress)
            throws E, InterruptedException {
        Instant lastStep = Instant.now();
        List<Removal> done = new ArrayList<>();
        while (true) {
            try {
                // Opened anew after an outage, so that a corrected connector applies at once.
                List<LoadPlace> places = referringFirst(
                        places(pipelineId, loads).stream().filter(where).toList());
                done.clear();
                for (LoadPlace place : places) {
                    int index = done.size();
                    do {
                        var removal = new Removal(place, place.log().takeBack(place.loads()));
                        done.subList(index, done.size()).clear();
                        done.add(removal);
                        lastStep = removal.result().remaining() > 0 ? Instant.now() : lastStep;
                        progress.report(List.copyOf(done));
                    } while (done.getLast().result().remaining() > 0);
                }
                return done;
            } catch (ProblemException e) {
                if (e.problem().type() != Problem.Type.TARGET_UNAVAILABLE
                        || lastStep.plus(outageTimeout).isBefore(Instant.now())) {
                    throw e;
                }
                progress.report(List.copyOf(done));
                Thread.sleep(OUTAGE_PAUSE);
            }
        }
    }

    /** What {@link #takeBack} would end with now. */
    List<Removal> preview(String pipelineId, List<RunLoads.Entry> loads) throws InterruptedException {
        List<Removal> removals = new ArrayList<>();
        for (LoadPlace place : places(pipelineId, loads)) {
            removals.add(new Removal(place, place.log().preview(place.loads())));
        }
        return removals;
    }

    /** A row that another refers to is kept, so a run's child table is taken back before its parent table. */
    private static List<LoadPlace> referringFirst(List<LoadPlace> places) throws InterruptedException {
        Map<UndoLog, Integer> depths = new HashMap<>();
        for (LoadPlace place : places) {
            depths.put(place.log(), places.size() > 1 ? place.log().referenceDepth() : 0);
        }
        return places.stream()
                .sorted(Comparator.comparingInt(place -> -depths.getOrDefault(place.log(), 0)))
                .toList();
    }

    private Optional<UndoLog> log(LivePipeline pipeline, Target target) {
        return connectors
                .find(pipeline.ids().projectId(), target.connector())
                .filter(connector -> target.can(Capability.UNDO) && connector.type() == target.type())
                .map(connector -> targets.undoLog(pipeline, target, connector));
    }
}
