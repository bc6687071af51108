package dev.sluice.runtime.cli.server;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.ops.doctor.MachineChecks;
import dev.sluice.runtime.platform.SetupException;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.service.OrphanedServices;
import dev.sluice.runtime.platform.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "doctor",
        description = {
            "Check this machine and the runtime, and say how to mend each fault.",
            "Looks at the home, settings, disk, programs, ports, services, buckets, hidden files, notifications, workers and stored dates."
        },
        footer = "  sluice doctor")
public final class DoctorCommand extends SluiceCommand {
    private final List<Finding> findings = new ArrayList<>();

    @Mixin
    RuntimeOptions options;

    @Option(names = "--json", description = "Print each check as a JSON line.")
    boolean json;

    @Override
    protected void run() throws InterruptedException {
        MachineChecks checks = new MachineChecks(terminal().home(), terminal().environment());
        if (terminal().remote() || checkMachine(checks)) {
            checkRuntime(checks);
        }
        if (json) {
            findings.forEach(terminal()::jsonLine);
        } else {
            table(
                    List.of("CHECK", "RESULT", "DETAIL"),
                    findings,
                    it -> List.of(it.check(), it.ok() ? "ok" : "FAULT", it.message()));
        }
        setExitStatus(findings.stream().allMatch(Finding::ok) ? Exit.DONE : Exit.FAILED);
    }

    /** False if the home is unusable, in which case no further check is meaningful. */
    private boolean checkMachine(MachineChecks checks) {
        Home home = terminal().home();
        findings.add(checks.homeFolder());
        if (!findings.getLast().ok()) {
            return false;
        }
        try {
            Settings settings = options.settings(terminal());
            findings.add(new Finding("settings", true, "all are known and valid"));
            findings.add(checks.disk(settings));
            findings.addAll(checks.programs(settings));
            if (PidFile.read(home).isEmpty() && OrphanedServices.in(home).isEmpty()) {
                findings.addAll(checks.ports(settings));
            }
        } catch (SetupException e) {
            String.valueOf(e.getMessage())
                    .lines()
                    .forEach(fault -> findings.add(new Finding("settings", false, fault)));
            findings.add(checks.disk(Settings.defaults()));
        }
        return true;
    }

    private void checkRuntime(MachineChecks checks) throws InterruptedException {
        try {
            RuntimeApi.Status status = StatusCommand.status(terminal());
            findings.add(new Finding(
                    "runtime",
                    status.running() || !terminal().remote(),
                    StatusCommand.headline(status, terminal().home())));
            status.services().forEach(service -> findings.add(checks.service(service)));
            status.notes()
                    .forEach(note -> findings.add(
                            DiskSpace.isNamedIn(note)
                                    ? new Finding("disk", false, note)
                                    : new Finding("note", true, note)));
            if (status.running()) {
                checkWiring();
            }
        } catch (ApiException | CommandException e) {
            findings.add(new Finding("runtime", false, String.valueOf(e.getMessage())));
        }
    }

    private void checkWiring() throws InterruptedException {
        try {
            findings.addAll(TimedCall.call(terminal(), RuntimeApi.CHECKS).findings());
        } catch (ApiException e) {
            if (e.code() != ErrorCode.FORBIDDEN && e.code() != ErrorCode.NOT_FOUND) {
                throw e;
            }
            say("The buckets and workers were not checked: "
                    + (e.code() == ErrorCode.FORBIDDEN
                            ? "only the runtime's owner may."
                            : "ask a runtime of this release that has the role api."));
        }
    }
}
