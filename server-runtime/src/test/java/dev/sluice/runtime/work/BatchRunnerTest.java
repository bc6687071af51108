package dev.sluice.runtime.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.TargetCounts;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.spi.EffectListener;
import dev.sluice.runtime.target.spi.EffectListener.Effect;
import dev.sluice.runtime.target.spi.TargetWriter.Delivery;
import dev.sluice.runtime.target.spi.TargetWriter.DeliveryFailure;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A record with {@code n} 1 is delivered, with 2 refused by its target, with 3 meets an outage, with 4 is filtered, and with 0 replaces a row. */
class BatchRunnerTest implements FailureRecorder {
    private static final PipelineIds IDS = new PipelineIds("o", "p", "l");
    private static final Pipeline PIPELINE = Pipeline.parse(Json.read("""
            {"pipelineCode": "p", "startNodeId": "pick",
             "nodes": {
               "pick": {"type": "condition-branching",
                        "filters": {"few": {"filter": {"check": {"key": "n", "operator": "lt", "value": 4}}, "next": ["end"]}}},
               "end": {"type": "end", "target_id": "t"}},
             "targets": {"t": {"connector": "local-mongodb", "collection": "t"}}}
            """, JsonNode.class), Map.of());

    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final BatchRunner runner = new BatchRunner(
            (_, _) -> this::deliver, this, (_, batch, _) -> calls.add("count " + batch.counts()), (_, batch) -> batch);
    private boolean outageFailsRecords = true;
    private boolean stale;
    private Map<MessageId, DeliveryHistory> partial = Map.of();

    @Test
    void aBatchIsDeliveredThenLoggedThenCountedAndOnlyItsExceptionsAreLogged() {
        runner.run(batch(1, 2, 3, 4, 1), policy());

        assertThat(calls)
                .containsExactly(
                        "deliver [m0.t.1, m1.t.1, m2.t.1, m4.t.1]",
                        "log [m1, m2]",
                        "count " + new RecordCounts(2, 1, 2));
    }

    @Test
    void aRecordThatWillBeSentAgainAfterAnOutageIsNotCounted() {
        outageFailsRecords = false;

        runner.run(batch(1, 2, 3), policy());

        assertThat(calls).endsWith("count " + new RecordCounts(1, 0, 1));
    }

    @Test
    void aStaleWorkerLogsAndCountsNothing() {
        stale = true;

        assertThatThrownBy(() -> runner.run(batch(2), policy())).isInstanceOf(StaleWorkerException.class);
        assertThat(calls).containsExactly("deliver [m0.t.1]");
    }

    @Test
    void recordsOnOneRouteShareAResultButKeepTheirOwnDeliveryIds() {
        BatchResult result = runner.process(batch(1, 4, 1, 1), policy());
        List<Integer> groups = new ArrayList<>();
        result.forEachGroup((_, records) -> groups.add(records));

        assertThat(groups).containsExactlyInAnyOrder(3, 1);
        assertThat(result.history(2).delivered())
                .map(arrival -> arrival.id().toString())
                .containsExactly("m2.t.1");
    }

    @Test
    void aPartialDeliveryIsNotRepeatedAndIsNoException() {
        partial =
                Map.of(MessageId.of("m1"), runner.process(batch(1, 1), policy()).history(1));
        calls.clear();

        runner.run(batch(1, 1), policy());

        assertThat(calls).containsExactly("deliver [m0.t.1]", "log []", "count " + new RecordCounts(2, 0, 0));
    }

    @Test
    void effectsAreCountedByGroupAndSurviveAsPartialDeliveries() {
        BatchResult first = runner.process(batch(1, 0, 0, 4, 3), policy());
        List<Integer> groups = new ArrayList<>();
        first.forEachGroup((_, records) -> groups.add(records));
        assertThat(groups).containsExactlyInAnyOrder(1, 2, 1, 1);
        assertThat(first.effects().toApi()).isEqualTo(Map.of("t", new TargetCounts(1, 2, 0, Map.of())));

        partial = Map.of(first.id(1), Json.read(Json.text(first.history(1)), DeliveryHistory.class));
        assertThat(runner.process(batch(1, 1, 0, 4, 1), policy()).effects().toApi())
                .isEqualTo(Map.of("t", new TargetCounts(2, 2, 0, Map.of())));
    }

    private BatchPolicy policy() {
        var pipeline = new LivePipeline(IDS, PipelineRef.parse("acme/markets/p"), 1, PIPELINE, "default");
        return new BatchPolicy(
                new Attempt(pipeline, "W", "w", "a"),
                Duration.ZERO,
                outageFailsRecords,
                this::fence,
                () -> {},
                partial,
                ConcurrentHashMap.newKeySet());
    }

    private void fence() {
        if (stale) {
            throw new StaleWorkerException();
        }
    }

    @Override
    public List<Message> attachHistory(PipelineIds pipeline, List<Message> messages) {
        return messages;
    }

    @Override
    public void record(Attempt attempt, List<MessageResult> batch) {
        calls.add("log " + batch.stream().map(result -> result.message().id()).toList());
    }

    private List<DeliveryFailure> deliver(List<Delivery> deliveries, EffectListener effects) {
        calls.add("deliver " + deliveries.stream().map(Delivery::deliveryId).toList());
        List<DeliveryFailure> failures = new ArrayList<>();
        for (Delivery delivery : deliveries) {
            int n = delivery.data().path("n").asInt();
            Problem.Type type = n == 2 ? Problem.Type.TARGET_REFUSED : Problem.Type.TARGET_UNAVAILABLE;
            if (n == 0) {
                effects.report(delivery, Effect.REPLACED);
            } else if (n > 1) {
                failures.add(DeliveryFailure.of(delivery, Problem.of(type, "No", "Try again.")));
            }
        }
        return failures;
    }

    private static Batch batch(int... numbers) {
        return new Batch.OfMessages(
                IntStream.range(0, numbers.length)
                        .mapToObj(i -> Message.ofEvent(
                                Metadata.ofEvent(IDS, "m" + i, Instant.EPOCH),
                                Json.object().put("n", numbers[i])))
                        .toList(),
                true);
    }
}
