package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** A PostgreSQL server with its default settings, so every commit is synced: Debian's, or else conda-forge's. */
public final class PostgresServer implements AutoCloseable {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    private final Path programs = programs();
    private final Path folder = Files.createTempDirectory("sluice-bench-postgres-");
    private final String data = "--pgdata=" + folder.resolve("data");
    private final String password = UUID.randomUUID().toString();
    private final int port = Ports.anyFree(Ports.LOOPBACK, _ -> false);
    private final Thread onInterrupt = new Thread(this::end);

    public PostgresServer() throws IOException, InterruptedException {

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.writeString(folder.resolve("password"), password);
        asServer(
                "initdb",
                data,
                "--username=bench",
                "--pwfile=password",
                "--auth=scram-sha-256",
                "-EUTF8",
                "--no-locale",
                "--no-sync");
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        asServer("pg_ctl", "start", data, "--wait", "--log=log", "--options=-h 127.0.0.1 -k '' -p " + port);
    }

    public String url() {
        return "postgresql://bench:" + password + "@127.0.0.1:" + port + "/postgres";
    }

    /** Gives the rows, with a bar between their values. */
    public String psql(String command) throws IOException, InterruptedException {
        return PeerPrograms.run(
                folder, List.of(programs.resolve("psql").toString(), "-XAt", "--command=" + command, url()));
    }

    /** So far, of the server's processes that are still running. */
    public double cpuSeconds() throws IOException {
        long pid = Long.parseLong(
                Files.readAllLines(folder.resolve("data/postmaster.pid")).getFirst());
        return ProcessHandle.of(pid).stream()
                .flatMap(ProcessHandle::children)
                .flatMap(process -> process.info().totalCpuDuration().stream())
                .mapToDouble(used -> used.toNanos() / 1e9)
                .sum();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        end();
    }

    private void end() {
        try {
            asServer("pg_ctl", "stop", data, "--mode=immediate");
            PrivateFiles.deleteFolder(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** PostgreSQL refuses to run as root. */
    private void asServer(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                "root".equals(System.getProperty("user.name"))
                        ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                        : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        PeerPrograms.run(folder, command);
    }

    private static Path programs() throws IOException, InterruptedException {
        try (Stream<Path> versions = Files.isDirectory(DEBIAN) ? Files.list(DEBIAN) : Stream.empty()) {
            Optional<Path> whole = versions.map(version -> version.resolve("bin"))
                    .filter(bin -> Files.exists(bin.resolve("initdb")) && Files.exists(bin.resolve("psql")))
                    .findFirst();
            // Root's cache is closed to the account that the server runs under.
            return whole.isPresent()
                    ? whole.get()
                    : PeerPrograms.fetch(
                            "postgresql",
                            Path.of(
                                    System.getProperty("java.io.tmpdir"),
                                    "sluice-peers-" + System.getProperty("user.name")));
        }
    }
}
