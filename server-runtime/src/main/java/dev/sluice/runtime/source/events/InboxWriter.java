package dev.sluice.runtime.source.events;

import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets requests share journaled writes, each of which costs as much CPU as some dozens of requests. It waits a moment for
 * as many as the last write had, so a lone sender never waits.
 */
final class InboxWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(InboxWriter.class);
    private static final Duration WRITE_TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LINGER = Duration.ofMillis(8);

    private final Consumer<Map<String, List<byte[]>>> inbox;
    private final IdempotencyKeys keys;
    private final BlockingQueue<Request> waiting = new LinkedBlockingQueue<>();
    private final Semaphore groupComplete = new Semaphore(0);
    private final Scheduler.Task writing;
    private volatile boolean closed;
    private volatile List<Request> beingWritten = List.of();
    private volatile int expected;

    enum Result {
        /** The events are on disk. */
        STORED,
        /** Nothing was stored, because the request's key belongs to another body. */
        KEY_TAKEN,
        /** The events may or may not be on disk, as with any request that breaks off. */
        UNKNOWN
    }

    private record Request(
            Map<String, List<byte[]>> eventsByPipeline,
            @Nullable KeyedRequest keyed,
            long since,
            CompletableFuture<Result> result) {}

    /** {@code inbox} makes one write of events, by the id of their pipeline. */
    InboxWriter(Consumer<Map<String, List<byte[]>>> inbox, IdempotencyKeys keys, Scheduler scheduler) {
        this.keys = keys;
        this.inbox = inbox;
        writing = scheduler.onPlatformThreads().after("write to the inbox", Duration.ZERO, this::run);
        scheduler.every("time out inbox writes", Duration.ofSeconds(1), this::giveUpOnOverdue);
    }

    /** The events were written with {@link Json#bytes}. */
    Result store(Map<String, List<byte[]>> eventsByPipeline, @Nullable KeyedRequest keyed) {
        var request = new Request(eventsByPipeline, keyed, System.nanoTime(), new CompletableFuture<>());
        waiting.add(request);
        if (waiting.size() + 1 >= expected) {
            groupComplete.release();
        }
        return closed ? Result.UNKNOWN : request.result().join();
    }

    @Override
    public void close() {
        closed = true;
        writing.close();
        giveUp(_ -> true);
    }

    /** Fails overdue requests. A timer for each request would add a tenth to its cost. */
    private void giveUpOnOverdue() {
        long now = System.nanoTime();
        try {
            if (giveUp(request -> now - request.since() > WRITE_TIMEOUT.toNanos())) {
                LOG.warn("MongoDB did not store events within {} seconds", WRITE_TIMEOUT.toSeconds());
            }
        } catch (OutOfMemoryError e) {
            // An error would end the scheduled task for good.
            LOG.warn("There was no memory to look for overdue requests");
        }
    }

    private boolean giveUp(Predicate<Request> which) {
        boolean any = false;
        for (Request request :
                Stream.concat(waiting.stream(), beingWritten.stream()).toList()) {
            any |= which.test(request) && request.result().complete(Result.UNKNOWN);
        }
        waiting.removeIf(request -> request.result().isDone());
        return any;
    }

    private void run() {
        try {
            while (true) {
                List<Request> group = new ArrayList<>(List.of(waiting.take()));
                linger();
                waiting.drainTo(group);
                beingWritten = group;
                Function<Request, Result> results = write(group);
                expected = group.size() + waiting.size();
                group.forEach(request -> request.result().complete(results.apply(request)));
                beingWritten = List.of();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The writer already holds the first request. */
    private void linger() throws InterruptedException {
        groupComplete.drainPermits();
        if (waiting.size() + 1 < expected) {
            var _ = groupComplete.tryAcquire(LINGER.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    private Function<Request, Result> write(List<Request> group) {
        try {
            Set<KeyedRequest> taken = keys.claim(
                    group.stream().map(Request::keyed).filter(Objects::nonNull).toList());
            Predicate<Request> refused = request -> request.keyed() != null && taken.contains(request.keyed());
            Map<String, List<byte[]>> byPipeline = new HashMap<>();
            group.stream()
                    .filter(refused.negate())
                    .forEach(request -> request.eventsByPipeline()
                            .forEach((pipelineId, events) -> byPipeline
                                    .computeIfAbsent(pipelineId, _ -> new ArrayList<>())
                                    .addAll(events)));
            if (!byPipeline.isEmpty()) {
                inbox.accept(byPipeline);
            }
            return request -> refused.test(request) ? Result.KEY_TAKEN : Result.STORED;
        } catch (RuntimeException | OutOfMemoryError e) {
            // This thread must outlive any one group, or no event is ever taken again.
            LOG.warn("{} requests could not be stored: {}", group.size(), e.toString());
            return _ -> Result.UNKNOWN;
        }
    }
}
