package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.shell.local.LocalRuntime.State;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import java.time.Duration;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** What stands in front of the screens until the home's runtime is ready and has something to show. */
public final class StartupView implements AutoCloseable {
    private static final Duration WHILE_WAITING = Duration.ofMillis(300);
    private static final Duration WHILE_READY = Duration.ofSeconds(1);

    private final LocalRuntime runtime;
    private final Workspace shell;
    private final ReadOnlyObjectWrapper<@Nullable Node> page = new ReadOnlyObjectWrapper<>();
    private final ReadOnlyBooleanWrapper stopped = new ReadOnlyBooleanWrapper();
    private final CommandProgressPage starting;
    private final CommandProgressPage sampling;
    private final WelcomePage welcome;
    private final Loader<Catalog> catalog;
    private final Loader<State> presence;
    private final Subscription following;
    private State state;
    private boolean welcoming = true;

    /** {@code connect} asks for a remote runtime. */
    public StartupView(LocalRuntime runtime, Workspace shell, Runnable connect) {
        this.runtime = runtime;
        this.shell = shell;
        starting = new CommandProgressPage(
                "Starting Sluice",
                "Sluice could not start",
                runtime.logs(),
                this::start,
                Buttons.plain("Use a remote runtime instead", connect));
        sampling = new CommandProgressPage(
                "Loading the sample project",
                "The sample project could not be loaded",
                runtime.logs(),
                this::loadSample,
                Buttons.plain("Go to the console", this::leave));
        welcome = new WelcomePage(
                this::loadSample, files -> shell.navigator().go(Place.newPipeline(files)), connect, this::leave);
        catalog = shell.requests().<Catalog>loader().onValue(this::greet);
        catalog.error().addListener((_, _, trouble) -> {
            if (trouble != null) {
                enter();
            }
        });
        following = Subscription.combine(
                runtime.startProgress().subscribe(this::showStart),
                runtime.sampleProgress().subscribe(this::showSample));
        state = runtime.state();
        if (state == State.READY) {
            lookInside();
        } else {
            start();
        }
        presence = shell.requests().loader();
        presence.every(WHILE_WAITING).onValue(this::change).load(runtime::state);
    }

    /** Null while the screens show. */
    public ReadOnlyObjectProperty<@Nullable Node> page() {
        return page.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty stopped() {
        return stopped.getReadOnlyProperty();
    }

    public boolean isStarting() {
        return starting.equals(page.get());
    }

    public void start() {
        runtime.start();
        page.set(starting);
    }

    /** The user has somewhere to go. Only a runtime that is not ready still holds them back. */
    public void leave() {
        welcoming = false;
        if (!isStarting()) {
            page.set(null);
        }
    }

    @Override
    public void close() {
        following.unsubscribe();
        runtime.endSample();
    }

    private void change(State now) {
        boolean arrived = now == State.READY && state != State.READY;
        state = now;
        presence.every(now == State.READY ? WHILE_READY : WHILE_WAITING);
        stopped.set(now == State.ABSENT);
        if (arrived) {
            lookInside();
        }
    }

    private void showStart(CommandProgress course) {
        starting.show(course);
        if (!course.running() && course.failure() == null && isStarting()) {
            lookInside();
        }
    }

    private void lookInside() {
        catalog.load(() -> shell.api().call(CatalogApi.CATALOG));
    }

    private void greet(Catalog now) {
        if (welcoming && now.organisations().isEmpty()) {
            page.set(welcome);
        } else {
            enter();
        }
    }

    private void enter() {
        if (isStarting()) {
            page.set(null);
        }
    }

    private void loadSample() {
        welcoming = false;
        runtime.loadSample();
        page.set(sampling);
    }

    private void showSample(CommandProgress course) {
        sampling.show(course);
        if (course.running() || course.steps().isEmpty()) {
            return;
        }
        boolean watching = sampling.equals(page.get());
        if (course.failure() == null && watching) {
            shell.navigator().go(Place.of(Section.OVERVIEW));
        } else if (course.failure() != null && !watching && !welcoming) {
            shell.notices().warning("The sample project could not be loaded. " + course.failure());
        }
    }
}
