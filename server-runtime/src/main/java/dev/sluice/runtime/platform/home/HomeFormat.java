package dev.sluice.runtime.platform.home;

import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The version of a home's layout. A home from a newer release is refused before anything in it is touched. */
public final class HomeFormat {
    /** The format of the home and of the database. Raise it when a release stores what the one before would misread. */
    public static final int CURRENT = 3;

    /** The folder in which a restore unpacks. While it exists, the home is incomplete. */
    public static final String RESTORING = ".restoring";

    private static final String NUMBER = "[0-9]{1,9}";
    private static final String SETTINGS_TEMPLATE = """
            # Sluice's settings. Each has a default, so this file may stay as it is. Changes count from the next start.
            # A variable overrides each one: SLUICE_SERVER_PORT for server.port, and so on.

            # environment: oss
            # server: {host: 127.0.0.1, port: 5000}

            # A service that is named here is used as it is. One that is left out is started and supervised by Sluice.
            # mongodb: {uri: "mongodb://db.example.com:27017"}
            # objectStore: {endpoint: "https://s3.example.com", accessKey: "...", secretKey: "..."}
            # temporal: {address: "temporal.example.com:7233", namespace: default}
            # activemq: {url: "tcp://mq.example.com:61616"}
            """;

    private HomeFormat() {}

    /** Returns the version, which is 0 for a folder that is not a home yet. Refuses a damaged or newer home. */
    public static int check(Home home) {
        if (Files.exists(home.root()) && !Files.isDirectory(home.root())) {
            throw new SetupException(home.root() + " is a file. Set SLUICE_HOME to a folder.");
        }
        if (Files.exists(home.root().resolve(RESTORING))) {
            throw new SetupException("A restore into " + home.root() + " has not finished. If it was broken off,"
                    + " empty the folder and run `sluice restore` again.");
        }
        String version = version(home);
        if (!version.matches(NUMBER)) {
            throw new SetupException(file(home) + " does not hold a format version. Restore it from a backup, or set"
                    + " SLUICE_HOME to a folder that is Sluice's alone.");
        }
        refuseNewer(home);
        return Integer.parseInt(version);
    }

    /** Refuses only a newer home, for a command that can do its work in a damaged one. */
    public static void refuseNewer(Home home) {
        String version = Files.isRegularFile(file(home)) ? version(home) : "";
        if (version.matches(NUMBER) && Integer.parseInt(version) > CURRENT) {
            throw new SetupException("A newer Sluice wrote the home " + home.root() + " (format " + version
                    + "; this release reads " + CURRENT + "). Upgrade Sluice, or set SLUICE_HOME to another folder.");
        }
    }

    /** Makes a folder a home, unless it is one. */
    public static void initialize(Home home) {
        List.of(home.secrets(), home.data(), home.logs()).forEach(PrivateFiles::folder);
        if (check(home) == 0) {
            if (Files.notExists(home.settingsFile())) {
                PrivateFiles.write(home.settingsFile(), SETTINGS_TEMPLATE);
            }
            upgrade(home);
        }
    }

    /**
     * Marks the home as this release's, so that older ones refuse it. A start does this only once its settings and its
     * MongoDB are accepted, so that a refused upgrade can go back to the earlier release.
     */
    public static void upgrade(Home home) {
        if (check(home) < CURRENT) {
            PrivateFiles.write(file(home), CURRENT + "\n");
        }
    }

    private static String version(Home home) {
        return PrivateFiles.read(file(home)).orElse("0").strip();
    }

    private static Path file(Home home) {
        return home.root().resolve("format");
    }
}
