package dev.sluice.runtime.cli.server;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.domain.home.ProcessId;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.platform.home.HomeFormat;
import dev.sluice.runtime.platform.home.HomeLock;
import dev.sluice.runtime.platform.service.OrphanedServices;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import picocli.CommandLine.Command;

@Command(
        name = "stop",
        description = "Stop the runtime and the services that it started, and wait until they have ended.",
        footer = "  sluice stop")
public final class StopCommand extends SluiceCommand {
    private static final Duration LIMIT = Duration.ofSeconds(60);
    private static final Duration POLL = Duration.ofMillis(50);

    @Override
    protected void run() throws InterruptedException {
        Home home = terminal().home();
        if (!terminal().remote()) {
            HomeFormat.refuseNewer(home);
        }
        Optional<ProcessId> local = PidFile.read(home).map(PidFile::process);
        if (terminal().remote()) {
            stopNamed(local);
            return;
        }
        if (local.isPresent()) {
            stop(local.get());
        }
        boolean leftovers = !OrphanedServices.in(home).isEmpty();
        if (leftovers) {
            // If the lock is taken, a new runtime has started and will deal with the services itself.
            HomeLock.tryAcquire(home).ifPresent(lock -> {
                try (lock) {
                    OrphanedServices.end(home);
                }
            });
        }
        if (local.isPresent()) {
            say("Sluice has stopped.");
        } else {
            say("Sluice is not running in " + home.root() + "."
                    + (leftovers ? " The services that it left behind have stopped." : ""));
        }
    }

    private void stop(ProcessId runtime) throws InterruptedException {
        try {
            TimedCall.call(terminal(), RuntimeApi.STOP);
        } catch (ApiException | CommandException e) {
            // It is still starting, or it is stuck.
            runtime.handle().ifPresent(ProcessHandle::destroy);
        }
        if (!until(() -> !runtime.alive())) {
            say("Sluice has not stopped in " + LIMIT.toSeconds() + " seconds, so it is killed. Its work resumes"
                    + " at the next start.");
            runtime.handle().ifPresent(ProcessHandle::destroyForcibly);
            if (!until(() -> !runtime.alive())) {
                throw new CommandException("Process " + runtime.pid() + " does not end. End it as its owner.");
            }
        }
    }

    /** The runtime at SLUICE_URL may be on another machine, where only its port shows that it has gone. */
    private void stopNamed(Optional<ProcessId> local) throws InterruptedException {
        URI url = RuntimeAddress.find(terminal().environment()).url();
        Long pid = TimedCall.call(terminal(), RuntimeApi.STATUS).pid();
        TimedCall.call(terminal(), RuntimeApi.STOP);
        Optional<ProcessId> same = local.filter(process -> Objects.equals(process.pid(), pid));
        if (!until(() -> same.isPresent() ? !same.get().alive() : !answers())) {
            throw new CommandException("Sluice at " + url + " was asked to stop and has not. Look at its log.");
        }
        say("Sluice has stopped.");
    }

    private boolean answers() {
        try {
            return api().call(RuntimeApi.STATUS).running();
        } catch (ApiException e) {
            return false;
        }
    }

    private static boolean until(BooleanSupplier condition) throws InterruptedException {
        long deadline = System.nanoTime() + LIMIT.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - deadline > 0) {
                return false;
            }
            Thread.sleep(POLL);
        }
        return true;
    }
}
