package dev.sluice.benchmarks.failures;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Fills the index with failures of {@link PricePipeline}, numbered from the oldest. It indexes them as a reindex does,
 * but writes no objects: a million of those would take most of an hour, and nothing that is measured reads them.
 */
public final class GeneratedFailures {
    private static final int REPORT_EVERY = 100 * FailureIndexWriter.BATCH;
    private static final Duration SPAN = Duration.ofDays(30);

    private final Instant end = Instant.now();
    private final int size;

    public GeneratedFailures(int size) {
        this.size = size;
    }

    int size() {
        return size;
    }

    public void into(BenchRuntime runtime) {
        runtime.apply(PricePipeline.BUNDLE);
        var attempt = new Attempt(PricePipeline.live(runtime.api()), "EventWorkflow", "bench", "bench");
        PipelineFailureScope scope = PipelineFailureScope.of(attempt.pipeline().ids());
        try (Mongo mongo = runtime.openMongo()) {
            FailureIndexWriter index = FailureIndex.open(mongo).writer();
            for (int from = 0; from < size; from += FailureIndexWriter.BATCH) {
                if (from % REPORT_EVERY == 0) {
                    System.err.printf(Locale.ROOT, "Indexed %,d of %,d failures.%n", from, size);
                }
                List<LocatedLog> logs = IntStream.range(from, Math.min(size, from + FailureIndexWriter.BATCH))
                        .mapToObj(number -> log(attempt, scope, number))
                        .toList();
                index.change(
                        scope,
                        logs.stream().map(found -> found.log().messageId()).toList(),
                        (open, _) -> logs.stream()
                                .mapToInt(found ->
                                        open.apply(found.log().messageId()).addFoundLogs(List.of(found)))
                                .sum());
            }
        }
    }

    private LocatedLog log(Attempt attempt, PipelineFailureScope scope, int number) {
        Instant at = timeOf(number);
        String id = String.format(Locale.ROOT, "%012d", number);
        Message message = Message.ofEvent(Metadata.ofEvent(attempt.pipeline().ids(), id, at), record(number));
        var failed =
                (Outcome.Failed) message.outcomes(attempt.pipeline().pipeline()).getFirst();
        FailureLog log = attempt.logs(
                        new MessageResult(message, Verdict.FAILED, List.of(failed), List.of(), DeliveryHistory.NONE))
                .getFirst();
        String key = LogKeys.of(scope, message.id(), attempt.activityName(failed.stage()), at);
        return new LocatedLog(LogRef.of(key, log, Json.bytes(log).length), log).movedTo(key, at);
    }

    /** Failures lie evenly over the last thirty days. */
    Instant timeOf(int number) {
        return end.minusMillis(SPAN.toMillis() * (size - number) / size);
    }

    /** Four causes, from most of the records to one in a hundred; one has a different value each time. */
    private static ObjectNode record(int number) {
        ObjectNode record = Json.object()
                .put("symbol", "S" + number)
                .put("close", "10.5")
                .put("volume", "100")
                .put("day", "2026-03-15");
        int lot = number % 100;
        if (lot < 70) {
            return record.put("close", lot % 2 == 0 ? "n/a" : "tbd");
        }
        return lot < 90
                ? record.put("close", -number)
                : lot < 99 ? record.put("volume", "many") : record.put("day", "soon");
    }
}
