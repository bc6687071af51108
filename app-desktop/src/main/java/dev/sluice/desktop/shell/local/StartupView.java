package dev.sluice.desktop.shell.local;

import dev.sluice.desktop.ui.control.Buttons;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/** Draws the pages of a {@link StartupViewModel}. */
public final class StartupView {
    private StartupView() {}

    /** Passes each page to {@code cover}, and null when the screens should show. {@code connect} asks for a remote runtime. */
    public static Subscription bind(StartupViewModel model, Runnable connect, Consumer<@Nullable Node> cover) {
        LocalRuntime runtime = model.runtime;
        var starting = new CommandProgressPage(
                "Starting Sluice",
                "Sluice could not start",
                runtime.logs(),
                model::start,
                Buttons.plain("Use a remote runtime instead", connect));
        var sample = new CommandProgressPage(
                "Loading the sample project",
                "The sample project could not be loaded",
                runtime.logs(),
                model::loadSample,
                Buttons.plain("Go to the console", model::leave));
        var welcome = new WelcomePage(model::loadSample, model::createPipeline, connect, model::leave);
        return Subscription.combine(
                runtime.startProgress.subscribe(starting::show),
                runtime.sampleProgress.subscribe(sample::show),
                model.page.subscribe(page -> cover.accept(
                        switch (page) {
                            case NONE -> null;
                            case STARTING -> starting;
                            case WELCOME -> welcome;
                            case LOADING_SAMPLE -> sample;
                        })));
    }
}
