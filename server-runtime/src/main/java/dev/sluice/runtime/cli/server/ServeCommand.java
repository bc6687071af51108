package dev.sluice.runtime.cli.server;

import dev.sluice.domain.model.name.Codes;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.platform.settings.ProcessRole;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Run the runtime and its services in the foreground, until Ctrl-C or `sluice stop`.",
        footer = {"  sluice serve --port 5001", "  sluice serve --roles worker --queues default,reports"})
public final class ServeCommand extends SluiceCommand {

    @Mixin
    RuntimeOptions options;

    @Option(
            names = "--roles",
            split = ",",
            paramLabel = "ROLE",
            description = "The work of this process, in place of process.roles: api, worker, notifier (all three).")
    List<String> roles = new ArrayList<>();

    @Option(
            names = "--queues",
            split = ",",
            paramLabel = "QUEUE",
            description = "The task queues of this worker, in place of process.queues (every queue in use).")
    List<String> queues = new ArrayList<>();

    @Override
    protected void run() throws InterruptedException {
        require(
                roles.stream().allMatch(role -> ProcessRole.named(role).isPresent()),
                "--roles takes " + ProcessRole.RULE + ".");
        require(
                queues.stream().allMatch(Codes::isProcessorId),
                "--queues takes task queues, each " + Codes.PROCESSOR_RULE + ".");
        require(
                queues.isEmpty() || roles.isEmpty() || roles.contains(ProcessRole.WORKER.code()),
                "--queues is for a worker. Add worker to --roles, or leave --queues out.");
        if (!roles.isEmpty()) {
            options.override("SLUICE_PROCESS_ROLES", String.join(",", roles));
        }
        if (!queues.isEmpty()) {
            options.override("SLUICE_PROCESS_QUEUES", String.join(",", queues));
        }
        ForegroundRuntime.run(terminal(), options, ForegroundRuntime::awaitStop);
    }

    private void require(boolean holds, String message) {
        if (!holds) {
            throw usageError(message);
        }
    }
}
