package dev.sluice.desktop.boot;

import dev.sluice.desktop.feature.access.AccessScreen;
import dev.sluice.desktop.feature.failures.FailuresScreen;
import dev.sluice.desktop.feature.files.FilesScreen;
import dev.sluice.desktop.feature.overview.OverviewScreen;
import dev.sluice.desktop.feature.pipelines.PipelinesScreen;
import dev.sluice.desktop.shell.RuntimeLocation;
import dev.sluice.desktop.shell.Shell;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Workspace;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The console with all its screens, in a window. */
public final class Console implements AutoCloseable {
    private final Shell shell;

    /** Opens on the runtime of the profile {@code start}, or on {@code defaultRuntime} if there is none. */
    public Console(
            Stage stage,
            RuntimeLocation defaultRuntime,
            ProfileStore profiles,
            @Nullable Profile start,
            FileChoosers choosers) {
        shell = new Shell(stage, defaultRuntime, profiles, start, choosers, Console::screen);
    }

    public Shell shell() {
        return shell;
    }

    @Override
    public void close() {
        shell.close();
    }

    private static Screen screen(Section section, Workspace workspace) {
        return switch (section) {
            case OVERVIEW -> new OverviewScreen(workspace);
            case PIPELINES -> new PipelinesScreen(workspace);
            case FAILURES -> new FailuresScreen(workspace);
            case FILES -> new FilesScreen(workspace);
            case ACCESS -> new AccessScreen(workspace);
        };
    }
}
