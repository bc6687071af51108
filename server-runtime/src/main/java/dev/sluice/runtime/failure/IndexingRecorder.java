package dev.sluice.runtime.failure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.failure.export.Corrections;
import dev.sluice.runtime.failure.index.FailedRecord;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailedRecordStore;
import dev.sluice.runtime.failure.index.FailureIndexWriter;
import dev.sluice.runtime.failure.log.LocatedLog;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogKeys;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.FailureRecorder;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/**
 * Logs failures in three moves: reserve the keys in the index, put the objects, open the failures. A batch that is
 * retried after any of them takes the same keys, so nothing is logged twice and nothing is shown before it is stored.
 */
public final class IndexingRecorder implements FailureRecorder {

    /** While the bucket takes one part's logs, the index takes another's. */
    private static final int PARTS_AT_ONCE = 4;

    private final FailureIndexWriter ledger;
    private final FailedRecordStore dossiers;
    private final LogBucket bucket;
    private final Corrections corrections;
    private final FailureRetention retention;

    private record Wanted(DeliveryHistory history, List<LocatedLog> logs) {}

    /** A log with its key; it needs no writing if an earlier try got as far as opening it. */
    private record Reserved(LocatedLog sighting, boolean written) {}

    IndexingRecorder(
            FailureIndexWriter ledger, FailedRecordStore dossiers, LogBucket bucket, FailureRetention retention) {
        this.ledger = ledger;
        this.dossiers = dossiers;
        this.bucket = bucket;
        this.corrections = new Corrections(dossiers, bucket);
        this.retention = retention;
    }

    @Override
    public List<Message> attachHistory(PipelineIds pipeline, List<Message> messages) {
        PipelineFailureScope shelf = PipelineFailureScope.of(pipeline);
        List<Message> meant = corrections.apply(shelf, messages);
        Map<String, FailedRecordState> known = new HashMap<>();
        dossiers.covering(shelf, meant.stream().map(Message::id).toList())
                .forEach(state -> known.put(state.messageId(), state));
        if (known.isEmpty()) {
            return meant;
        }
        return meant.stream()
                .map(message -> {
                    FailedRecordState state = known.get(message.id());
                    return state == null ? message : state.applyTo(message);
                })
                .toList();
    }

    @Override
    public void record(Attempt attempt, List<MessageResult> batch) {
        List<MessageResult> changed = batch.stream()
                .filter(processed -> !processed.failures().isEmpty()
                        || (processed.message().history() != null
                                && !(processed.message().content() instanceof Message.Resolved)))
                .toList();
        List<Callable<Object>> parts = changed.stream()
                .gather(Gatherers.windowFixed(FailureIndexWriter.BATCH))
                .map(part -> Executors.callable(() -> record(attempt, part, List.of(), (_, _) -> true)))
                .toList();
        if (!parts.isEmpty()) {
            sideBySide(parts);
        }
    }

    private static void sideBySide(List<Callable<Object>> parts) {
        try (ExecutorService threads =
                Executors.newFixedThreadPool(PARTS_AT_ONCE, Thread.ofVirtual().factory())) {
            for (Future<Object> part : threads.invokeAll(parts)) {
                part.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The logging of failures was interrupted.");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException known ? known : new CompletionException(e.getCause());
        }
    }

    /** {@code alongside} joins the last transaction, and gets the dossiers of the batch and of {@code others}. */
    void record(Attempt attempt, List<MessageResult> batch, List<String> others, FailureIndexWriter.Work<?> alongside) {
        PipelineFailureScope shelf = PipelineFailureScope.of(attempt.pipeline().ids());
        Map<String, List<Reserved>> logs = reserve(
                shelf,
                attempt,
                batch.stream()
                        .filter(processed -> !processed.failures().isEmpty())
                        .toList());
        bucket.put(logs.values().stream()
                .flatMap(List::stream)
                .filter(log -> !log.written())
                .map(Reserved::sighting)
                .toList());
        List<String> messageIds = Stream.concat(
                        batch.stream().map(processed -> processed.message().id()), others.stream())
                .toList();
        List<FailedRecordState> untidy = ledger.change(shelf, messageIds, (open, session) -> {
            for (MessageResult processed : batch) {
                Message message = processed.message();
                FailedRecord dossier = open.apply(message.id());
                dossier.addHistory(processed.history());
                List<Reserved> reserved = logs.get(message.id());
                if (reserved == null) {
                    dossier.pass(processed.verdict());
                } else {
                    dossier.fail(reserved.stream().map(Reserved::sighting).toList(), isEdited(message));
                }
            }
            alongside.apply(open, session);
            return messageIds.stream()
                    .map(open)
                    .map(FailedRecord::state)
                    .filter(state -> !state.discarded().isEmpty())
                    .toList();
        });
        retention.deleteDiscarded(shelf, untidy);
    }

    private Map<String, List<Reserved>> reserve(
            PipelineFailureScope shelf, Attempt attempt, List<MessageResult> failed) {
        if (failed.isEmpty()) {
            return Map.of();
        }
        // In the batch's order, since failures are listed and replayed by the times of their logs.
        Map<String, Wanted> byId = new HashMap<>();
        failed.forEach(processed -> byId.put(
                processed.message().id(),
                new Wanted(
                        processed.history(),
                        attempt.logs(processed).stream()
                                .map(log -> sighting(shelf, attempt, log))
                                .toList())));
        BiFunction<String, FailedRecord, List<Reserved>> reserve = (messageId, dossier) -> {
            Wanted wanted = Objects.requireNonNull(byId.get(messageId));
            dossier.addHistory(wanted.history());
            return wanted.logs().stream()
                    .map(dossier::reserve)
                    .map(sighting -> new Reserved(sighting, dossier.isLogged(sighting)))
                    .toList();
        };
        boolean firstFailures =
                failed.stream().allMatch(processed -> processed.message().history() == null);
        return firstFailures
                ? ledger.createEach(shelf, byId.keySet(), reserve)
                : ledger.changeEach(shelf, byId.keySet(), reserve);
    }

    private static LocatedLog sighting(PipelineFailureScope shelf, Attempt attempt, FailureLog log) {
        String activity =
                attempt.activityName(Objects.requireNonNull(log.context()).stage());
        return new LocatedLog(
                LogRef.of(LogKeys.of(shelf, log.messageId(), activity, log.timestamp()), log, Json.bytes(log).length),
                log);
    }

    private static boolean isEdited(Message message) {
        return message.content() instanceof Message.Parsed(JsonNode original, ObjectNode record)
                && !original.equals(record);
    }
}
