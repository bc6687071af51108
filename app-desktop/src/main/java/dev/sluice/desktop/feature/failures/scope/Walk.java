package dev.sluice.desktop.feature.failures.scope;

import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Trouble;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Work that the runtime does a part at a time, so that it can show progress and stop. Use it on the UI thread. */
public final class Walk<T> {
    public enum State {
        IDLE,
        RUNNING,
        STOPPED,
        FAILED,
        DONE
    }

    /** One call, off the UI thread. It is given all that came before, or null at first, and adds its own part. */
    public interface Stride<T> {
        T after(@Nullable T soFar);
    }

    private final Background background;
    private final Predicate<T> isWhole;
    private final List<Runnable> listeners = new ArrayList<>();
    private State state = State.IDLE;
    private Background.Job call = Background.Job.NONE;
    private @Nullable Stride<T> stride;
    private @Nullable T soFar;
    private @Nullable Trouble trouble;
    private boolean stopping;

    public Walk(Background background, Predicate<T> isWhole) {
        this.background = background;
        this.isWhole = isWhole;
    }

    /** Starts afresh. A walk under way is dropped, so the newest wins. */
    public void start(Stride<T> next) {
        call.cancel();
        stride = next;
        soFar = null;
        proceed();
    }

    /** Goes on from where it stopped or failed. */
    public void proceed() {
        Stride<T> next = Objects.requireNonNull(stride, "The walk has not started");
        T before = soFar;
        stopping = false;
        trouble = null;
        call.cancel();
        call = background.run(() -> next.after(before), this::arrive, why -> {
            trouble = why;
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
        soFar = null;
        trouble = null;
        enter(State.IDLE);
    }

    public State state() {
        return state;
    }

    public Optional<T> soFar() {
        return Optional.ofNullable(soFar);
    }

    public Optional<T> whole() {
        return soFar().filter(isWhole);
    }

    public Optional<Trouble> trouble() {
        return Optional.ofNullable(trouble);
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    private void arrive(T result) {
        soFar = result;
        if (isWhole.test(result)) {
            enter(State.DONE);
        } else if (stopping) {
            enter(State.STOPPED);
        } else {
            proceed();
        }
    }

    private void enter(State next) {
        state = next;
        List.copyOf(listeners).forEach(Runnable::run);
    }
}
