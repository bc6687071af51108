package dev.sluice.benchmarks.harness;

import dev.sluice.runtime.platform.home.PrivateFiles;
import dev.sluice.runtime.platform.service.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A server that is not Sluice's own: a child process on a loopback port, in a folder that is deleted afterwards. */
@SuppressWarnings("this-escape") // The shutdown hook calls a subclass only once its server has been started.
public abstract class ChildServer implements AutoCloseable {
    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final Duration POLL = Duration.ofMillis(50);
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    protected final Path folder;
    protected final int port = Ports.anyFree(Ports.LOOPBACK, _ -> false);

    /** The account that the server runs under. */
    protected final String account;

    private final String name;
    private final Thread onInterrupt = new Thread(this::end);
    private volatile @Nullable Process process;

    /** Only root can choose the account. */
    protected ChildServer(String name, String accountForRoot) throws IOException {
        this.name = name;
        this.account = ROOT ? accountForRoot : System.getProperty("user.name");
        this.folder = Files.createTempDirectory("sluice-bench-" + name + "-");
        Runtime.getRuntime().addShutdownHook(onInterrupt);
        if (ROOT) {
            Files.setOwner(
                    folder,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(account));
        }
    }

    /** Runs the server in the foreground. */
    protected abstract List<String> command();

    protected boolean isReady() {
        return Ports.isListening(Ports.LOOPBACK, port);
    }

    /** For a server that would leave something outside its folder if it were killed. */
    protected void stop() throws IOException, InterruptedException {}

    /** Returns when the server is ready. After a kill, it has the same port and data. */
    public final void start() throws IOException, InterruptedException {
        Path log = folder.resolve("server.log");
        Process started = new ProcessBuilder(underAccount(command()))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process = started;
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!isReady()) {
            if (started.waitFor(POLL) || System.nanoTime() - deadline > 0) {
                throw new IOException(name + " did not start.\n" + Files.readString(log));
            }
        }
    }

    /** Also pauses the processes that serve its connections. */
    public final PausedProcessTree pause() throws IOException, InterruptedException {
        return new PausedProcessTree(Objects.requireNonNull(process).toHandle());
    }

    /** Also kills the processes that serve its connections. */
    public final void kill() throws IOException, InterruptedException {
        Process running = process;
        if (running == null || !running.isAlive()) {
            return;
        }
        List<ProcessHandle> descendants;
        try (var _ = pause()) {
            descendants = running.descendants().toList();
            descendants.forEach(ProcessHandle::destroyForcibly);
            running.destroyForcibly().waitFor();
        }
        // A process that has ended counts as alive until it is collected, but has no command line.
        while (descendants.stream()
                .anyMatch(each -> each.isAlive() && each.info().commandLine().isPresent())) {
            Thread.sleep(POLL);
        }
    }

    @Override
    public final void close() {
        Runtime.getRuntime().removeShutdownHook(onInterrupt);
        end();
    }

    /** Runs a program to its end, in the server's folder and under its account, and gives what it printed. */
    protected final String run(List<String> command) throws IOException, InterruptedException {
        return PeerPrograms.run(folder, underAccount(command));
    }

    /** Finds a program on the path, or where Debian keeps servers. */
    protected static String installed(String program, String debianPackage) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("This case needs " + program
                        + ", which is not installed. On Debian or Ubuntu: apt-get install " + debianPackage))
                .toString();
    }

    private List<String> underAccount(List<String> command) {
        List<String> whole = new ArrayList<>(
                ROOT && !account.equals("root")
                        ? List.of("setpriv", "--reuid=" + account, "--regid=65534", "--clear-groups")
                        : List.of());
        whole.addAll(command);
        return whole;
    }

    private void end() {
        Process running = process;
        try {
            if (running != null && running.isAlive()) {
                stop();
                running.descendants().forEach(ProcessHandle::destroyForcibly);
                running.destroyForcibly().waitFor();
            }
            PrivateFiles.deleteFolder(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
