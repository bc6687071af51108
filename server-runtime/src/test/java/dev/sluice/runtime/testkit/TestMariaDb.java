package dev.sluice.runtime.testkit;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A real MariaDB server, Debian's. Tests share one, and whoever kills the server or gives it options starts their own. */
public final class TestMariaDb implements AutoCloseable {
    public static final String USER = "sluice";
    public static final String PASSWORD = "maria-s3cret-planted";

    private final ServerProcess server = new ServerProcess("mariadb");
    private final int port;
    private final List<String> options;

    private static final class Shared {
        static final TestMariaDb SERVER = new TestMariaDb();
    }

    /** {@code options} are those of {@code mariadbd}. */
    public TestMariaDb(String... options) {
        this.options = List.of(options);
        PrivateFiles.write(server.folder().resolve("users.sql"), """
                CREATE USER IF NOT EXISTS %1$s@'127.0.0.1' IDENTIFIED BY '%2$s';
                GRANT ALL ON *.* TO %1$s@'127.0.0.1' WITH GRANT OPTION;
                CREATE DATABASE IF NOT EXISTS test;
                """.formatted(USER, PASSWORD));
        TestPrograms.run(server.folder(), command("mariadb-install-db", List.of("--skip-test-db")));
        // Chosen last, so that nothing takes it while the data folder is made.
        port = server.freePort();
        start();
    }

    public static TestMariaDb get() {
        return Shared.SERVER;
    }

    public int port() {
        return port;
    }

    /** A connection that may send several statements at once. */
    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:mariadb://127.0.0.1:" + port + "/" + database + "?sslMode=disable&allowMultiQueries=true",
                USER,
                PASSWORD);
    }

    /** A database that no other test uses. */
    public String newDatabase() throws SQLException {
        String name = "t" + UUID.randomUUID().toString().substring(0, 8);
        try (Connection connection = connect("test");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
        }
        return name;
    }

    /** Ends the server at once. {@link #start} brings it back with what it had committed. */
    public void kill() {
        server.kill();
    }

    public void start() {
        List<String> all = new ArrayList<>(List.of(
                "--bind-address=" + Ports.LOOPBACK,
                "--port=" + port,
                "--socket=" + server.folder().resolve("socket"),
                "--init-file=" + server.folder().resolve("users.sql"),
                "--skip-name-resolve"));
        all.addAll(options);
        server.start(command("mariadbd", all), () -> {
            connect("test").close();
            return true;
        });
    }

    @Override
    public void close() {
        server.close();
    }

    private List<String> command(String program, List<String> arguments) {
        Path debian = Path.of("/usr/sbin", program);
        List<String> command = new ArrayList<>(List.of(
                Files.exists(debian) ? debian.toString() : program,
                "--no-defaults",
                "--user=" + System.getProperty("user.name"),
                "--datadir=" + server.folder().resolve("data"),
                "--tmpdir=" + server.folder(),
                "--innodb-log-file-size=16M",
                "--innodb-flush-log-at-trx-commit=2"));
        command.addAll(arguments);
        return command;
    }
}
