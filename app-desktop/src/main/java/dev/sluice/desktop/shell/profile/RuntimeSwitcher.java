package dev.sluice.desktop.shell.profile;

import org.jspecify.annotations.Nullable;

/** Moves the console to another runtime, or afresh to the same one. Nothing of the current screens is kept. */
public interface RuntimeSwitcher {
    /** Runs {@code then}, but first asks the user if that would interrupt something. */
    void beforeLeaving(Runnable then);

    /** A null profile stands for the runtime that the console was opened for. */
    void open(@Nullable Profile profile);
}
