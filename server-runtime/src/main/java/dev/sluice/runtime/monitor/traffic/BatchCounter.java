package dev.sluice.runtime.monitor.traffic;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.runtime.work.BatchResult;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts one batch by verdict, stage and node. */
final class BatchCounter {
    private static final List<Stage> BEFORE_GRAPH = List.of(Stage.READ, Stage.REPAIR, Stage.PREPARE, Stage.SCHEMA);

    private BatchCounter() {}

    static TrafficSums of(Pipeline pipeline, BatchResult batch, boolean input) {
        var sums = new TrafficSums();
        batch.forEachGroup((result, records) -> {
            sums.addRecords(result.verdict(), records, input);
            if (!(result.message().content() instanceof Message.Resolved)
                    && addStages(sums, pipeline, result, records)) {
                nodes(result).forEach((id, passed) -> sums.addNode(id, passed, records));
            }
        });
        return sums;
    }

    /** False if the records failed or were dropped before they reached the graph. */
    private static boolean addStages(TrafficSums sums, Pipeline pipeline, MessageResult result, int records) {
        for (Stage stage : BEFORE_GRAPH) {
            if (!result.failures().isEmpty() && result.failures().getFirst().stage() == stage) {
                sums.addStage(stage, false, records);
                return false;
            }
            if (applies(stage, pipeline, result.message())) {
                sums.addStage(stage, true, records);
            }
            if (stage == Stage.PREPARE && result.routes().contains(List.<String>of())) {
                return false;
            }
        }
        return true;
    }

    private static boolean applies(Stage stage, Pipeline pipeline, Message message) {
        return switch (stage) {
            case REPAIR -> !message.repair().isEmpty();
            case PREPARE -> !pipeline.prepare().isEmpty();
            case SCHEMA -> !pipeline.schema().fields().isEmpty();
            case READ, BRANCH, TRANSFORM, DELIVER -> true;
        };
    }

    /** Whether the record passed each node. It may come to a node on several paths, and a failure on any one counts. */
    private static Map<String, Boolean> nodes(MessageResult result) {
        Map<String, Boolean> passed = new HashMap<>();
        result.routes().forEach(route -> route.forEach(id -> passed.put(id, true)));
        for (Outcome.Failed failed : result.failures()) {
            failed.route().forEach(id -> passed.putIfAbsent(id, true));
            passed.put(failed.route().getLast(), false);
        }
        return passed;
    }
}
