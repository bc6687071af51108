package dev.sluice.benchmarks.faults;

import dev.sluice.benchmarks.harness.BenchRuntime;
import dev.sluice.benchmarks.harness.ChildServer;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.ops.backup.PausedProcesses;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Kills and freezes the runtime, its services and the given servers, and brings each back. */
record FaultInjector(BenchRuntime runtime, Map<Fault.Component, ChildServer> servers, Senders senders) {
    /** Chooses the moment of a fault. */
    interface Timing {
        /** Returns at that moment. It may have paused the runtime, which goes on when the result is closed. */
        AutoCloseable await() throws Exception;
    }

    /** Returns when the process has been let go, or started again. */
    void inject(Fault fault, Timing timing) throws Exception {
        ChildServer server = servers.get(fault.component());
        if (server == null) {
            injectIntoSluice(fault, timing);
        } else {
            injectInto(server, fault, timing);
        }
    }

    void awaitServices() throws InterruptedException {
        senders.await(
                "every service to run",
                () -> runtime.api().call(RuntimeApi.STATUS).services().stream()
                        .allMatch(service -> service.state().equals("running")));
    }

    private static void injectInto(ChildServer server, Fault fault, Timing timing) throws Exception {
        try (AutoCloseable moment = timing.await()) {
            if (fault.kind() == Fault.Kind.FREEZE) {
                try (var _ = server.pause()) {
                    moment.close();
                    Thread.sleep(fault.length());
                }
                return;
            }
            server.kill();
        }
        Thread.sleep(fault.length().dividedBy(2));
        server.start();
    }

    private void injectIntoSluice(Fault fault, Timing timing) throws Exception {
        String name = fault.component().code();
        boolean isRuntime = fault.component() == Fault.Component.RUNTIME;
        ProcessHandle process = Objects.requireNonNull(runtime.processes().get(name));
        try (AutoCloseable moment = timing.await()) {
            if (fault.kind() == Fault.Kind.FREEZE) {
                try (var _ = new PausedProcesses(List.of(process.pid()))) {
                    if (!isRuntime) {
                        moment.close();
                    }
                    Thread.sleep(fault.length());
                }
                return;
            }
            process.destroyForcibly();
        }
        senders.await(fault + " to take effect", () -> !process.isAlive());
        if (isRuntime) {
            runtime.startAgain();
        } else {
            senders.await("the supervisor to replace " + name, () -> {
                ProcessHandle next = runtime.processes().get(name);
                return next != null && next.pid() != process.pid();
            });
        }
    }
}
