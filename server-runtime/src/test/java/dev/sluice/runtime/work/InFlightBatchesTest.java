package dev.sluice.runtime.work;

import static dev.sluice.runtime.work.InFlightBatches.State.DELIVERED;
import static dev.sluice.runtime.work.InFlightBatches.State.LOGGED;
import static dev.sluice.runtime.work.InFlightBatches.State.LOGGING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The test ends each delivery and each logging itself, so it decides the order. Batches are numbered from 0. */
class InFlightBatchesTest implements InFlightBatches.Steps<Batch> {
    private static final Problem DOWN = Problem.of(Problem.Type.TARGET_UNAVAILABLE, "db is down", "Wait.");

    private final List<CompletableFuture<List<Problem>>> deliveries = new CopyOnWriteArrayList<>();
    private final List<CompletableFuture<Boolean>> logs = new CopyOnWriteArrayList<>();
    private final List<Integer> checkpoints = new ArrayList<>();
    private final InFlightBatches<Batch> batches = new InFlightBatches<>(this, 5);

    @AfterEach
    void close() {
        batches.close();
    }

    @Test
    void aBatchIsLoggedOnlyWhenAllBeforeItAreDeliveredAndCheckpointedOnlyAfterThem() throws Exception {
        submit(2);

        delivered(1);
        assertThat(List.of(batches.count(DELIVERED), batches.count(LOGGING))).containsExactly(1L, 0L);
        delivered(0);
        assertThat(batches.count(LOGGING)).isEqualTo(2);
        logged(1);
        assertThat(checkpoints).isEmpty();
        logged(0);

        assertThat(checkpoints).containsExactly(0, 1);
        assertThat(batches.isEmpty()).isTrue();
    }

    @Test
    void threeAreDeliveredAtOnceAndNoMoreThanTheCapacityPassTheCheckpoint() throws Exception {
        submit(3);
        assertThat(batches.hasRoom()).isFalse();
        delivered(0);
        delivered(1);
        delivered(2);
        submit(2);
        assertThat(batches.hasRoom()).isFalse();

        logged(0);

        assertThat(batches.hasRoom()).isTrue();
    }

    @Test
    void anOutageLetsEarlierBatchesFinishAndKeepsLaterOnesUnlogged() throws Exception {
        submit(3);
        delivered(1, DOWN);
        assertThat(batches.hasRoom()).isFalse();
        delivered(0);
        logged(0);
        assertThat(batches.outage()).isEmpty();

        delivered(2);

        assertThat(batches.outage()).contains(DOWN);
        assertThat(checkpoints).containsExactly(0);
        assertThat(batches.count(LOGGING) + batches.count(LOGGED)).isZero();
        assertThat(batches.results()).map(result -> result.id(0).toString()).containsExactly("1", "2");
    }

    @Test
    void aFailedStepIsThrownAfterTheBatchesBeforeItAndTheCheckpointNeverPassesIt() throws Exception {
        submit(3);
        delivered(0);
        delivered(1);
        delivered(2);
        logged(2);
        logs.get(1).completeExceptionally(new StaleWorkerException());
        advance();

        assertThatThrownBy(() -> logged(0)).isInstanceOf(StaleWorkerException.class);
        assertThat(checkpoints).containsExactly(0);
    }

    @Test
    void theWorstCaseTakesEveryUndeliveredRecordAsFailed() throws Exception {
        submit(3);
        delivered(1);

        assertThat(batches.worstCase()).isEqualTo(new RecordCounts(1, 0, 2));
        assertThat(batches.advance(Duration.ZERO)).isFalse();
    }

    @Test
    void inAnyOrderOfEventsEveryBatchIsCheckpointedOnceAndInOrder() throws Exception {
        var random = new Random(14);
        while (checkpoints.size() < 300) {
            int some = checkpoints.size() + random.nextInt(5);
            if (batches.hasRoom() && deliveries.size() < 300) {
                submit(1);
            } else if (some < deliveries.size() && !deliveries.get(some).isDone()) {
                delivered(some);
            } else if (some < deliveries.size()
                    && !logs.get(some).isDone()
                    && deliveries.subList(0, some).stream().allMatch(Future::isDone)) {
                logged(some);
            }
            assertThat(logs.subList(0, checkpoints.size())).allMatch(Future::isDone);
        }

        assertThat(checkpoints).isEqualTo(IntStream.range(0, 300).boxed().toList());
    }

    @Override
    public BatchResult deliver(Batch batch) {
        List<Outcome.Failed> failures = await(deliveries.get(number(batch.id(0)))).stream()
                .map(problem -> new Outcome.Failed(Stage.DELIVER, List.of("end"), null, Json.object(), problem))
                .toList();
        Verdict verdict = failures.isEmpty() ? Verdict.DELIVERED : Verdict.FAILED;
        return new BatchResult(
                batch::id,
                List.of(new MessageResult(batch.message(0), verdict, failures, List.of(), DeliveryHistory.NONE)));
    }

    @Override
    public void log(BatchResult result) {
        await(logs.get(number(result.id(0))));
    }

    @Override
    public void checkpoint(Batch batch, BatchResult result) {
        checkpoints.add(number(batch.id(0)));
    }

    private void submit(int count) {
        for (int i = 0; i < count; i++) {
            Metadata metadata = Metadata.ofEvent(new PipelineIds("o", "p", "l"), "" + deliveries.size(), Instant.EPOCH);
            deliveries.add(new CompletableFuture<>());
            logs.add(new CompletableFuture<>());
            batches.submit(new Batch.OfMessages(List.of(Message.ofEvent(metadata, Json.object())), false));
        }
    }

    private void delivered(int batch, Problem... problems) throws InterruptedException {
        deliveries.get(batch).complete(List.of(problems));
        advance();
    }

    private void logged(int batch) throws InterruptedException {
        logs.get(batch).complete(true);
        advance();
    }

    private void advance() throws InterruptedException {
        assertThat(batches.advance(Duration.ofMinutes(1))).isTrue();
    }

    private static int number(MessageId id) {
        return Integer.parseInt(id.toString());
    }

    private static <T> T await(Future<T> step) {
        try {
            return step.get();
        } catch (InterruptedException e) {
            throw new CancellationException("The batches were closed.");
        } catch (ExecutionException e) {
            throw (RuntimeException) e.getCause();
        }
    }
}
