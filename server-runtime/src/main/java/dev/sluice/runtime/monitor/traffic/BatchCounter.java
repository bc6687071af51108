package dev.sluice.runtime.monitor.traffic;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts one batch by verdict, stage and node. A record counts once at a node, however many of its paths meet there. */
final class BatchCounter {
    private static final List<Stage> BEFORE_GRAPH = List.of(Stage.READ, Stage.REPAIR, Stage.PREPARE, Stage.SCHEMA);

    private final Pipeline pipeline;
    private final Map<Verdict, Long> verdicts = new EnumMap<>(Verdict.class);
    private final Map<Stage, Gate> stages = new EnumMap<>(Stage.class);
    private final Map<String, Gate> nodes = new HashMap<>();
    private int record;

    private static final class Gate {
        private long passed;
        private long failed;
        private int lastRecord;

        /** The first word on a record stands. */
        void note(int record, boolean passes) {
            if (lastRecord != record) {
                lastRecord = record;
                passed += passes ? 1 : 0;
                failed += passes ? 0 : 1;
            }
        }
    }

    private BatchCounter(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    static TrafficSums of(Pipeline pipeline, List<MessageResult> batch, boolean input) {
        var census = new BatchCounter(pipeline);
        batch.forEach(census::add);
        var sums = new TrafficSums();
        census.verdicts.forEach((verdict, records) -> sums.addRecords(verdict, records, input));
        census.stages.forEach((stage, gate) -> sums.addStage(stage, gate.passed, gate.failed));
        census.nodes.forEach((id, gate) -> sums.addNode(id, gate.passed, gate.failed));
        return sums;
    }

    private void add(MessageResult processed) {
        record++;
        verdicts.merge(processed.verdict(), 1L, Long::sum);
        if (!(processed.message().content() instanceof Message.Resolved) && passesStages(processed)) {
            processed.failures().forEach(failed -> note(failed.route().getLast(), false));
            processed.failures().forEach(failed -> pass(failed.route()));
            processed.routes().forEach(this::pass);
        }
    }

    private boolean passesStages(MessageResult processed) {
        List<Outcome.Failed> failures = processed.failures();
        for (Stage stage : BEFORE_GRAPH) {
            boolean passes = failures.isEmpty() || failures.getFirst().stage() != stage;
            if (!passes || applies(stage, processed.message())) {
                stages.computeIfAbsent(stage, _ -> new Gate()).note(record, passes);
            }
            if (!passes) {
                return false;
            }
        }
        return true;
    }

    private boolean applies(Stage stage, Message message) {
        return switch (stage) {
            case REPAIR -> !message.repair().isEmpty();
            case PREPARE -> !pipeline.prepare().isEmpty();
            case SCHEMA -> !pipeline.schema().fields().isEmpty();
            case READ, BRANCH, TRANSFORM, DELIVER -> true;
        };
    }

    private void pass(List<String> route) {
        route.forEach(id -> note(id, true));
    }

    private void note(String nodeId, boolean passes) {
        nodes.computeIfAbsent(nodeId, _ -> new Gate()).note(record, passes);
    }
}
