package dev.sluice.runtime.source.pull;

import com.mongodb.MongoException;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.platform.mongo.MongoLease;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.settings.Timeout;
import dev.sluice.runtime.source.spi.PullException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One process's attempt at a pull that is due. It holds the source's lease, has the driver work on another thread, and
 * stores the outcome. A pull that is broken off stays {@linkplain PullState#current current}, and so is due again.
 */
final class PullAttempt {
    private static final Logger LOG = LoggerFactory.getLogger(PullAttempt.class);
    private static final int RENEWALS_PER_TERM = 5;
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(2);
    private static final int LONGEST_ERROR = 1000;

    private final PullServices services;
    private final PullStore store;
    private final LiveSource source;
    private final Connector connector;
    private final CompletableFuture<Boolean> stopRequested = new CompletableFuture<>();

    PullAttempt(PullServices services, LiveSource source, Connector connector) {
        this.services = services;
        this.store = services.store();
        this.source = source;
        this.connector = connector;
    }

    /** Whether this is what a pull of that source, as it is now, would do. */
    boolean serves(LiveSource now) {
        return now.mayPull()
                && now.definition().options().equals(source.definition().options())
                && services.connectorOf(now).equals(Optional.of(connector));
    }

    /** Returns at once. */
    void stop() {
        stopRequested.complete(true);
    }

    /** Returns false if another process has the source. */
    boolean run(PullState seen) throws InterruptedException {
        MongoLease lease = store.lease(seen);
        if (!lease.tryAcquire()) {
            return false;
        }
        try {
            Optional<PullState> begun = store.begin(seen, source).filter(_ -> isStillWanted());
            if (begun.isPresent()) {
                pull(begun.get(), lease);
            }
            return true;
        } finally {
            lease.release();
        }
    }

    /** Asked after the pull has begun, so that a deletion either waits for the pull or is seen by it. */
    private boolean isStillWanted() {
        services.pipelines().refresh();
        return services.pipelines()
                .byId(source.pipeline().id())
                .flatMap(pipeline -> LiveSource.find(pipeline, source.id()))
                .filter(this::serves)
                .isPresent();
    }

    private void pull(PullState state, MongoLease lease) throws InterruptedException {
        var pull = new FencedPull(services, source, state);
        var error = new CompletableFuture<Optional<String>>();
        Scheduler.Task driver = services.scheduler()
                .after(
                        "pull " + source,
                        Duration.ZERO,
                        () -> error.complete(state.whyStopped(source).or(() -> drive(pull))));
        Optional<String> outcome;
        boolean ended;
        try {
            watch(pull, state, lease, error);
            ended = error.isDone();
            outcome = error.getNow(Optional.empty());
        } finally {
            pull.stop();
            driver.close();
        }
        boolean returned = driver.awaitEnd(TIME_TO_STOP);
        store.fence(state).filter(_ -> ended).ifPresent(left -> end(left, outcome.orElse(null), pull));
        if (returned) {
            pull.clearUp();
        }
    }

    /** Returns when the pull has an outcome, or is to be broken off. */
    private void watch(FencedPull pull, PullState state, MongoLease lease, CompletableFuture<Optional<String>> error)
            throws InterruptedException {
        var over = new CountDownLatch(1);
        var _ = CompletableFuture.anyOf(error, stopRequested).thenRun(over::countDown);
        Duration longestStall = Timeout.PULL_STALL.get();
        long progressAt = System.nanoTime();
        while (!over.await(Timeout.HEARTBEAT.get().toMillis() / RENEWALS_PER_TERM, TimeUnit.MILLISECONDS)) {
            if (store.reread(state).isEmpty() || !lease.tryAcquire()) {
                return;
            }
            if (pull.hasProgressed()) {
                progressAt = System.nanoTime();
            } else if (System.nanoTime() - progressAt > longestStall.toNanos()) {
                error.complete(Optional.of(pull.connector() + " gave nothing for " + longestStall.toMinutes()
                        + " minutes, so the pull was broken off. Check that it answers."));
            }
        }
    }

    /** Returns why the pull failed, if it did. */
    private Optional<String> drive(FencedPull pull) {
        try {
            services.drivers().pull(pull, connector, source.definition());
            return Optional.empty();
        } catch (PullException | ApiException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (MongoException e) {
            return Optional.of("Sluice's MongoDB did not store the pull's progress. See: sluice doctor");
        } catch (InterruptedException | CancellationException e) {
            return Optional.of("The pull was broken off.");
        } catch (RuntimeException | Error e) {
            // A library's message may quote a secret or a record.
            LOG.error("A pull of {} threw {} at {}", source, e.getClass().getName(), List.of(e.getStackTrace()));
            return Optional.of("Sluice failed in a way that it should not ("
                    + e.getClass().getSimpleName() + "). Its log says where. Please report this.");
        }
    }

    private void end(PullState state, @Nullable String error, FencedPull pull) {
        store.end(state, error == null ? null : Values.truncate(error, LONGEST_ERROR), pull.comeBackAt());
        if (error != null && state.failing() == null) {
            LOG.warn("A pull of {} has failed, and will be tried again. The reason is in: sluice sources list", source);
        } else if (error == null && state.failing() != null) {
            LOG.info("Pulls of {} work again.", source);
        }
    }
}
