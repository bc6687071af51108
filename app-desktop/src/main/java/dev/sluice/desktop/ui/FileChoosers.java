package dev.sluice.desktop.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The system's file dialogs. Each returns when the user has chosen, with nothing if they cancelled. */
public interface FileChoosers {
    List<Path> openFiles(String title);

    /** The first of the files that the user chooses. */
    default Optional<Path> openFile(String title) {
        return openFiles(title).stream().findFirst();
    }

    Optional<Path> openFolder(String title);

    Optional<Path> saveAs(String title, String suggestedName);
}
