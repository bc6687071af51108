package dev.sluice.runtime.platform.home;

import dev.sluice.domain.home.Home;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;

/** The file by which a restore tells the home's next start when its backup was made. */
public final class RestoreNotice {
    private static final String NAME = "restored";

    private RestoreNotice() {}

    /** {@code folder} holds what will be the home. */
    public static void write(Path folder, Instant backupTime) {
        PrivateFiles.write(folder.resolve(NAME), backupTime.toString());
    }

    /** Passes the backup's time on if there is a notice, and then deletes it. After a crash it is passed on again. */
    public static void take(Home home, Consumer<Instant> backupTime) {
        Path file = home.root().resolve(NAME);
        PrivateFiles.read(file).map(Instant::parse).ifPresent(time -> {
            backupTime.accept(time);
            PrivateFiles.delete(file);
        });
    }
}
