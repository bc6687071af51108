package dev.sluice.desktop.ui.work;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** A request that changes something. It outlives its screen, and ignores a second click while it is under way. */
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
                trouble -> {
                    busy.set(false);
                    onFailed.accept(trouble);
                });
    }

    public ReadOnlyBooleanProperty busy() {
        return busy.getReadOnlyProperty();
    }
}
