package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Work that the runtime does a part at a time, so that it can show progress and stop. Use it on the UI thread. */
public final class PagedTask<T> {
    public enum State {
        IDLE,
        RUNNING,
        STOPPED,
        FAILED,
        DONE
    }

    /** One call, off the UI thread. It is given all that came before, or null at first, and adds its own part. */
    public interface PageFetcher<T> {
        T next(@Nullable T soFar);
    }

    private final BackgroundExecutor background;
    private final Predicate<T> isComplete;
    private final List<Runnable> listeners = new ArrayList<>();
    private State state = State.IDLE;
    private BackgroundExecutor.Cancellable call = BackgroundExecutor.Cancellable.NONE;
    private @Nullable PageFetcher<T> fetcher;
    private @Nullable T partialResult;
    private @Nullable TaskError error;
    private boolean stopping;

    public PagedTask(BackgroundExecutor background, Predicate<T> isComplete) {
        this.background = background;
        this.isComplete = isComplete;
    }

    /** Starts afresh. A walk under way is dropped, so the newest wins. */
    public void start(PageFetcher<T> next) {
        call.cancel();
        fetcher = next;
        partialResult = null;
        resume();
    }

    /** Goes on from where it stopped or failed. */
    public void resume() {
        PageFetcher<T> next = Objects.requireNonNull(fetcher, "The walk has not started");
        T before = partialResult;
        stopping = false;
        error = null;
        call.cancel();
        call = background.run(() -> next.next(before), this::onPage, why -> {
            error = why;
            enter(State.FAILED);
        });
        enter(State.RUNNING);
    }

    /** Stops once the call in hand is answered, so that the result tells all that was done. */
    public void stop() {
        stopping = true;
    }

    /** Stops at once, and forgets the result. */
    public void reset() {
        call.cancel();
        partialResult = null;
        error = null;
        enter(State.IDLE);
    }

    public State state() {
        return state;
    }

    public Optional<T> partialResult() {
        return Optional.ofNullable(partialResult);
    }

    public Optional<T> result() {
        return partialResult().filter(isComplete);
    }

    public Optional<TaskError> error() {
        return Optional.ofNullable(error);
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    private void onPage(T result) {
        partialResult = result;
        if (isComplete.test(result)) {
            enter(State.DONE);
        } else if (stopping) {
            enter(State.STOPPED);
        } else {
            resume();
        }
    }

    private void enter(State next) {
        state = next;
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
