package dev.sluice.runtime.cli.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.service.OrphanedServices;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "status",
        description = "Show whether the runtime is running, and the state of its services.",
        footer = "  sluice status --json")
public final class StatusCommand extends SluiceCommand {

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    protected void run() throws InterruptedException {
        RuntimeApi.Status status = status(terminal());
        if (json) {
            terminal().jsonLine(withEveryField(status));
        } else {
            describe(status);
        }
    }

    /** A runtime that is starting or stopping is not running, and has a pid. */
    static RuntimeApi.Status status(Terminal terminal) throws InterruptedException {
        try {
            RuntimeApi.Status status = TimedCall.call(terminal, RuntimeApi.STATUS);
            // The runtime cannot know by which name, proxy or tunnel it is reached from here.
            return terminal.remote()
                    ? new RuntimeApi.Status(
                            status.running(),
                            terminal.environment()
                                    .getOrDefault("SLUICE_URL", "")
                                    .strip()
                                    .replaceFirst("/+$", ""),
                            status.pid(),
                            status.services(),
                            status.notes())
                    : status;
        } catch (UnreachableException e) {
            if (terminal.remote()) {
                return new RuntimeApi.Status(false, terminal.environment().get("SLUICE_URL"), null, List.of());
            }
            return PidFile.read(terminal.home())
                    .map(pidFile ->
                            new RuntimeApi.Status(false, null, pidFile.process().pid(), List.of()))
                    .orElseGet(() -> new RuntimeApi.Status(
                            false,
                            null,
                            null,
                            OrphanedServices.in(terminal.home()),
                            DiskSpace.of(terminal.home().root(), 0).whyFull().stream()
                                    .toList()));
        }
    }

    static String headline(RuntimeApi.Status status, Home home) {
        if (status.running()) {
            return "Sluice is running at " + status.url() + " (pid " + status.pid() + ").";
        }
        if (status.pid() != null) {
            return "Sluice is starting or stopping (pid " + status.pid() + ").";
        }
        String place = status.url() == null ? "in " + home.root() : "at " + status.url();
        return "Sluice is not running " + place + ". Start it with: sluice serve";
    }

    private void describe(RuntimeApi.Status status) {
        out().println(headline(status, terminal().home()));
        if (!status.running() && !status.services().isEmpty()) {
            out().println("It was killed and left services behind. The next start, or `sluice stop`, ends them.");
        }
        if (!status.services().isEmpty()) {
            table(
                    List.of("SERVICE", "STATE", "PID"),
                    status.services(),
                    service -> List.of(service.name(), service.state(), Objects.toString(service.pid(), "")));
        }
        status.notes().forEach(out()::println);
    }

    private static ObjectNode withEveryField(RuntimeApi.Status status) {
        ObjectNode json = Json.object()
                .put("running", status.running())
                .put("url", status.url())
                .put("pid", status.pid());
        ArrayNode services = json.putArray("services");
        status.services()
                .forEach(service -> services.addObject()
                        .put("name", service.name())
                        .put("state", service.state())
                        .put("pid", service.pid()));
        if (!status.notes().isEmpty()) {
            status.notes().forEach(json.putArray("notes")::add);
        }
        return json;
    }
}
