package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;

/** The MariaDB server that is installed. */
public final class MariaDbServer extends DatabaseServer {
    private static final String PACKAGE = "mariadb-server";

    public MariaDbServer() throws IOException, InterruptedException {
        super("mariadb", "bench");
        Files.writeString(folder.resolve("setup.sql"), """
                CREATE DATABASE IF NOT EXISTS bench;
                GRANT ALL ON bench.* TO %s@'%s' IDENTIFIED BY '%s';
                """.formatted(USER, Ports.LOOPBACK, password));
        run(withFolders("mariadb-install-db", "--skip-test-db"));
        start();
    }

    @Override
    protected List<String> command() {
        return withFolders(
                "mariadbd",
                "--bind-address=" + Ports.LOOPBACK,
                "--port=" + port,
                "--socket=" + folder.resolve("socket"),
                "--init-file=" + folder.resolve("setup.sql"),
                "--skip-name-resolve");
    }

    private List<String> withFolders(String program, String... options) {
        return Stream.concat(
                        Stream.of(
                                installed(program, PACKAGE),
                                "--no-defaults",
                                "--datadir=" + folder.resolve("data"),
                                "--tmpdir=" + folder),
                        Stream.of(options))
                .toList();
    }
}
