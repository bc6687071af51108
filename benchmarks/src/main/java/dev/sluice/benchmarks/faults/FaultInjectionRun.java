package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.Case;
import dev.sluice.benchmarks.harness.Rounds;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.model.name.PipelineRef;
import io.minio.errors.MinioException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;

/**
 * Sends events and files to a runtime while its processes are killed and frozen, and then accounts for every record.
 * The seed fixes the records and the faults; the exact moment of a fault depends on the machine.
 */
final class FaultInjectionRun implements AutoCloseable {
    static final PipelineRef EVENTS = PipelineRef.parse("bench/faults/events");
    static final PipelineRef FILES = PipelineRef.parse("bench/faults/files");

    static final List<Fault.Component> COMPONENTS = List.of(
            Fault.Component.RUNTIME,
            Fault.Component.MONGODB,
            Fault.Component.MINIO,
            Fault.Component.TEMPORAL,
            Fault.Component.TARGET);

    /** A round applies every kind of fault to every component. */
    static final int ROUND = COMPONENTS.size() * Fault.Kind.values().length;

    private static final int EVENT_SENDERS = 4;

    private final BenchRuntime runtime;
    private final Consumer<String> progress;
    private final TargetMongoServer target;

    private final Map<PipelineRef, SentRecords> sentByPipeline =
            Map.of(EVENTS, new SentRecords(), FILES, new SentRecords());
    private final Senders senders = new Senders();

    /** Takes a runtime that nobody else uses. */
    FaultInjectionRun(BenchRuntime runtime, Consumer<String> progress) throws IOException, InterruptedException {
        this.runtime = runtime;
        this.progress = progress;
        this.target = new TargetMongoServer(runtime);
    }

    /** Returns the seconds from the end of each fault until events and rows flowed again. */
    List<Double> run(long seed, int faults) throws Exception {
        var injector = new FaultInjector(runtime, Map.of(Fault.Component.TARGET, target), senders);
        runtime.apply(bundle());
        String key = runtime.api()
                .call(KeyApi.CREATE, new KeyApi.NewKey(EVENTS.project(), null))
                .key();
        List<Double> recoveries = new ArrayList<>();
        try (var events = new EventLoad(runtime.credentials().url(), key, sent(EVENTS))) {
            startSenders(new Random(seed), events);
            awaitDeliveries();
            for (Fault fault : Fault.plan(seed, faults, COMPONENTS)) {
                injector.inject(fault, () -> {
                    Thread.sleep(fault.delay());
                    return () -> {};
                });
                long ended = System.nanoTime();
                injector.awaitServices();
                awaitDeliveries();
                recoveries.add(Rounds.secondsSince(ended));
                progress.accept(String.format(
                        Locale.ROOT,
                        "%3d. %s: flowing again after %.1f s",
                        recoveries.size(),
                        fault,
                        recoveries.getLast()));
            }
            senders.finish();
        }
        return recoveries;
    }

    /** Waits for the work to end, and returns the discrepancies that remain after the timeout. */
    List<String> settle() throws IOException, InterruptedException, MinioException {
        long deadline = System.nanoTime() + Senders.TIMEOUT.toNanos();
        while (true) {
            boolean idle = senders.becomesTrue(() -> figures().stream()
                    .allMatch(pipeline ->
                            pipeline.backlog().events() + pipeline.backlog().runs() == 0));
            List<String> discrepancies = discrepancies();
            if (!idle) {
                discrepancies.add("Work is still waiting.");
            }
            // A notification may be on its way, and totals follow their batches by a moment.
            if (discrepancies.isEmpty() || System.nanoTime() - deadline > 0) {
                return discrepancies;
            }
            Thread.sleep(Duration.ofSeconds(2));
        }
    }

    /** The discrepancies at this moment. */
    List<String> discrepancies() throws IOException, MinioException {
        List<String> all = new ArrayList<>();
        for (OverviewApi.PipelineFigures pipeline : figures()) {
            all.addAll(Reconciler.of(
                    runtime, target, pipeline, sent(pipeline.summary().pipeline())));
        }
        return all;
    }

    SentRecords sent(PipelineRef pipeline) {
        return Objects.requireNonNull(sentByPipeline.get(pipeline));
    }

    TargetMongoServer target() {
        return target;
    }

    @Override
    public void close() {
        senders.close();
        target.close();
    }

    private String bundle() {
        return """
            {"organisation": "bench", "project": "faults",
             "connectors": {"separate": {"type": "mongodb", "uri": "%s", "database": "%s"}},
             "pipelines": [
              {"pipelineCode": "events",
               "schema": {"fields": [{"name": "close", "type": "decimal"}]},
               "startNodeId": "route",
               "nodes": {
                 "route": {"type": "condition-branching", "filters": {
                   "traded": {"filter": {"check": {"key": "$.close", "operator": "gt", "value": 0}}, "next": ["store"]}}},
                 "store": {"type": "end", "target_id": "out"}},
               "targets": {"out": {"connector": "separate", "collection": "events"}}},
              {"pipelineCode": "files",
               "schema": {"fields": [{"name": "close", "type": "decimal"}, {"name": "slot", "type": "int"}]},
               "startNodeId": "route",
               "nodes": {
                 "route": {"type": "condition-branching", "filters": {
                   "traded": {"filter": {"check": {"key": "$.close", "operator": "gt", "value": 0}}, "next": ["store"]},
                   "slotted": {"filter": {"check": {"key": "$.slot", "operator": "gt", "value": 0}}, "next": ["update"]}}},
                 "store": {"type": "end", "target_id": "out"},
                 "update": {"type": "end", "target_id": "latest"}},
               "targets": {
                 "out": {"connector": "separate", "collection": "files"},
                 "latest": {"connector": "separate", "collection": "files_slots", "keyFields": ["slot"]}}}]}""".formatted(target.uri(), TargetMongoServer.DATABASE);
    }

    private void startSenders(Random seeds, EventLoad events) {
        for (int i = 0; i < EVENT_SENDERS; i++) {
            String name = "sender" + i;
            var random = new Random(seeds.nextLong());
            senders.start(() -> {
                events.send(name, random, senders::goOn);
                return name;
            });
        }
        senders.start(() -> {
            new FileLoad(runtime.api(), runtime.store(), sent(FILES)).send(seeds, senders::goOn, senders::start);
            return "files";
        });
    }

    /** Returns while a file is loading or being taken back, so that the next fault interrupts it and any work that the last fault delayed. */
    private void awaitDeliveries() throws InterruptedException {
        long events = stored(EVENTS);
        senders.await("events to reach the target", () -> stored(EVENTS) > events);
        long rows = stored(FILES);
        senders.await("rows to reach or leave the target", () -> stored(FILES) != rows);
    }

    private long stored(PipelineRef pipeline) {
        return target.collection(pipeline.code()).estimatedDocumentCount();
    }

    private List<OverviewApi.PipelineFigures> figures() {
        List<OverviewApi.PipelineFigures> figures = runtime.api()
                .call(OverviewApi.FIGURES, new OverviewApi.Query(TrafficApi.Period.DAY))
                .pipelines();
        Case.expect("Pipelines in the overview", sentByPipeline.size(), figures.size());
        return figures;
    }
}
