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
 * The answer to the newest of a series of reading requests. It rests while its screen is hidden, asks again when the
 * screen returns, and retries by itself while the runtime is away. Use it on the UI thread only.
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
    private final ReadOnlyObjectWrapper<Phase> phase = new ReadOnlyObjectWrapper<>(Phase.IDLE);
    private final ReadOnlyObjectWrapper<@Nullable TaskError> error = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private final List<Consumer<T>> listeners = new ArrayList<>();
    private @Nullable Callable<T> request;
    private @Nullable T value;
    private @Nullable Duration interval;
    private @Nullable Duration patience;
    private Cancellable job = Cancellable.NONE;
    private Cancellable timer = Cancellable.NONE;
    private boolean awake;
    private boolean answered;

    Loader(BackgroundExecutor background, boolean awake) {
        this.background = background;
        this.awake = awake;
    }

    /** Asks again this long after each answer. A repeat that fails keeps the last answer on the screen. */
    public Loader<T> every(Duration pause) {
        interval = pause;
        return this;
    }

    /** Gives up on a request that has no answer after this long. */
    public Loader<T> withTimeout(Duration limit) {
        patience = limit;
        return this;
    }

    /** Hears the first answer to each request, and each later one that differs from the one before. */
    public Loader<T> onValue(Consumer<T> listener) {
        listeners.add(listener);
        return this;
    }

    /** Calls the listener each time that an attempt fails. */
    public Loader<T> onError(Consumer<TaskError> listener) {
        error().subscribe(why -> Optional.ofNullable(why).ifPresent(listener));
        return this;
    }

    /** Asks for something else: what was shown goes away. The request runs off the UI thread, so capture its inputs. */
    public void load(Callable<T> next) {
        value = null;
        phase.set(Phase.LOADING);
        update(next);
    }

    /** Asks for a variation, such as another search: what was shown stays until the answer comes. */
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

    /** Repeats the last request, quietly. */
    public void refresh() {
        stop();
        if (!awake || request == null) {
            return;
        }
        job = background.run(request, this::answer, this::fail);
        if (patience != null) {
            timer = background.after(
                    patience, () -> fail(TaskError.of(new UnreachableException("Sluice takes too long to answer."))));
        }
    }

    /** Repeats the last request, and shows that it does. */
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

    /** True from {@link #load} or {@link #update} to its outcome, and not during quiet repeats. */
    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }

    void setActive(boolean now) {
        awake = now;
        // A screen that returns shows fresh data. What was answered once and never changes is not asked for again.
        if (!now || !answered || interval != null) {
            refresh();
        }
    }

    private void answer(T answer) {
        stop();
        boolean news = !answered || !answer.equals(value);
        value = answer;
        answered = true;
        error.set(null);
        busy.set(false);
        if (interval != null) {
            timer = background.after(interval, this::refresh);
        }
        phase.set(Phase.READY);
        if (news) {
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
