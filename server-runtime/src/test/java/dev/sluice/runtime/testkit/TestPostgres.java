package dev.sluice.runtime.testkit;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A real PostgreSQL server for all the tests of a JVM: Debian's if it is installed, else conda-forge's. */
public final class TestPostgres {
    public static final String USER = "sluice";
    public static final String PASSWORD = "pg-s3cret-planted";

    private static final CompletableFuture<TestPostgres> SHARED =
            CompletableFuture.supplyAsync(TestPostgres::start, Runnable::run);

    private final int port;

    private TestPostgres(int port) {
        this.port = port;
    }

    public static TestPostgres get() {
        return SHARED.join();
    }

    public int port() {
        return port;
    }

    public String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    /** A schema that no other test uses. */
    public String newSchema() throws SQLException {
        String name = "t" + UUID.randomUUID().toString().substring(0, 8);
        run("CREATE SCHEMA " + name);
        return name;
    }

    /** The first column of what the statements give, if they give rows. */
    public List<String> run(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url(), USER, PASSWORD);
                Statement statement = connection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        }
    }

    private static TestPostgres start() {
        try {
            Path folder = Files.createTempDirectory("sluice-postgres-");
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
            Path programs = programs();
            String data = folder.resolve("data").toString();
            Path password = Files.writeString(folder.resolve("password"), PASSWORD);
            TestPrograms.run(
                    folder,
                    unprivileged(
                            programs.resolve("initdb"),
                            "-D",
                            data,
                            "-U",
                            USER,
                            "--pwfile",
                            password.toString(),
                            "-A",
                            "scram-sha-256",
                            "-E",
                            "UTF8",
                            "--no-locale",
                            "--no-sync"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                TestPrograms.run(
                        folder, unprivileged(programs.resolve("pg_ctl"), "stop", "-D", data, "-m", "immediate"));
                PrivateFiles.deleteFolder(folder);
            }));
            // Chosen last, so that nothing takes it while the data folder is made.
            int port = Ports.anyFree(Ports.LOOPBACK, _ -> false);
            TestPrograms.run(
                    folder,
                    unprivileged(
                            programs.resolve("pg_ctl"),
                            "start",
                            "-w",
                            "-D",
                            data,
                            "-l",
                            data + "/log",
                            "-o",
                            "-h 127.0.0.1 -k '' -F -p " + port));
            return new TestPostgres(port);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path programs() throws IOException {
        Path debian = Path.of("/usr/lib/postgresql");
        if (Files.isDirectory(debian)) {
            try (Stream<Path> versions = Files.list(debian)) {
                Optional<Path> installed = versions.map(version -> version.resolve("bin"))
                        .filter(bin -> Files.exists(bin.resolve("initdb")))
                        .findFirst();
                if (installed.isPresent()) {
                    return installed.get();
                }
            }
        }
        // Not in the cache, which for root lies where the server's account cannot read.
        Path fetched =
                Path.of(System.getProperty("java.io.tmpdir"), "sluice-postgresql-" + System.getProperty("user.name"));
        return TestPrograms.fetch("postgresql", fetched);
    }

    /** PostgreSQL will not run as root. */
    private static List<String> unprivileged(Path program, String... arguments) {
        List<String> command = new ArrayList<>();
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.add(program.toString());
        command.addAll(List.of(arguments));
        return command;
    }
}
