package dev.sluice.runtime.platform.home;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.home.ProcessId;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exclusive right to start and end processes in a home. The system releases it when its holder dies. */
public final class HomeLock implements AutoCloseable {
    private final Home home;
    private final FileChannel channel;

    private HomeLock(Home home, FileChannel channel) {
        this.home = home;
        this.channel = channel;
    }

    /** Throws a {@link SetupException} that names the holder, if there is one. */
    public static HomeLock acquire(Home home) {
        return tryAcquire(home)
                .orElseThrow(() -> new SetupException(PidFile.read(home)
                        .map(running -> "Sluice is already running in " + home.root()
                                + (running.url() == null ? "" : ", at " + running.url())
                                + ". Stop it with `sluice stop`, or set SLUICE_HOME to another folder.")
                        .orElse("Another sluice command, such as a backup, is already running in " + home.root()
                                + ". Try again when it has ended.")));
    }

    /** Empty if another process holds it. */
    public static Optional<HomeLock> tryAcquire(Home home) {
        Path file = PrivateFiles.folder(home.run()).resolve("lock");
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                return Optional.empty();
            }
            return Optional.of(new HomeLock(home, channel));
        } catch (IOException e) {
            throw PrivateFiles.unwritable(file, e);
        }
    }

    /** Writes the PID file, by which clients find this runtime. {@code url} is null while it takes no requests. */
    public void announce(@Nullable String url) {
        PrivateFiles.write(PidFile.file(home), Json.text(new PidFile(ProcessId.current(), url)));
    }

    @Override
    public void close() {
        try (channel) {
            PrivateFiles.delete(PidFile.file(home));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
