package dev.sluice.runtime.source.watch;

import dev.sluice.runtime.source.spi.PullException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Collects what went wrong with single files and subfolders, so that the others can go on. */
final class FileErrors {
    private @Nullable String first;
    private int count;

    /** Throws {@code cause} if it is about more than this path. {@code action} is as in "could not be read". */
    void add(String path, String action, IOException cause) throws IOException {
        if (cause instanceof ConnectionLostException || Thread.currentThread().isInterrupted()) {
            throw cause;
        }
        if (count++ == 0) {
            first = describe(path, action, cause);
        }
    }

    Optional<String> summary() {
        return Optional.ofNullable(first).map(text -> count == 1 ? text : text + " " + (count - 1) + " more failed.");
    }

    /** For an error that ends the work on {@code path}. */
    static PullException fatal(String path, IOException cause) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return new PullException(
                cause instanceof ConnectionLostException
                        ? String.valueOf(cause.getMessage())
                        : describe(path, "read", cause));
    }

    private static String describe(String path, String action, IOException cause) {
        String why = switch (cause) {
            case NoSuchFileException _ -> "It does not exist. Check the path, and that its disk or share is there.";
            case AccessDeniedException _ -> "Permission was denied. Give it to the user that Sluice works as.";
            case NotDirectoryException _ -> "It is not a folder. Put the folder in path, and the name in pattern.";
            case FileSystemException e when e.getReason() != null -> e.getReason();
            default -> String.valueOf(cause.getMessage());
        };
        return FilePaths.readable(path + " could not be " + action + ". " + why + (why.endsWith(".") ? "" : "."));
    }
}
