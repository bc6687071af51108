package dev.sluice.runtime.cli.server;

import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.nio.file.Files;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;

/** What {@code sluice} does with no command: starts the runtime unless it is running, and opens the console. */
public abstract class LaunchCommand extends SluiceCommand {
    @Mixin
    RuntimeOptions options;

    @Override
    protected void run() throws InterruptedException {
        Optional<String> noConsole = ConsoleProcess.unavailableReason(terminal());
        if (noConsole.isPresent()) {
            withoutConsole(noConsole.get());
            return;
        }
        if (terminal().remote()) {
            ForegroundRuntime.alreadyRunning(terminal()).ifPresent(this::announce);
        } else if (wantsOwnRuntime()) {
            startWithConsole(ConsoleProcess.open(terminal(), options, true));
            return;
        }
        ConsoleProcess.open(terminal(), options, false).awaitClose();
    }

    /** False for someone whose console is set to a remote runtime, so that no local one is started for them. */
    private boolean wantsOwnRuntime() {
        return !options.arguments().isEmpty()
                || !Files.exists(ConsoleLaunch.chosenProfile(
                        ConsoleLaunch.folderIn(terminal().home())));
    }

    private void withoutConsole(String why) throws InterruptedException {
        Optional<RuntimeAddress> running = ForegroundRuntime.alreadyRunning(terminal());
        if (running.isPresent()) {
            announce(running.get());
            say(why);
            return;
        }
        say(why + " Running as `sluice serve`.");
        ForegroundRuntime.run(terminal(), options, ForegroundRuntime::awaitStop);
    }

    /** After a failed start the window stays, with the reason and a way to try again. */
    private void startWithConsole(ConsoleProcess console) throws InterruptedException {
        try {
            Optional<RuntimeAddress> running = ForegroundRuntime.alreadyRunning(terminal());
            if (running.isEmpty()) {
                ForegroundRuntime.run(terminal(), options, console, runtime -> {
                    console.send(ConsoleLaunch.TaskUpdate.done());
                    console.reportWhenClosed();
                    runtime.awaitStop();
                });
                return;
            }
            announce(running.get());
        } catch (ParameterException e) {
            console.onSignal();
            throw e;
        } catch (RuntimeException | Error e) {
            console.send(ConsoleLaunch.TaskUpdate.failed(ErrorReporter.message(e)));
            throw e;
        }
        console.send(ConsoleLaunch.TaskUpdate.done());
        console.awaitClose();
    }

    private void announce(RuntimeAddress runtime) {
        out().println("Sluice is ready at " + runtime.url());
        out().flush();
    }
}
