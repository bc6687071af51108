package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.home.ConsoleLaunch;
import java.util.function.Consumer;

/** Runs the commands that only the {@code sluice} program can carry out, such as starting the runtime. */
public interface CommandRunner {
    /** The listener runs on the UI thread. The command's process outlives the console unless the job is cancelled. */
    BackgroundExecutor.Cancellable run(ConsoleLaunch.Task command, Consumer<ConsoleLaunch.TaskUpdate> listener);
}
