package dev.sluice.runtime.platform.service;

import java.nio.file.Path;
import java.util.List;

/** Temporal's development server on a database file. It has no authentication, so it stays on loopback. */
public record TemporalService(int port, String namespace) implements ManagedService {
    public String address() {
        return Ports.LOOPBACK + ":" + port;
    }

    @Override
    public Program program() {
        return Program.TEMPORAL;
    }

    @Override
    public List<String> arguments(Path data) {
        return List.of(
                "server",
                "start-dev",
                "--headless",
                "--ip=" + Ports.LOOPBACK,
                "--port=" + port,
                "--namespace=" + namespace,
                // Relative, because it becomes part of a URL, where ? # and % in the home's name would be misread.
                "--db-filename=temporal.db",
                "--log-level=warn",
                // The first doubles the rate of workflows, and the second cuts a lone one's time to a third.
                "--sqlite-pragma=journal_mode=wal",
                "--dynamic-config-value=history.transferProcessorMaxPollRPS=500");
    }

    @Override
    public boolean ready() {
        return Ports.isListening(Ports.LOOPBACK, port);
    }
}
