package dev.sluice.runtime.monitor.alert;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.lte;
import static com.mongodb.client.model.Updates.combine;
import static com.mongodb.client.model.Updates.set;
import static com.mongodb.client.model.Updates.unset;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.FindOneAndUpdateOptions;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import dev.sluice.domain.api.AlertApi.Sending;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends the messages of a collection, and keeps trying during an outage. Pipelines are served side by side, so a dead
 * connector keeps no other message back. Only a crash between sending and noting it repeats a message, under the same id.
 */
final class Outbox<M extends Outbox.Entry> {
    static final String SENDING = "sending";
    static final String TROUBLE = "sendingTrouble";
    private static final String PIPELINE = "pipelineId";
    private static final String SEND_AT = "sendAt";
    private static final Duration CLAIM_DURATION = Duration.ofMinutes(3);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(5);
    private static final Duration RETRY_LIMIT = Duration.ofDays(1);

    /** A stored message. Its document also has the fields that the outbox names. */
    interface Entry {
        String id();

        Instant at();
    }

    /** Tries once, and gives nothing if the message is dealt with. It is called from many threads. */
    @FunctionalInterface
    interface Sender<M> {
        Optional<Unsent> send(String pipelineId, M message) throws InterruptedException;
    }

    record Unsent(Problem problem, Duration retryAfter) {
        Unsent(Problem problem) {
            this(problem, Duration.ZERO);
        }
    }

    private final MongoCollection<M> messages;
    private final Sender<M> sender;
    private final Set<String> busy = ConcurrentHashMap.newKeySet();

    Outbox(MongoCollection<M> messages, Sender<M> sender) {
        this.messages = messages;
        this.sender = sender;
        messages.createIndex(Indexes.ascending(SEND_AT), new IndexOptions().sparse(true));
    }

    /** Starts sending the messages that are due, and returns at once. */
    void sendDue(Scheduler scheduler) {
        for (String pipelineId : messages.distinct(PIPELINE, lte(SEND_AT, Instant.now()), String.class)) {
            if (busy.add(pipelineId)) {
                scheduler.after("send a pipeline's messages", Duration.ZERO, () -> drain(pipelineId));
            }
        }
    }

    private void drain(String pipelineId) {
        try {
            for (M next = claim(pipelineId); next != null; next = claim(pipelineId)) {
                Optional<Unsent> unsent = sender.send(pipelineId, next);
                if (unsent.isEmpty()) {
                    finish(next, null);
                } else {
                    retryOrGiveUp(next, unsent.get());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            busy.remove(pipelineId);
        }
    }

    /** Takes the pipeline's oldest message that is due. Nobody else gets it for a while. */
    private @Nullable M claim(String pipelineId) {
        return messages.findOneAndUpdate(
                and(eq(PIPELINE, pipelineId), lte(SEND_AT, Instant.now())),
                set(SEND_AT, Instant.now().plus(CLAIM_DURATION)),
                new FindOneAndUpdateOptions().sort(Sorts.ascending("at", "_id")));
    }

    /** Each pause is as long as all the waiting before it. */
    private void retryOrGiveUp(M message, Unsent unsent) {
        Problem problem = unsent.problem();
        Duration waited = Duration.between(message.at(), Instant.now());
        if (problem.type() != Problem.Type.TARGET_UNAVAILABLE || waited.compareTo(RETRY_LIMIT) > 0) {
            finish(message, problem.cause());
            return;
        }
        Duration pause = Collections.max(
                List.of(SHORTEST_PAUSE, unsent.retryAfter(), Collections.min(List.of(waited, LONGEST_PAUSE))));
        messages.updateOne(
                eq(message.id()), combine(set(SEND_AT, Instant.now().plus(pause)), set(TROUBLE, problem.cause())));
    }

    /** With no {@code trouble}, it was sent. */
    private void finish(M message, @Nullable String trouble) {
        messages.updateOne(
                eq(message.id()),
                combine(
                        unset(SEND_AT),
                        set(SENDING, trouble == null ? Sending.SENT : Sending.FAILED),
                        set(TROUBLE, trouble)));
    }
}
