package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.home.ConsoleLaunch;
import java.util.function.Consumer;

/** What only the {@code sluice} program can do for the console. */
public interface CommandRunner {
    /** The listener hears on the UI thread. Cancelling ends the errand's process; else it outlives the console. */
    BackgroundExecutor.Cancellable run(ConsoleLaunch.Task errand, Consumer<ConsoleLaunch.TaskUpdate> listener);
}
