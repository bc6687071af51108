package dev.sluice.desktop.ui;

import java.util.function.Supplier;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** State whose parts change together. A subclass calls {@link #changed}, and views bind to {@link #observe}. */
public abstract class ObservableState {
    private final LongProperty revision = new SimpleLongProperty();

    /** Runs the listener now and after each change. */
    public final void onChange(Runnable listener) {
        revision.subscribe(_ -> listener.run());
    }

    /** A value that is read again after each change. */
    public final <T extends @Nullable Object> ObservableValue<T> observe(Supplier<T> getter) {
        return revision.map(_ -> getter.get());
    }

    protected final void changed() {
        revision.set(revision.get() + 1);
    }
}
