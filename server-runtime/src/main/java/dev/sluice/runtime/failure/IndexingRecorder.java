package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.ClientSession;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.correction.CorrectionStore;
import dev.sluice.runtime.failure.export.Corrections;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.EffectCounts;
import dev.sluice.runtime.work.FailureRecorder;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * Logs failures in three steps: reserve the keys in the index, put the objects, open the failures. A batch that is
 * retried after any step gets the same keys, so nothing is logged twice and nothing is shown before it is stored.
 */
public record IndexingRecorder(
        FailureIndex index,
        LogBucket bucket,
        SensitiveLogs sensitive,
        FailureRetention retention,
        CorrectionStore corrections)
        implements FailureRecorder {

    /** Parts of a batch overlap, so that the bucket and the index are busy at the same time. */
    private static final int PARTS_AT_ONCE = 4;

    private static final Duration REPLAY_PAUSE = Duration.ofMillis(100);

    private record PendingLogs(DeliveryHistory history, List<LocatedLog> logs) {}

    /** A log with its reserved key. It is {@code written} if an earlier try got as far as opening its failure. */
    private record Reserved(LocatedLog located, boolean written) {}

    @Override
    public List<Message> attachHistory(PipelineIds pipeline, List<Message> messages) {
        PipelineFailureScope scope = PipelineFailureScope.of(pipeline);
        List<Message> corrected = new Corrections(index.records(), bucket, sensitive).apply(scope, messages);
        Map<String, FailedRecordState> known = statesAfterReplays(scope, corrected);
        if (known.isEmpty()) {
            return corrected;
        }
        return corrected.stream()
                .map(message -> {
                    FailedRecordState state = known.get(message.id());
                    return state == null ? message : state.applyTo(message);
                })
                .toList();
    }

    /** A row that a replay has claimed has no outcome yet, so its run waits for the replay's batch. Events do not wait. */
    private Map<String, FailedRecordState> statesAfterReplays(PipelineFailureScope scope, List<Message> messages) {
        List<String> ids = messages.stream().map(Message::id).toList();
        while (true) {
            Map<String, FailedRecordState> known = new HashMap<>();
            index.records().covering(scope, ids).forEach(state -> known.put(state.messageId(), state));
            if (known.isEmpty()
                    || messages.stream()
                            .filter(message -> message.source() != null)
                            .map(message -> known.get(message.id()))
                            .noneMatch(state -> state != null && state.claimedBy() != null)) {
                return known;
            }
            try {
                Thread.sleep(REPLAY_PAUSE);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("The wait for a replay was interrupted.");
            }
        }
    }

    @Override
    public void record(Attempt attempt, List<MessageResult> batch) {
        List<MessageResult> changed =
                batch.stream().filter(MessageResult::isRecorded).toList();
        // Not Gatherers.mapConcurrent, which ignores an interrupt. A cancelled run would log all of its batches first.
        try (var threads =
                Executors.newFixedThreadPool(PARTS_AT_ONCE, Thread.ofVirtual().factory())) {
            List<Future<?>> parts = changed.stream()
                    .gather(Gatherers.windowFixed(FailureIndexWriter.BATCH))
                    .<Future<?>>map(part -> threads.submit(() -> record(attempt, part, List.of(), (_, _) -> true)))
                    .toList();
            try {
                for (Future<?> part : parts) {
                    part.get();
                }
            } catch (ExecutionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("The logging of failures was interrupted.");
            } finally {
                threads.shutdownNow();
            }
        }
    }

    /** {@code alongside} runs in the last transaction, and gets the records of the batch and of {@code others}. */
    void record(Attempt attempt, List<MessageResult> batch, List<String> others, FailureIndexWriter.Work<?> alongside) {
        PipelineFailureScope scope = PipelineFailureScope.of(attempt.pipeline().ids());
        Map<String, List<Reserved>> logs = reserve(
                scope,
                attempt,
                batch.stream().filter(result -> !result.failures().isEmpty()).toList());
        bucket.put(logs.values().stream()
                .flatMap(List::stream)
                .filter(log -> !log.written())
                .map(Reserved::located)
                .toList());
        List<String> messageIds = Stream.concat(
                        batch.stream().map(result -> result.message().id()), others.stream())
                .toList();
        Consumer<ClientSession> noteCorrections = corrections.changesBy(attempt, batch);
        List<FailedRecordState> withDiscardedLogs = index.writer().change(scope, messageIds, (open, session) -> {
            for (MessageResult result : batch) {
                Message message = result.message();
                FailedRecord failedRecord = open.apply(message.id());
                failedRecord.addHistory(result.history());
                List<Reserved> reserved = logs.get(message.id());
                if (reserved == null) {
                    failedRecord.pass(result.verdict());
                    Attempt.runOf(attempt.id()).ifPresent(failedRecord::noteRun);
                } else {
                    failedRecord.fail(reserved.stream().map(Reserved::located).toList(), isEdited(message));
                }
            }
            countEffects(session, attempt, batch, open);
            noteCorrections.accept(session);
            alongside.apply(open, session);
            return messageIds.stream()
                    .map(open)
                    .map(FailedRecord::state)
                    .filter(state -> !state.discarded().isEmpty())
                    .toList();
        });
        retention.deleteDiscarded(scope, withDiscardedLogs);
    }

    /** Adds the records' new effects to the runs that first read them, and to the run of a corrected export. */
    void countEffects(
            ClientSession session, Attempt attempt, List<MessageResult> batch, Function<String, FailedRecord> open) {
        Map<String, List<EffectCounts.Count>> byRun = new HashMap<>();
        for (MessageResult result : batch) {
            List<EffectCounts.Count> effects = open.apply(result.message().id())
                    .takeUncountedEffects(Attempt.runOf(attempt.id()).orElse(null));
            if (!effects.isEmpty()) {
                Stream.concat(
                                Stream.ofNullable(result.message().metadata().runId()),
                                Attempt.runOf(attempt.id()).stream())
                        .distinct()
                        .forEach(run -> byRun.computeIfAbsent(run, _ -> new ArrayList<>())
                                .addAll(effects));
            }
        }
        byRun.forEach((run, effects) -> index.runs().addEffects(session, run, EffectCounts.sum(effects.stream())));
    }

    private Map<String, List<Reserved>> reserve(
            PipelineFailureScope scope, Attempt attempt, List<MessageResult> failed) {
        if (failed.isEmpty()) {
            return Map.of();
        }
        // Logs are created in the batch's order, because failures are listed and replayed by the times of their logs.
        Map<String, PendingLogs> byId = new HashMap<>();
        failed.forEach(result -> byId.put(
                result.message().id(),
                new PendingLogs(
                        result.history(),
                        attempt.logs(result).stream()
                                .map(log -> sensitive.encrypt(
                                        log,
                                        result.message()
                                                .sensitive(attempt.pipeline().pipeline())))
                                .map(log -> located(scope, attempt, log))
                                .toList())));
        BiFunction<String, FailedRecord, List<Reserved>> reserve = (messageId, failedRecord) -> {
            PendingLogs pending = Objects.requireNonNull(byId.get(messageId));
            failedRecord.addHistory(pending.history());
            return failedRecord.reserveAll(pending.logs()).stream()
                    .map(located -> new Reserved(located, failedRecord.isLogged(located)))
                    .toList();
        };
        boolean firstFailures =
                failed.stream().allMatch(result -> result.message().history() == null);
        return firstFailures
                ? index.writer().createEach(scope, byId.keySet(), reserve)
                : index.writer().changeEach(scope, byId.keySet(), reserve);
    }

    private static LocatedLog located(PipelineFailureScope scope, Attempt attempt, FailureLog log) {
        String activity =
                attempt.activityName(Objects.requireNonNull(log.context()).stage());
        return new LocatedLog(
                LogRef.of(LogKeys.of(scope, log.messageId(), activity, log.timestamp()), log, Json.bytes(log).length),
                log);
    }

    private static boolean isEdited(Message message) {
        return message.content() instanceof Message.Parsed(JsonNode original, ObjectNode record)
                && !original.equals(record);
    }
}
