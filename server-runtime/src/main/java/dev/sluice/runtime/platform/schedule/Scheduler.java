package dev.sluice.runtime.platform.schedule;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs periodic and delayed work. Each task has its own thread, so it may block, and its runs never overlap. A run that
 * throws is logged under the task's name, and the task goes on. Thread-safe.
 */
public final class Scheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Scheduler.class);
    private static final Duration WARN_INTERVAL = Duration.ofMinutes(1);

    private final ThreadFactory threads;
    private final Set<Task> tasks;
    private final AtomicBoolean closed;

    public Scheduler() {
        this(Thread.ofVirtual().factory(), ConcurrentHashMap.newKeySet(), new AtomicBoolean());
    }

    private Scheduler(ThreadFactory threads, Set<Task> tasks, AtomicBoolean closed) {
        this.threads = threads;
        this.tasks = tasks;
        this.closed = closed;
    }

    /** The same scheduler, for tasks that must run on time even when busy virtual threads occupy every carrier. */
    public Scheduler onPlatformThreads() {
        return new Scheduler(Thread.ofPlatform().daemon().factory(), tasks, closed);
    }

    /** Runs {@code work} now, and again {@code pause} after the end of each run. */
    public Task every(String name, Duration pause, Runnable work) {
        return every(name, Duration.ZERO, pause, work);
    }

    public Task every(String name, Duration firstDelay, Duration pause, Runnable work) {
        return repeat(name, firstDelay, pause, () -> {
            work.run();
            return pause;
        });
    }

    /** Runs {@code work} repeatedly. Each run returns the pause before the next. */
    public Task repeat(String name, Duration firstDelay, Duration pauseAfterFailure, Supplier<Duration> work) {
        return start(new Task(name, firstDelay, pauseAfterFailure, work));
    }

    /** Runs {@code work} once. */
    public Task after(String name, Duration delay, Runnable work) {
        return start(new Task(name, delay, null, once(work)));
    }

    /** Runs {@code work} now, and again {@code pause} after each run that throws. */
    public Task untilDone(String name, Duration pause, Runnable work) {
        return start(new Task(name, Duration.ZERO, pause, once(work)));
    }

    /** Closes every task. A task that is added afterwards never runs. */
    @Override
    public void close() {
        closed.set(true);
        tasks.forEach(Task::close);
    }

    private static Supplier<@Nullable Duration> once(Runnable work) {
        return () -> {
            work.run();
            return null;
        };
    }

    private Task start(Task task) {
        tasks.add(task);
        task.thread.start();
        return task;
    }

    /** Scheduled work. Its owner needs to keep it only to wake it, or to end it before the scheduler closes. */
    public final class Task implements AutoCloseable {
        private final Thread thread;
        private final Semaphore wakeUps = new Semaphore(0);
        private volatile boolean cancelled;
        private long nextWarningNanos = System.nanoTime();

        /** A null pause, whether {@code work} returns it or it follows a failure, ends the task. */
        private Task(
                String name,
                Duration delay,
                @Nullable Duration pauseAfterFailure,
                Supplier<? extends @Nullable Duration> work) {
            thread = threads.newThread(() -> loop(delay, pauseAfterFailure, work));
            thread.setName(name);
        }

        /** Ends the current pause, or the next one if a run is under way. Several calls cause one run. */
        public void wake() {
            wakeUps.release();
        }

        /** Prevents further runs and interrupts the current one, without waiting for it. */
        @Override
        public void close() {
            cancelled = true;
            thread.interrupt();
        }

        /** Returns false if the task has not ended in this time. */
        public boolean awaitEnd(Duration timeout) throws InterruptedException {
            return thread.join(timeout);
        }

        private void loop(
                Duration delay, @Nullable Duration pauseAfterFailure, Supplier<? extends @Nullable Duration> work) {
            try {
                Duration pause = delay;
                while (pause != null && isActive()) {
                    var _ = wakeUps.tryAcquire(TimeUnit.NANOSECONDS.convert(pause), TimeUnit.NANOSECONDS);
                    wakeUps.drainPermits();
                    try {
                        pause = isActive() ? work.get() : pause;
                    } catch (RuntimeException e) {
                        warn(e);
                        pause = pauseAfterFailure;
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                tasks.remove(this);
            }
        }

        private boolean isActive() {
            return !cancelled && !closed.get();
        }

        /** A task fails at every run during an outage, so its warnings are limited to one a minute. */
        private void warn(RuntimeException failure) {
            if (isActive() && System.nanoTime() - nextWarningNanos >= 0) {
                nextWarningNanos = System.nanoTime() + WARN_INTERVAL.toNanos();
                LOG.warn("The background task \"{}\" failed: {}", thread.getName(), failure.toString());
            }
        }
    }
}
