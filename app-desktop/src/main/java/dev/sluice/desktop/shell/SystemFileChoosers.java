package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.FileChoosers;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The system's own file dialogs. Each starts in the folder where the last one ended. */
public final class SystemFileChoosers implements FileChoosers {
    private final Window owner;
    private @Nullable File folder;

    public SystemFileChoosers(Window owner) {
        this.owner = owner;
    }

    @Override
    public List<Path> openFiles(String title) {
        List<File> chosen = chooser(title).showOpenMultipleDialog(owner);
        return chosen == null ? List.of() : chosen.stream().map(this::remember).toList();
    }

    @Override
    public Optional<Path> openFolder(String title) {
        var chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(start());
        return Optional.ofNullable(chooser.showDialog(owner)).map(this::remember);
    }

    @Override
    public Optional<Path> saveAs(String title, String suggestedName) {
        FileChooser chooser = chooser(title);
        chooser.setInitialFileName(suggestedName);
        return Optional.ofNullable(chooser.showSaveDialog(owner)).map(this::remember);
    }

    private FileChooser chooser(String title) {
        var chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(start());
        return chooser;
    }

    private @Nullable File start() {
        return folder != null && folder.isDirectory() ? folder : null;
    }

    private Path remember(File chosen) {
        folder = chosen.getParentFile();
        return chosen.toPath();
    }
}
