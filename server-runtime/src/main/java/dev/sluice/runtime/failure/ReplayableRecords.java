package dev.sluice.runtime.failure;

import com.mongodb.client.ClientSession;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailureIndex;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LogRef;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.failure.query.FailureFinder;
import dev.sluice.runtime.failure.query.FailureQuery;
import dev.sluice.runtime.failure.query.FailureScopes;
import dev.sluice.runtime.work.Attempt;
import dev.sluice.runtime.work.DeliveryHistory;
import dev.sluice.runtime.work.Message;
import dev.sluice.runtime.work.MessageResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a replay needs of the index: to select records, claim them, load them and settle them. Thread-safe. */
public record ReplayableRecords(
        FailureIndex index,
        FailureScopes scopes,
        FailureFinder finder,
        LogBucket bucket,
        SensitiveLogs sensitive,
        IndexingRecorder recorder) {

    /** {@code bytes} is about how much memory the record takes. */
    public record Selected(String failureId, String messageId, int bytes) {

        public static Selected of(IndexedFailure failure) {
            return new Selected(failure.id(), failure.messageId(), failure.log().bytes());
        }
    }

    /** A record read from its newest log, with its history. */
    public sealed interface Loaded {
        record Ready(Selected record, Message message) implements Loaded {}

        record Lost(Selected record, String reason) implements Loaded {}
    }

    /** The records that a job has claimed, and the earlier candidates that it could not claim. */
    public record Claim(List<Selected> won, List<Selected> refused) {}

    /** The current version of the pipeline that a selection names. Refuses a selection that cannot be replayed. */
    public LivePipeline pipeline(Selection selection) {
        FailureFinder.check(selection);
        return scopes.pipeline(scopes.require(selection.pipeline()))
                .orElseThrow(
                        () -> ApiException.invalid(
                                "Sluice knows " + selection.pipeline() + " only from its failure logs, so"
                                        + " there is nothing to replay them through. Export them, and send the records to a pipeline."));
    }

    /** Passes on each record that has an open failure in the selection, newest first, for about half a second. */
    public Progress select(
            PipelineIds pipeline, Selection selection, @Nullable String after, Consumer<List<Selected>> parts) {
        FailureQuery query =
                finder.query(PipelineFailureScope.of(pipeline), selection.restrictedTo(FailureStatus.OPEN));
        return finder.scan(
                query,
                after,
                Long.MAX_VALUE,
                part -> parts.accept(finder.oneForEachRecord(query, part).stream()
                        .map(Selected::of)
                        .toList()));
    }

    /** Loads records in the given order. The logs are read a few at a time, as the stream is consumed. */
    public Stream<Loaded> load(List<Selected> records) {
        Map<String, FailedRecordState> states =
                index.records().ofFailures(records.stream().map(Selected::failureId));
        return LogBucket.inParallel(
                records, record -> load(record, states.get(IndexedFailure.recordId(record.failureId()))));
    }

    /**
     * Claims the first {@code most} of the candidates that are open and free. {@code alongside} joins the transaction,
     * and can undo it by throwing.
     */
    public Claim claim(
            PipelineIds pipeline,
            String job,
            List<Selected> candidates,
            int most,
            BiConsumer<ClientSession, Claim> alongside) {
        List<String> messageIds = candidates.stream().map(Selected::messageId).toList();
        return index.writer().change(PipelineFailureScope.of(pipeline), messageIds, (open, session) -> {
            var claim = new Claim(new ArrayList<>(), new ArrayList<>());
            for (Selected candidate : candidates) {
                if (claim.won().size() < most) {
                    (open.apply(candidate.messageId()).claim(job) ? claim.won() : claim.refused()).add(candidate);
                }
            }
            alongside.accept(session, claim);
            return claim;
        });
    }

    /**
     * Logs or resolves each record, and releases all that were {@code claimed}. For a record that met an outage, only
     * its completed deliveries are stored. {@code alongside} runs in the same transaction.
     *
     * @param attempt its id is the job's
     */
    public void settle(
            Attempt attempt, List<Selected> claimed, List<MessageResult> batch, Consumer<ClientSession> alongside) {
        List<MessageResult> finished =
                batch.stream().filter(processed -> processed.outage().isEmpty()).toList();
        recorder.record(
                attempt, finished, claimed.stream().map(Selected::messageId).toList(), (open, session) -> {
                    batch.forEach(
                            processed -> open.apply(processed.message().id()).addHistory(processed.history()));
                    recorder.countEffects(session, attempt, batch, open);
                    claimed.forEach(record -> open.apply(record.messageId()).release(attempt.id()));
                    alongside.accept(session);
                    return true;
                });
    }

    private Loaded load(Selected record, @Nullable FailedRecordState state) {
        if (state == null || state.logs().isEmpty()) {
            return new Loaded.Lost(record, "The record's logs have been deleted.");
        }
        StoredLog stored = bucket.read(state.logs().getLast());
        return switch (sensitive.decrypt(stored)) {
            case StoredLog.Found whole ->
                new Loaded.Ready(
                        record,
                        LoggedMessages.of(whole.log())
                                .withHistory(history(state))
                                .withHidden(sensitive.hiddenIn((StoredLog.Found) stored)));
            case StoredLog.Unusable unusable -> new Loaded.Lost(record, unusable.explanation());
        };
    }

    /** An index that was rebuilt, or made by a release up to 3, does not say what a target was first offered, but the logs do. */
    private DeliveryHistory history(FailedRecordState state) {
        DeliveryHistory history = state.history();
        for (LogRef log : state.logs()) {
            if (history.lacksOffers() && sensitive.decrypt(bucket.read(log)) instanceof StoredLog.Found found) {
                history = history.followedBy(DeliveryHistory.of(found.log())).followedBy(state.history());
            }
        }
        return history;
    }
}
