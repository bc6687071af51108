package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.TaskError;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Work that the runtime does a page at a time, so that it can show progress and stop. Use it on the UI thread. */
public final class PagedTask<T> extends ObservableState {
    public enum State {
        IDLE,
        RUNNING,
        STOPPED,
        FAILED,
        DONE
    }

    /** Fetches one page, off the UI thread, and adds it to the result so far, which is null at first. */
    public interface PageFetcher<T> {
        T next(@Nullable T soFar);
    }

    private final BackgroundExecutor background;
    private final Predicate<T> isComplete;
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

    /** Starts from the first page. Work under way is cancelled. */
    public void start(PageFetcher<T> next) {
        call.cancel();
        fetcher = next;
        partialResult = null;
        resume();
    }

    /** Goes on from where it stopped or failed. */
    public void resume() {
        PageFetcher<T> next = Objects.requireNonNull(fetcher, "The task has not started");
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

    /** Stops when the current page has arrived, so that the result covers all that was done. */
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

    public boolean isRunning() {
        return state == State.RUNNING;
    }

    /** Why the task failed, after {@code prefix}, with a button that resumes it. Empty unless it has failed. */
    public Optional<Message> errorMessage(String prefix) {
        return Optional.ofNullable(error)
                .map(why -> new Message(Tone.DANGER, prefix + why.message(), "Try again", this::resume));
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
        changed();
    }
}
