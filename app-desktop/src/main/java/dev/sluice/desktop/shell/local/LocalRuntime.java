package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.ConsoleLaunch.TaskUpdate;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The home's runtime, whose process the console can start and stop. Use it on the UI thread. */
public final class LocalRuntime {
    final ObjectProperty<CommandProgress> startProgress = new SimpleObjectProperty<>(CommandProgress.NONE);
    final ObjectProperty<CommandProgress> sampleProgress = new SimpleObjectProperty<>(CommandProgress.NONE);
    private final Home home;
    private final CommandRunner commands;
    private BackgroundExecutor.Cancellable sampleJob = BackgroundExecutor.Cancellable.NONE;

    enum State {
        ABSENT,

        STARTING_OR_STOPPING,
        READY
    }

    public LocalRuntime(Home home, CommandRunner commands) {
        this.home = home;
        this.commands = commands;
    }

    /** Returns the listener for the progress of a start, which the launcher may already have begun. */
    public Consumer<TaskUpdate> expectStart() {
        return follow(startProgress, "Opening " + home.root() + ".");
    }

    void start() {
        if (!startProgress.get().running()) {
            commands.run(ConsoleLaunch.Task.START, expectStart());
        }
    }

    void loadSample() {
        if (!sampleProgress.get().running()) {
            endSample();
            sampleJob =
                    commands.run(ConsoleLaunch.Task.SAMPLE, follow(sampleProgress, "Looking for the sample project."));
        }
    }

    /** Ends the live trades that follow the sample. */
    void endSample() {
        sampleJob.cancel();
    }

    /** Sends SIGTERM, which also ends a start that is under way. It does not wait. */
    void stop() {
        pidFile().flatMap(found -> found.process().handle()).ifPresent(ProcessHandle::destroy);
    }

    /** Reads one small file, on any thread. */
    State state() {
        return pidFile()
                .map(found -> found.url() == null ? State.STARTING_OR_STOPPING : State.READY)
                .orElse(State.ABSENT);
    }

    Path logs() {
        return home.logs();
    }

    private Optional<PidFile> pidFile() {
        try {
            return PidFile.read(home);
        } catch (ApiException e) {
            // Starting the runtime will report what is wrong with the home.
            return Optional.empty();
        }
    }

    private static Consumer<TaskUpdate> follow(ObjectProperty<CommandProgress> progress, String firstStep) {
        progress.set(CommandProgress.started(firstStep));
        return update -> progress.set(progress.get().after(update));
    }
}
