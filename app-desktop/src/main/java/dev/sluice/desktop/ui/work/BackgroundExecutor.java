package dev.sluice.desktop.ui.work;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** Runs work on virtual threads, and every callback on the UI thread. */
public final class BackgroundExecutor implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(BackgroundExecutor.class.getName());
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Executor uiThread;

    public BackgroundExecutor() {
        this(Platform::runLater);
    }

    /** {@code uiThread} runs the callbacks. A test without a window passes its own. */
    public BackgroundExecutor(Executor uiThread) {
        this.uiThread = uiThread;
    }

    /** A handle to running work. Once it is cancelled on the UI thread, none of the work's callbacks runs. */
    public interface Cancellable {
        Cancellable NONE = () -> {};

        void cancel();
    }

    public <T> Cancellable run(Callable<T> work, Consumer<T> onDone, Consumer<TaskError> onFailed) {
        if (threads.isShutdown()) {
            return Cancellable.NONE;
        }
        var cancelled = new AtomicBoolean();
        Future<?> running = threads.submit(() -> {
            Runnable report = attempt(work, onDone, onFailed);
            onUiThread(() -> {
                if (!cancelled.get()) {
                    report.run();
                }
            });
        });
        return () -> {
            cancelled.set(true);
            running.cancel(true);
        };
    }

    /**
     * Throws if the current work was cancelled. Long computations call it, since they never block to be interrupted.
     */
    public static void stopIfCancelled() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    public Cancellable after(Duration delay, Runnable action) {
        return run(
                () -> {
                    Thread.sleep(delay);
                    return action;
                },
                Runnable::run,
                _ -> {});
    }

    /** Wraps a listener so that any thread may call it at any rate. The UI thread receives only the newest value. */
    public <T> Consumer<T> latestOnUiThread(Consumer<T> listener) {
        var newest = new AtomicReference<@Nullable T>();
        return value -> {
            if (newest.getAndSet(value) == null) {
                onUiThread(() -> listener.accept(Objects.requireNonNull(newest.getAndSet(null))));
            }
        };
    }

    /** Interrupts all work, and waits briefly for it to close its files. */
    @Override
    public void close() {
        threads.shutdownNow();
        try {
            threads.awaitTermination(GRACE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void onUiThread(Runnable action) {
        uiThread.execute(() -> {
            if (!threads.isShutdown()) {
                action.run();
            }
        });
    }

    private static <T> Runnable attempt(Callable<T> work, Consumer<T> onDone, Consumer<TaskError> onFailed) {
        try {
            T result = work.call();
            return () -> onDone.accept(result);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return () -> {};
        } catch (Exception | OutOfMemoryError e) {
            TaskError error = TaskError.of(e);
            return () -> {
                if (error.isDefect()) {
                    LOG.log(Level.ERROR, "Background work failed", e);
                }
                onFailed.accept(error);
            };
        }
    }
}
