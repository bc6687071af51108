package dev.sluice.desktop.boot;

import dev.sluice.desktop.ui.ConsoleFiles;
import dev.sluice.desktop.ui.Section;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.function.Consumer;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Allows one console for each folder and display. The first holds a file lock, which ends with its process. A later one
 * writes a request file, for which the first polls. A Unix socket's path may not be as long as a home's.
 */
final class SingleInstanceLock {
    private static final System.Logger LOG = System.getLogger(SingleInstanceLock.class.getName());
    private static final Duration POLL = Duration.ofMillis(250);

    private final Path folder;
    private final Path lock;
    private final Path requestFile;
    private @Nullable FileChannel lockChannel;

    SingleInstanceLock(Path folder, String display) {
        this.folder = folder;
        String name = "window" + display.replaceAll("[^A-Za-z0-9]+", "-");
        lock = folder.resolve(name + ".lock");
        requestFile = folder.resolve(name + ".request");
    }

    /** False if another console is open. */
    boolean tryAcquire() {
        try {
            Files.createDirectories(folder);
            lockChannel = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lockChannel.tryLock() == null) {
                return false;
            }
            Files.deleteIfExists(requestFile);
        } catch (IOException e) {
            LOG.log(Level.WARNING, "Could not tell whether another console is open", e);
        }
        return true;
    }

    /** Asks the open console to come forward, on this screen if one is given. */
    void requestActivation(@Nullable Section wanted) throws IOException {
        ConsoleFiles.write(requestFile, wanted == null ? "" : wanted.code());
    }

    /** Passes each activation request to the listener, on the UI thread, for as long as the process lives. */
    void onActivationRequest(Consumer<@Nullable Section> listener) {
        Thread.ofVirtual().name("activation-requests").start(() -> {
            try {
                while (true) {
                    Thread.sleep(POLL);
                    if (Files.exists(requestFile)) {
                        Section wanted =
                                Section.withCode(Files.readString(requestFile)).orElse(null);
                        Files.delete(requestFile);
                        Platform.runLater(() -> listener.accept(wanted));
                    }
                }
            } catch (IOException | InterruptedException e) {
                LOG.log(Level.WARNING, "A second launch will not bring this window forward", e);
            }
        });
    }
}
