package dev.sluice.desktop.ui.work;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** Runs requests that change something. They go on when their screen is hidden, and only one runs at a time. */
public final class AsyncAction {
    private final BackgroundExecutor background;
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

    AsyncAction(BackgroundExecutor background) {
        this.background = background;
    }

    public <T> void run(Callable<T> work, Consumer<T> onDone, Consumer<TaskError> onFailed) {
        if (busy.get()) {
            return;
        }
        busy.set(true);
        background.run(
                work,
                result -> {
                    busy.set(false);
                    onDone.accept(result);
                },
                error -> {
                    busy.set(false);
                    onFailed.accept(error);
                });
    }

    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }
}
