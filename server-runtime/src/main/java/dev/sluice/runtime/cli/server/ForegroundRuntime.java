package dev.sluice.runtime.cli.server;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.boot.RuntimeServer;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.startup.Credentials;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A runtime inside this process, which a signal stops as cleanly as {@code sluice stop} does. */
final class ForegroundRuntime {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(90);

    private final RuntimeServer server;
    private final Thread commandThread = Thread.currentThread();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final List<Runnable> onSignal = new CopyOnWriteArrayList<>();
    private @Nullable RuntimeAddress address;
    private boolean closing;
    private volatile boolean signalled;

    /** What a command does while its runtime is up. A signal interrupts it. */
    interface Session {
        void run(ForegroundRuntime runtime) throws InterruptedException;
    }

    /** Hears of a runtime's progress while it starts, and of a signal at any time. */
    interface Listener {

        void onProgress(String line);

        default void onSignal() {}
    }

    private ForegroundRuntime(RuntimeServer server) {
        this.server = server;
    }

    /** The runtime that the environment names, or that runs in the home. Waits for one that is starting. */
    static Optional<RuntimeAddress> alreadyRunning(Terminal terminal) throws InterruptedException {
        if (!terminal.remote()) {
            HomeFormat.refuseNewer(terminal.home());
            for (boolean told = false;
                    PidFile.read(terminal.home()).filter(it -> it.url() == null).isPresent();
                    told = true) {
                if (!told) {
                    terminal.say("Waiting for the Sluice that is starting or stopping in "
                            + terminal.home().root() + ".");
                }
                Thread.sleep(200);
            }
            if (PidFile.read(terminal.home()).isEmpty()) {
                return Optional.empty();
            }
        }
        terminal.api().call(RuntimeApi.STATUS);
        return Optional.of(RuntimeAddress.find(terminal.environment()));
    }

    /** Starts the runtime, runs the session, and stops all that it started. */
    static void run(Terminal terminal, RuntimeOptions options, Session session) throws InterruptedException {
        run(terminal, options, _ -> {}, session);
    }

    static void run(Terminal terminal, RuntimeOptions options, Listener listener, Session session)
            throws InterruptedException {
        Consumer<String> notices = listener::onProgress;
        Settings settings = options.settings(terminal);
        ForegroundRuntime runtime = new ForegroundRuntime(
                new RuntimeServer(terminal.home(), settings, terminal.environment(), notices.andThen(terminal::say)));
        runtime.onSignal(listener::onSignal);
        Runtime.getRuntime().addShutdownHook(new Thread(runtime::signal, "stop"));
        try {
            runtime.address = runtime.server.start();
            terminal.out()
                    .println("Sluice is ready at "
                            + Credentials.of(terminal.home()).orElseThrow().url());
            terminal.out().flush();
            session.run(runtime);
        } catch (InterruptedException | RuntimeException | Error e) {
            if (runtime.signalled) {
                return;
            }
            runtime.server.logFailure(e);
            throw e;
        } finally {
            runtime.close();
        }
    }

    RuntimeAddress address() {
        return Objects.requireNonNull(address);
    }

    void awaitStop() throws InterruptedException {
        server.awaitStopRequest();
    }

    void onSignal(Runnable action) {
        onSignal.add(action);
    }

    private void close() {
        synchronized (this) {
            closing = true;
            // Clear a signal's interrupt, which would cut the shutdown short.
            Thread.interrupted();
        }
        server.close();
        closed.countDown();
    }

    private void signal() {
        if (closed.getCount() == 0) {
            return;
        }
        signalled = true;
        server.requestStop();
        onSignal.forEach(Runnable::run);
        synchronized (this) {
            if (!closing) {
                commandThread.interrupt();
            }
        }
        try {
            // A clean stop after a signal exits with 0. Without halt, the JVM would exit with 130 or 143.
            Runtime.getRuntime().halt(closed.await(STOP_LIMIT.toSeconds(), TimeUnit.SECONDS) ? Exit.DONE : Exit.FAILED);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
