package dev.sluice.runtime.platform.service;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.home.Home;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Runs a home's managed services as child processes, and starts again any that dies. */
public final class Supervisor implements AutoCloseable {
    private final Home home;
    private final Map<String, String> environment;
    private final Consumer<String> notices;
    private final Map<Program, SupervisedService> supervised = new ConcurrentHashMap<>();
    private final BlockingQueue<Optional<Throwable>> outcomes = new LinkedBlockingQueue<>();

    /** For the holder of the home's lock. {@code notices} takes lines for the person who started the runtime. */
    public Supervisor(Home home, Map<String, String> environment, Consumer<String> notices) {
        this.home = home;
        this.environment = environment;
        this.notices = notices;
    }

    /** Fetches missing programs, and starts all services in parallel. */
    public void start(List<ManagedService> services) throws InterruptedException {
        ProgramInstaller programs = new ProgramInstaller(home.cache(), environment);
        Map<Program, SupervisedService> found = new EnumMap<>(Program.class);
        for (ManagedService service : services) {
            Path executable = programs.obtain(service.program(), notices);
            found.put(service.program(), new SupervisedService(service, executable, home, environment, notices));
        }
        if (!found.isEmpty()) {
            notices.accept(
                    found.keySet().stream().map(Program::title).collect(Collectors.joining(", ", "Starting ", ".")));
        }
        found.forEach((program, one) -> {
            var _ = one.start().whenComplete((_, fault) -> outcomes.add(Optional.ofNullable(fault)));
            supervised.put(program, one);
        });
    }

    /** Returns when all are ready, or throws as soon as one fails. */
    public void awaitReady() throws InterruptedException {
        for (int waiting = supervised.size(); waiting > 0; waiting--) {
            if (outcomes.take().orElse(null) instanceof RuntimeException fault) {
                throw fault;
            }
        }
    }

    /** Empty for a service that the runtime does not manage. */
    public Optional<RuntimeApi.Service> status(Program program) {
        return Optional.ofNullable(supervised.get(program)).map(SupervisedService::status);
    }

    /** Ctrl-C reaches the services as well as the runtime, which must not then restart them. */
    public void stopRestarting() {
        supervised.values().forEach(SupervisedService::stopRestarting);
    }

    /** Returns when every process has ended. */
    @Override
    public void close() {
        Parallel.run(List.copyOf(supervised.values()), SupervisedService::stop);
    }
}
