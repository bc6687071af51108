package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A PostgreSQL server: Debian's, or else conda-forge's. */
public final class PostgresServer extends DatabaseServer {
    private static final Path DEBIAN = Path.of("/usr/lib/postgresql");

    private final Path programs = programs();

    public PostgresServer() throws IOException, InterruptedException {
        super("postgresql", "postgres");
        Files.writeString(folder.resolve("password"), password);
        run(List.of(
                program("initdb"),
                "--pgdata=data",
                "--username=" + USER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                "-EUTF8",
                "--no-locale",
                "--no-sync"));
        start();
    }

    /** Gives the rows, with a bar between their values. */
    public String psql(String command) throws IOException, InterruptedException {
        return PeerPrograms.run(folder, List.of(program("psql"), "-XAt", "--command=" + command, url()));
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
    protected List<String> command() {
        return List.of(program("postgres"), "-D", "data", "-h", Ports.LOOPBACK, "-k", "", "-p", String.valueOf(port));
    }

    /** Frees its shared memory. */
    @Override
    protected void stop() throws IOException, InterruptedException {
        run(List.of(program("pg_ctl"), "stop", "--pgdata=data", "--mode=immediate"));
    }

    private String program(String name) {
        return programs.resolve(name).toString();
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
