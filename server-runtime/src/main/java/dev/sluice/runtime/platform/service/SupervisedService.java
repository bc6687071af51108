package dev.sluice.runtime.platform.service;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.DiskSpace;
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
    private static final Duration START_TIMEOUT = Duration.ofMinutes(10);
    private static final Duration POLL = Duration.ofMillis(100);
    private static final Duration MIN_BACKOFF = Duration.ofMillis(250);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(15);
    private static final Duration BACKOFF_RESET_UPTIME = Duration.ofSeconds(30);
    private static final Set<String> INHERITED_VARIABLES = Set.of("PATH", "HOME", "TMPDIR", "TZ", "LD_LIBRARY_PATH");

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
        // The owner's MINIO_ and TEMPORAL_ variables are meant for other servers, and other variables may hold secrets.
        this.environment = new HashMap<>(environment);
        this.environment.keySet().retainAll(INHERITED_VARIABLES);
        this.notices = notices;
        this.log = home.logs().resolve(service.program().service() + ".log");
        this.status = new RuntimeApi.Service(service.program().service(), "starting", null);
    }

    /** The result completes when the service is first ready, or with the reason why it did not start. */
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
        Duration backoff = MIN_BACKOFF;
        while (restarts) {
            long began = System.nanoTime();
            RuntimeException failure = runOnce();
            if (!restarts || firstStart.completeExceptionally(failure)) {
                return;
            }
            report("restarting", null);
            if (System.nanoTime() - began > BACKOFF_RESET_UPTIME.toNanos()) {
                backoff = MIN_BACKOFF;
            }
            if (stopsWithin(backoff) || !restarts) {
                return;
            }
            LOG.warn("{} Starting it again.", failure.getMessage());
            notices.accept(failure.getMessage() + " Starting it again.");
            backoff = Collections.min(List.of(backoff.multipliedBy(2), MAX_BACKOFF));
        }
    }

    /** Runs the program until it exits or is stopped, and returns an exception that describes how it ended. */
    private RuntimeException runOnce() throws InterruptedException {
        String title = service.program().title();
        try (ChildProcess child = launch()) {
            Process process = child.process();
            report(status.state(), process.pid());
            long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
            while (process.isAlive() && !stopsWithin(POLL) && !service.ready()) {
                if (System.nanoTime() - deadline > 0) {
                    return new SetupException(title + " did not become ready; " + log + " says why.");
                }
            }
            if (process.isAlive() && stop.getCount() > 0) {
                report("running", process.pid());
                firstStart.complete(true);
                while (!stopsWithin(POLL.multipliedBy(2)) && process.isAlive()) {
                    new ChildLog(log).trim();
                }
            }
            String how = process.isAlive() ? "" : " with status " + process.exitValue();
            return new SetupException(
                    DiskSpace.of(home.data(), 0).explain(title + " ended" + how + "; " + log + " may say why."));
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
