package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.shell.local.LocalRuntime.State;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;

/** Decides which page covers the screens until the home's runtime is ready and has something to show. */
public final class StartupViewModel implements AutoCloseable {
    private static final Duration POLL_WHILE_WAITING = Duration.ofMillis(300);
    private static final Duration POLL_WHILE_READY = Duration.ofSeconds(1);

    public final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.NONE);
    public final BooleanProperty stopped = new SimpleBooleanProperty();
    final LocalRuntime runtime;
    private final Workspace workspace;
    private final Loader<Catalog> catalog;
    private final Loader<State> stateLoader;
    private final Subscription progress;
    private State state;
    private boolean welcomeWanted = true;

    public enum Page {
        NONE,
        STARTING,
        WELCOME,
        LOADING_SAMPLE
    }

    public StartupViewModel(LocalRuntime runtime, Workspace workspace) {
        this.runtime = runtime;
        this.workspace = workspace;
        catalog = workspace.<Catalog>loader().onValue(this::catalogLoaded);
        catalog.onError(_ -> leaveStartingPage());
        progress = Subscription.combine(
                runtime.startProgress.subscribe(this::startProgressed),
                runtime.sampleProgress.subscribe(this::sampleProgressed));
        state = runtime.state();
        if (state == State.READY) {
            loadCatalog();
        } else {
            start();
        }
        stateLoader = workspace.loader();
        stateLoader.every(POLL_WHILE_WAITING).onValue(this::stateChanged).load(runtime::state);
    }

    public boolean isStarting() {
        return page.get() == Page.STARTING;
    }

    public void start() {
        runtime.start();
        page.set(Page.STARTING);
    }

    /** Uncovers the screens, at once unless the runtime is still starting, and skips the welcome page. */
    public void leave() {
        welcomeWanted = false;
        if (!isStarting()) {
            page.set(Page.NONE);
        }
    }

    @Override
    public void close() {
        progress.unsubscribe();
        runtime.endSample();
    }

    void loadSample() {
        welcomeWanted = false;
        runtime.loadSample();
        page.set(Page.LOADING_SAMPLE);
    }

    void createPipeline(List<Path> files) {
        workspace.navigator().go(Place.newPipeline(files));
    }

    private void stateChanged(State now) {
        boolean becameReady = now == State.READY && state != State.READY;
        state = now;
        stateLoader.every(now == State.READY ? POLL_WHILE_READY : POLL_WHILE_WAITING);
        stopped.set(now == State.ABSENT);
        if (becameReady) {
            loadCatalog();
        }
    }

    private void startProgressed(CommandProgress start) {
        if (!start.running() && start.failure() == null && isStarting()) {
            loadCatalog();
        }
    }

    private void loadCatalog() {
        catalog.load(workspace.request(CatalogApi.CATALOG));
    }

    private void catalogLoaded(Catalog now) {
        if (welcomeWanted && now.organisations().isEmpty()) {
            page.set(Page.WELCOME);
        } else {
            leaveStartingPage();
        }
    }

    private void leaveStartingPage() {
        if (isStarting()) {
            page.set(Page.NONE);
        }
    }

    private void sampleProgressed(CommandProgress sample) {
        if (sample.running() || sample.steps().isEmpty()) {
            return;
        }
        boolean watching = page.get() == Page.LOADING_SAMPLE;
        if (sample.failure() == null && watching) {
            workspace.navigator().go(Place.of(Section.OVERVIEW));
        } else if (sample.failure() != null && !watching && !welcomeWanted) {
            workspace.notices().warning("The sample project could not be loaded. " + sample.failure());
        }
    }
}
