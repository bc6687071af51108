package dev.sluice.desktop.boot;

import dev.sluice.desktop.feature.access.AccessScreen;
import dev.sluice.desktop.feature.failures.FailuresScreen;
import dev.sluice.desktop.feature.files.FilesScreen;
import dev.sluice.desktop.feature.overview.OverviewScreen;
import dev.sluice.desktop.feature.pipelines.PipelinesScreen;
import dev.sluice.desktop.shell.Connection;
import dev.sluice.desktop.shell.Shell;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Section;
import dev.sluice.domain.home.RuntimeAddress;
import java.nio.file.Path;
import java.util.function.Supplier;
import javafx.stage.Stage;

/** The console with all its screens, in a window. */
public final class Console implements AutoCloseable {
    private final Connection connection;
    private final Shell shell;

    /** {@code folder} is where the console keeps its own files. */
    public Console(Stage stage, Supplier<RuntimeAddress> finder, FileChoosers choosers, Path folder) {
        connection = new Connection(finder);
        shell = new Shell(stage, connection, choosers, folder);
        shell.add(Section.OVERVIEW, OverviewScreen::new);
        shell.add(Section.PIPELINES, PipelinesScreen::new);
        shell.add(Section.FAILURES, FailuresScreen::new);
        shell.add(Section.FILES, FilesScreen::new);
        shell.add(Section.ACCESS, AccessScreen::new);
    }

    public Shell shell() {
        return shell;
    }

    @Override
    public void close() {
        shell.close();
        connection.close();
    }
}
