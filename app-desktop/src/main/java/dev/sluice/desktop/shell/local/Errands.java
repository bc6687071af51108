package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.work.Background;
import dev.sluice.domain.home.Launch;
import java.util.function.Consumer;

/** What only the {@code sluice} program can do for the console. */
public interface Errands {
    /** The listener hears on the UI thread. Cancelling ends the errand's process; else it outlives the console. */
    Background.Job run(Launch.Errand errand, Consumer<Launch.Note> listener);
}
