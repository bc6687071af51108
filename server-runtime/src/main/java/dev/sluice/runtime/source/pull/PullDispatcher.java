package dev.sluice.runtime.source.pull;

import com.mongodb.MongoException;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.schedule.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts each pull that is due on a thread of its own, and stops those that an edit has overtaken. Between rounds it
 * sleeps until the next pull is due or the catalog changes. Any number of processes may run one.
 */
final class PullDispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PullDispatcher.class);

    /** Bounds the delay after the clock is set, or the machine has slept. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    private static final Duration RETRY_PAUSE = Duration.ofSeconds(3);
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(4);

    private final PullServices services;
    private final PullStore store;
    private final Predicate<String> servesQueue;
    private final Map<String, Started> started = new ConcurrentHashMap<>();

    /** By state id, each source as the last round saw it. */
    private Map<String, Setup> setups = Map.of();

    private final Scheduler.Task rounds;

    private record Started(PullAttempt attempt, CountDownLatch ended) {}

    private record Setup(PipelineSource definition, Optional<Connector> connector) {}

    PullDispatcher(PullServices services, Predicate<String> servesQueue) {
        this.services = services;
        this.store = services.store();
        this.servesQueue = servesQueue;
        this.rounds = services.scheduler().repeat("start pulls", LONGEST_PAUSE, RETRY_PAUSE, this::round);
    }

    /** Returns at once. */
    void wake() {
        rounds.wake();
    }

    /** Gives the pulls time to release their leases, so that the next process need not wait for those to expire. */
    @Override
    public void close() {
        rounds.close();
        long deadline = System.nanoTime() + TIME_TO_STOP.toNanos();
        started.values().forEach(pull -> pull.attempt().stop());
        try {
            for (Started pull : started.values()) {
                var _ = pull.ended().await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns the pause before the next. */
    private Duration round() {
        Map<String, LiveSource> sources = services.pipelines().allCached().stream()
                .flatMap(pipeline -> LiveSource.of(pipeline).stream())
                .collect(Collectors.toMap(LiveSource::stateId, Function.identity()));
        stopOvertaken(sources);
        Map<String, PullState> states = store.all();
        retireAbsent(sources, states);
        Map<String, Setup> before = setups;
        setups = new HashMap<>();
        Instant next = Instant.now().plus(LONGEST_PAUSE);
        for (LiveSource source : sources.values()) {
            var setup = new Setup(source.definition(), services.connectorOf(source));
            setups.put(source.stateId(), setup);
            PullState state = states.get(source.stateId());
            if (!retryIfEdited(state, before.getOrDefault(source.stateId(), setup), setup)) {
                next = ObjectUtils.min(next, startIfIdle(source, setup, state));
            }
        }
        return Duration.between(Instant.now(), next);
    }

    private void stopOvertaken(Map<String, LiveSource> sources) {
        started.forEach((id, pull) -> {
            LiveSource now = sources.get(id);
            if (now == null || !isMine(now) || !pull.attempt().serves(now)) {
                pull.attempt().stop();
            }
        });
    }

    private void retireAbsent(Map<String, LiveSource> sources, Map<String, PullState> states) {
        for (PullState state : states.values()) {
            if (sources.containsKey(state.id())) {
                store.notePresent(state);
            } else {
                retire(state);
            }
        }
    }

    /** Makes a failing source due in the next round if it or its connector has changed, and returns whether it did. */
    private boolean retryIfEdited(@Nullable PullState state, Setup before, Setup now) {
        if (state == null || state.failing() == null || now.equals(before)) {
            return false;
        }
        store.retryNow(state);
        wake();
        return true;
    }

    /** Returns when to look at the source again. */
    private Instant startIfIdle(LiveSource source, Setup setup, @Nullable PullState state) {
        if (!isMine(source) || started.containsKey(source.stateId())) {
            return Instant.MAX;
        }
        Optional<PullState> opened = state != null && !state.removed() ? Optional.of(state) : store.open(source);
        return opened.isPresent() && setup.connector().isPresent()
                ? startIfDue(source, setup.connector().get(), opened.get())
                : Instant.MAX;
    }

    private boolean isMine(LiveSource source) {
        return source.mayPull() && servesQueue.test(source.pipeline().taskQueue());
    }

    /** The state may be that of a pipeline or a version which this process has not heard of yet. */
    private void retire(PullState state) {
        Optional<LivePipeline> pipeline = services.pipelines().byId(state.pipelineId());
        if (state.removed() || (pipeline.isEmpty() && services.pipelines().wasDeleted(state.pipelineId()))) {
            store.remove(state);
        } else if (pipeline.filter(live -> live.version() > state.version()
                        && LiveSource.find(live, state.sourceId()).isEmpty())
                .isPresent()) {
            store.noteAbsent(state, Instant.now());
        }
    }

    /** Returns when to look at the source again. The end of an attempt begins a round. */
    private Instant startIfDue(LiveSource source, Connector connector, PullState state) {
        Instant now = Instant.now();
        Instant due = state.due(source, now);
        if (due.isAfter(now)) {
            return due;
        }
        var pull = new Started(new PullAttempt(services, source, connector), new CountDownLatch(1));
        started.put(state.id(), pull);
        services.scheduler().after("watch " + source, Duration.ZERO, () -> {
            try {
                attempt(pull, source, state);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                started.remove(state.id());
                wake();
            }
        });
        return Instant.MAX;
    }

    private static void attempt(Started pull, LiveSource source, PullState state) throws InterruptedException {
        boolean ran = false;
        try {
            ran = pull.attempt().run(state);
        } catch (MongoException | ApiException e) {
            LOG.debug("A pull of {} waits for Sluice's own stores: {}", source, e.toString());
        } finally {
            pull.ended().countDown();
            if (!ran) {
                Thread.sleep(RETRY_PAUSE);
            }
        }
    }
}
