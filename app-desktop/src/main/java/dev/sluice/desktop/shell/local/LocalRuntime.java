package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.work.Background;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.Launch;
import dev.sluice.domain.home.Launch.Note;
import dev.sluice.domain.home.Presence;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The home's runtime, as a process that the console can have started and stopped. Use it on the UI thread. */
public final class LocalRuntime {
    private final Home home;
    private final Errands errands;
    private final ReadOnlyObjectWrapper<Course> start = new ReadOnlyObjectWrapper<>(Course.NONE);
    private final ReadOnlyObjectWrapper<Course> sample = new ReadOnlyObjectWrapper<>(Course.NONE);
    private Background.Job sampling = Background.Job.NONE;

    enum State {
        ABSENT,
        /** Starting or stopping. */
        BETWEEN,
        READY
    }

    public LocalRuntime(Home home, Errands errands) {
        this.home = home;
        this.errands = errands;
    }

    /** Takes the notes of a start that has begun elsewhere. */
    public Consumer<Note> expectStart() {
        return follow(start, "Opening " + home.root() + ".");
    }

    void start() {
        if (!start.get().running()) {
            errands.run(Launch.Errand.START, expectStart());
        }
    }

    void loadSample() {
        if (!sample.get().running()) {
            endSample();
            sampling = errands.run(Launch.Errand.SAMPLE, follow(sample, "Looking for the sample project."));
        }
    }

    /** Ends the live trades that follow the sample. */
    void endSample() {
        sampling.cancel();
    }

    /** As SIGTERM does, so also in the middle of a start. It does not wait. */
    void stop() {
        presence().flatMap(found -> found.process().handle()).ifPresent(ProcessHandle::destroy);
    }

    /** Reads one small file, on any thread. */
    State state() {
        return presence()
                .map(found -> found.url() == null ? State.BETWEEN : State.READY)
                .orElse(State.ABSENT);
    }

    ReadOnlyObjectProperty<Course> starting() {
        return start.getReadOnlyProperty();
    }

    ReadOnlyObjectProperty<Course> sampling() {
        return sample.getReadOnlyProperty();
    }

    Path logs() {
        return home.logs();
    }

    private Optional<Presence> presence() {
        try {
            return Presence.in(home);
        } catch (ApiException e) {
            // A start says what is wrong with the home.
            return Optional.empty();
        }
    }

    private static Consumer<Note> follow(ReadOnlyObjectWrapper<Course> course, String firstStep) {
        course.set(Course.begun(firstStep));
        return note -> course.set(course.get().after(note));
    }
}
