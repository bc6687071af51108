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
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The home's runtime, whose process the console can start and stop. Use it on the UI thread. */
public final class LocalRuntime {
    private final Home home;
    private final CommandRunner commands;
    private final ReadOnlyObjectWrapper<CommandProgress> start = new ReadOnlyObjectWrapper<>(CommandProgress.NONE);
    private final ReadOnlyObjectWrapper<CommandProgress> sample = new ReadOnlyObjectWrapper<>(CommandProgress.NONE);
    private BackgroundExecutor.Cancellable sampleProgress = BackgroundExecutor.Cancellable.NONE;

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
        return follow(start, "Opening " + home.root() + ".");
    }

    void start() {
        if (!start.get().running()) {
            commands.run(ConsoleLaunch.Task.START, expectStart());
        }
    }

    void loadSample() {
        if (!sample.get().running()) {
            endSample();
            sampleProgress = commands.run(ConsoleLaunch.Task.SAMPLE, follow(sample, "Looking for the sample project."));
        }
    }

    /** Ends the live trades that follow the sample. */
    void endSample() {
        sampleProgress.cancel();
    }

    /** Sends SIGTERM, which also ends a start that is under way. It does not wait. */
    void stop() {
        presence().flatMap(found -> found.process().handle()).ifPresent(ProcessHandle::destroy);
    }

    /** Reads one small file, on any thread. */
    State state() {
        return presence()
                .map(found -> found.url() == null ? State.STARTING_OR_STOPPING : State.READY)
                .orElse(State.ABSENT);
    }

    ReadOnlyObjectProperty<CommandProgress> startProgress() {
        return start.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<CommandProgress> sampleProgress() {
        return sample.getReadOnlyProperty();
    }

    Path logs() {
        return home.logs();
    }

    private Optional<PidFile> presence() {
        try {
            return PidFile.read(home);
        } catch (ApiException e) {
            // Starting the runtime will report what is wrong with the home.
            return Optional.empty();
        }
    }

    private static Consumer<TaskUpdate> follow(ReadOnlyObjectWrapper<CommandProgress> progress, String firstStep) {
        progress.set(CommandProgress.started(firstStep));
        return update -> progress.set(progress.get().after(update));
    }
}
