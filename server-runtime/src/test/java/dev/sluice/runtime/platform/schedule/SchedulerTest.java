package dev.sluice.runtime.platform.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SchedulerTest {
    private static final Duration NEVER = Duration.ofDays(1);

    @AutoClose
    private final Scheduler scheduler = new Scheduler();

    private final AtomicInteger runs = new AtomicInteger();
    private final CompletableFuture<Thread> thread = new CompletableFuture<>();

    @Test
    void aTaskGoesOnAfterARunThatThrows() {
        scheduler.every("failing", Duration.ofMillis(1), () -> {
            throw new IllegalStateException("Run " + runs.incrementAndGet());
        });

        await().until(() -> runs.get() >= 3);
    }

    @Test
    void aTaskThatRunsUntilDoneEndsWithItsFirstSuccess() throws InterruptedException {
        Scheduler.Task task = scheduler.untilDone("retried", Duration.ofMillis(1), () -> {
            if (runs.incrementAndGet() < 3) {
                throw new IllegalStateException("Not yet.");
            }
        });

        assertThat(task.awaitEnd(NEVER)).isTrue();
        assertThat(runs).hasValue(3);
    }

    @Test
    void aDelayedTaskThatThrowsIsNotRunAgain() throws InterruptedException {
        Scheduler.Task task = scheduler.after("once", Duration.ZERO, () -> {
            throw new IllegalStateException("Run " + runs.incrementAndGet());
        });

        assertThat(task.awaitEnd(NEVER)).isTrue();
        assertThat(runs).hasValue(1);
    }

    @Test
    void wakeUpsDuringARunCauseOneMoreRun() {
        var finish = new Semaphore(0);
        Scheduler.Task task = scheduler.every("woken", NEVER, () -> {
            recordRun();
            finish.acquireUninterruptibly();
        });
        Thread worker = thread.join();

        task.wake();
        task.wake();
        finish.release(10);

        await().until(() -> runs.get() > 1 && worker.getState() == Thread.State.TIMED_WAITING);
        assertThat(runs).hasValue(2);
    }

    @Test
    void aRunChoosesThePauseBeforeTheNext() {
        scheduler.repeat("adaptive", Duration.ZERO, NEVER, () -> recordRun() < 3 ? Duration.ZERO : NEVER);

        await().until(() -> runs.get() >= 3 && thread.join().getState() == Thread.State.TIMED_WAITING);
        assertThat(runs).hasValue(3);
    }

    @Test
    void delayedWorkRunsOnce() throws InterruptedException {
        scheduler.after("delayed", Duration.ofMillis(1), this::recordRun);

        thread.join().join();
        assertThat(runs).hasValue(1);
    }

    @Test
    void closingInterruptsARunAndEndsItsTaskEvenIfTheRunSwallowsTheInterrupt() throws InterruptedException {
        scheduler.onPlatformThreads().every("blocked", Duration.ZERO, () -> {
            recordRun();
            while (!Thread.interrupted()) {
                LockSupport.park();
            }
        });
        Thread worker = thread.join();

        scheduler.close();

        worker.join();
        assertThat(worker.isVirtual()).isFalse();
        assertThat(runs).hasValue(1);
    }

    private int recordRun() {
        thread.complete(Thread.currentThread());
        return runs.incrementAndGet();
    }
}
