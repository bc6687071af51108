package dev.sluice.desktop.ui.work;

import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.UnreachableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Runs read requests and holds the answer to the newest one. It pauses while its screen is hidden, asks again when the
 * screen returns, and retries while the runtime cannot be reached. Use it on the UI thread only.
 */
public final class Loader<T> {
    private static final Duration RETRY = Duration.ofSeconds(2);

    public enum Phase {
        IDLE,
        LOADING,
        READY,
        FAILED
    }

    private final BackgroundExecutor background;
    private final Consumer<Loader<?>> onRelease;
    private final ReadOnlyObjectWrapper<Phase> phase = new ReadOnlyObjectWrapper<>(Phase.IDLE);
    private final ReadOnlyObjectWrapper<@Nullable TaskError> error = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final List<Consumer<T>> listeners = new ArrayList<>();
    private @Nullable Callable<T> request;
    private @Nullable T value;
    private @Nullable Duration interval;
    private @Nullable Duration timeout;
    private Cancellable job = Cancellable.NONE;
    private Cancellable timer = Cancellable.NONE;
    private boolean active;
    private boolean answered;

    Loader(BackgroundExecutor background, boolean active, Consumer<Loader<?>> onRelease) {
        this.onRelease = onRelease;
        this.background = background;
        this.active = active;
    }

    /** Asks again this long after each answer. A repeat that fails keeps the last answer on the screen. */
    public Loader<T> every(Duration pause) {
        interval = pause;
        return this;
    }

    /** Gives up on a request that has no answer after this long. */
    public Loader<T> withTimeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Calls the listener with the first answer to each request, and with each later answer that differs. */
    public Loader<T> onValue(Consumer<T> listener) {
        listeners.add(listener);
        return this;
    }

    /** Calls the listener each time that an attempt fails. */
    public Loader<T> onError(Consumer<TaskError> listener) {
        error().subscribe(why -> Optional.ofNullable(why).ifPresent(listener));
        return this;
    }

    /**
     * Starts a new request and clears the previous answer. The request runs off the UI thread, so capture its inputs.
     */
    public void load(Callable<T> next) {
        value = null;
        phase.set(Phase.LOADING);
        update(next);
    }

    /** Starts a similar request, such as another search. The previous answer stays until the new one arrives. */
    public void update(Callable<T> next) {
        request = next;
        answered = false;
        error.set(null);
        busy.set(true);
        if (value == null) {
            phase.set(Phase.LOADING);
        }
        refresh();
    }

    /** Repeats the last request without showing the loading state. */
    public void refresh() {
        stop();
        if (!active || request == null) {
            return;
        }
        job = background.run(request, this::answer, this::fail);
        if (timeout != null) {
            timer = background.after(
                    timeout, () -> fail(TaskError.of(new UnreachableException("Sluice takes too long to answer."))));
        }
    }

    /** Repeats the last request and shows the loading state. */
    public void retry() {
        if (request != null) {
            load(request);
        }
    }

    /** Cancels and forgets the request. */
    public void clear() {
        stop();
        request = null;
        value = null;
        error.set(null);
        busy.set(false);
        phase.set(Phase.IDLE);
    }

    /** Ends a loader that is needed for a shorter time than its screen, such as a dialog's. */
    public void release() {
        clear();
        onRelease.accept(this);
    }

    public Optional<T> value() {
        return Optional.ofNullable(value);
    }

    public ReadOnlyObjectProperty<Phase> phase() {
        return phase.getReadOnlyProperty();
    }

    /** Why the newest attempt failed; null if it did not. */
    public ReadOnlyObjectProperty<@Nullable TaskError> error() {
        return error.getReadOnlyProperty();
    }

    /** True from {@link #load} or {@link #update} until it succeeds or fails. Automatic repeats do not set it. */
    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }

    void setActive(boolean now) {
        active = now;
        // A screen that returns shows fresh data. What was answered once and never changes is not asked for again.
        if (!now || !answered || interval != null) {
            refresh();
        }
    }

    private void answer(T answer) {
        stop();
        boolean changed = !answered || !answer.equals(value);
        value = answer;
        answered = true;
        error.set(null);
        busy.set(false);
        if (interval != null) {
            timer = background.after(interval, this::refresh);
        }
        phase.set(Phase.READY);
        if (changed) {
            List.copyOf(listeners).forEach(listener -> listener.accept(answer));
        }
    }

    private void fail(TaskError why) {
        stop();
        busy.set(false);
        if (why.isTransient() || interval != null) {
            timer = background.after(RETRY, this::refresh);
        }
        error.set(why);
        if (!answered || why.is(ErrorCode.NOT_FOUND)) {
            value = null;
            phase.set(Phase.FAILED);
        }
    }

    private void stop() {
        job.cancel();
        timer.cancel();
    }
}
