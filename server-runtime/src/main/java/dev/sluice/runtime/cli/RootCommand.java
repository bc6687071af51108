package dev.sluice.runtime.cli;

import dev.sluice.domain.home.ConsoleLaunch;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.runtime.cli.catalog.ApplyCommand;
import dev.sluice.runtime.cli.catalog.ExportCommand;
import dev.sluice.runtime.cli.catalog.KeyCommand;
import dev.sluice.runtime.cli.catalog.ProjectCommand;
import dev.sluice.runtime.cli.failures.DraftCommand;
import dev.sluice.runtime.cli.failures.FailuresCommand;
import dev.sluice.runtime.cli.files.IngestCommand;
import dev.sluice.runtime.cli.files.PreviewCommand;
import dev.sluice.runtime.cli.files.RunsCommand;
import dev.sluice.runtime.cli.server.BackupCommand;
import dev.sluice.runtime.cli.server.ConsoleProcess;
import dev.sluice.runtime.cli.server.CredentialsCommand;
import dev.sluice.runtime.cli.server.DemoCommand;
import dev.sluice.runtime.cli.server.DoctorCommand;
import dev.sluice.runtime.cli.server.ForegroundRuntime;
import dev.sluice.runtime.cli.server.RestoreCommand;
import dev.sluice.runtime.cli.server.RuntimeOptions;
import dev.sluice.runtime.cli.server.ServeCommand;
import dev.sluice.runtime.cli.server.StatusCommand;
import dev.sluice.runtime.cli.server.StopCommand;
import dev.sluice.runtime.cli.terminal.ErrorReporter;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.cli.users.AuditCommand;
import dev.sluice.runtime.cli.users.LoginCommand;
import dev.sluice.runtime.cli.users.LogoutCommand;
import dev.sluice.runtime.cli.users.TokenCommand;
import dev.sluice.runtime.cli.users.UserCommand;
import dev.sluice.runtime.cli.users.WhoamiCommand;
import java.nio.file.Files;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** {@code sluice} with no command, and the list of commands. */
@Command(
        name = "sluice",
        description = {
            "Data pipelines whose failed records can be found, fixed and sent again.",
            "With no command, starts the runtime unless it is running, and opens the console."
        },
        footer = "  sluice demo",
        subcommands = {
            DemoCommand.class,
            ServeCommand.class,
            StatusCommand.class,
            StopCommand.class,
            DoctorCommand.class,
            CredentialsCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ApplyCommand.class,
            ExportCommand.class,
            ProjectCommand.class,
            KeyCommand.class,
            IngestCommand.class,
            RunsCommand.class,
            PreviewCommand.class,
            FailuresCommand.class,
            DraftCommand.class,
            LoginCommand.class,
            LogoutCommand.class,
            WhoamiCommand.class,
            UserCommand.class,
            TokenCommand.class,
            AuditCommand.class,
            CompletionCommand.class,
        })
public final class RootCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    public RuntimeOptions options;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            order = 99,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", description = "Show the version.")
    boolean version;

    RootCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (version) {
            String number = Main.class.getPackage().getImplementationVersion();
            terminal.out().println("sluice " + Objects.requireNonNullElse(number, "(not packaged)"));
            return Exit.DONE;
        }
        Optional<String> obstacle = ConsoleProcess.unavailableReason(terminal);
        if (obstacle.isPresent()) {
            return withoutConsole(obstacle.get());
        }
        if (terminal.remote()) {
            ForegroundRuntime.alreadyRunning(terminal).ifPresent(this::announce);
        } else if (wantsOwnRuntime()) {
            return startBehind(ConsoleProcess.open(terminal, options, true));
        }
        ConsoleProcess.open(terminal, options, false).awaitClose();
        return Exit.DONE;
    }

    /** Someone who only works on a team's runtime should not have one started, and its services fetched, each time. */
    private boolean wantsOwnRuntime() {
        return !options.arguments().isEmpty()
                || !Files.exists(ConsoleLaunch.chosenProfile(ConsoleLaunch.folderIn(terminal.home())));
    }

    private int withoutConsole(String why) throws InterruptedException {
        Optional<RuntimeAddress> running = ForegroundRuntime.alreadyRunning(terminal);
        if (running.isPresent()) {
            announce(running.get());
            terminal.say(why);
            return Exit.DONE;
        }
        terminal.say(why + " Running as `sluice serve`.");
        return ForegroundRuntime.run(terminal, options, runtime -> {
            runtime.awaitStop();
            return Exit.DONE;
        });
    }

    /** After a failed start the window stays, with the reason and a way to try again. */
    private int startBehind(ConsoleProcess console) throws InterruptedException {
        try {
            Optional<RuntimeAddress> running = ForegroundRuntime.alreadyRunning(terminal);
            if (running.isEmpty()) {
                return ForegroundRuntime.run(terminal, options, console, runtime -> {
                    console.send(ConsoleLaunch.TaskUpdate.done());
                    console.reportWhenClosed();
                    runtime.awaitStop();
                    return Exit.DONE;
                });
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
        return Exit.DONE;
    }

    private void announce(RuntimeAddress runtime) {
        terminal.out().println("Sluice is ready at " + runtime.url());
        terminal.out().flush();
    }
}
