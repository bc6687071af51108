package dev.sluice.runtime.platform.service;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.home.ChildLog;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one service running, on a thread of its own, until it is stopped. */
final class SupervisedService {
    private static final Logger LOG = LoggerFactory.getLogger(SupervisedService.class);
    private static final Duration START_LIMIT = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration STEADY = Duration.ofSeconds(30);
    private static final Set<String> INHERITED = Set.of("PATH", "HOME", "TMPDIR", "TZ", "LD_LIBRARY_PATH");

    private final ManagedService service;
    private final Path executable;
    private final Home home;
    private final Map<String, String> environment;
    private final Consumer<String> notices;
    private final Path log;
    private final CompletableFuture<Boolean> firstStart = new CompletableFuture<>();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private volatile RuntimeApi.Service status;
    private volatile boolean restarts = true;

    SupervisedService(
            ManagedService service,
            Path executable,
            Home home,
            Map<String, String> environment,
            Consumer<String> notices) {
        this.service = service;
        this.executable = executable;
        this.home = home;
        // The owner's MINIO_ or TEMPORAL_ variables are meant for other servers, and their secrets for nobody here.
        this.environment = new HashMap<>(environment);
        this.environment.keySet().retainAll(INHERITED);
        this.notices = notices;
        this.log = home.logs().resolve(service.program().service() + ".log");
        this.status = new RuntimeApi.Service(service.program().service(), "starting", null);
    }

    /** The result says when the service is first ready, or why it never was. */
    CompletableFuture<Boolean> start() {
        Thread.ofPlatform().name("supervise-" + status.name()).daemon().start(() -> {
            try {
                supervise();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                report("stopped", null);
                firstStart.complete(false);
                ended.complete(true);
            }
        });
        return firstStart;
    }

    RuntimeApi.Service status() {
        return status;
    }

    void stopRestarting() {
        restarts = false;
    }

    /** Returns when the process has ended. */
    void stop() {
        stopRestarting();
        stop.countDown();
        ended.join();
    }

    private void supervise() throws InterruptedException {
        Duration pause = FIRST_PAUSE;
        while (restarts) {
            long began = System.nanoTime();
            RuntimeException fault = runOnce();
            if (!restarts || firstStart.completeExceptionally(fault)) {
                return;
            }
            report("restarting", null);
            if (System.nanoTime() - began > STEADY.toNanos()) {
                pause = FIRST_PAUSE;
            }
            if (stopsWithin(pause) || !restarts) {
                return;
            }
            LOG.warn("{} Starting it again.", fault.getMessage());
            notices.accept(fault.getMessage() + " Starting it again.");
            pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        }
    }

    /** Runs the program until it ends or is stopped, and says what became of it. */
    private RuntimeException runOnce() throws InterruptedException {
        String title = service.program().title();
        try (ChildProcess child = launch()) {
            report(status.state(), child.pid());
            long deadline = System.nanoTime() + START_LIMIT.toNanos();
            while (child.alive() && !stopsWithin(POLL) && !service.ready()) {
                if (System.nanoTime() - deadline > 0) {
                    return new SetupException(title + " did not become ready; " + log + " says why.");
                }
            }
            if (child.alive() && stop.getCount() > 0) {
                report("running", child.pid());
                firstStart.complete(true);
                while (!stopsWithin(POLL.multipliedBy(2)) && child.alive()) {
                    new ChildLog(log).trim();
                }
            }
            String how = child.alive() ? "" : " with status " + child.exitStatus();
            return new SetupException(title + " ended" + how + "; " + log + " may say why.");
        } catch (RuntimeException e) {
            return e;
        }
    }

    private ChildProcess launch() {
        Path data = PrivateFiles.folder(home.data().resolve(service.program().service()));
        List<String> command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(service.arguments(data));
        Map<String, String> variables = new HashMap<>(environment);
        variables.putAll(service.environment(data));
        new ChildLog(log).trim();
        return ChildProcess.start(command, variables, data, log, OrphanedServices.pidFile(home, service.program()));
    }

    private boolean stopsWithin(Duration time) throws InterruptedException {
        return stop.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void report(String state, @Nullable Long pid) {
        status = new RuntimeApi.Service(service.program().service(), state, pid);
    }
}
