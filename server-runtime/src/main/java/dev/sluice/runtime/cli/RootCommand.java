package dev.sluice.runtime.cli;

import dev.sluice.domain.home.Launch;
import dev.sluice.domain.home.RuntimeAddress;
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
final class RootCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    RuntimeOptions options;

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
        Optional<String> obstacle = ConsoleWindow.obstacle(terminal);
        if (obstacle.isPresent()) {
            return withoutConsole(obstacle.get());
        }
        if (terminal.remote()) {
            Foreground.alreadyRunning(terminal).ifPresent(this::announce);
        } else if (wantsOwnRuntime()) {
            return startBehind(ConsoleWindow.open(terminal, options, true));
        }
        ConsoleWindow.open(terminal, options, false).awaitClose();
        return Exit.DONE;
    }

    /** Someone who only works on a team's runtime should not have one started, and its services fetched, each time. */
    private boolean wantsOwnRuntime() {
        return !options.arguments().isEmpty() || !Files.exists(Launch.chosenProfile(Launch.folderIn(terminal.home())));
    }

    private int withoutConsole(String why) throws InterruptedException {
        Optional<RuntimeAddress> running = Foreground.alreadyRunning(terminal);
        if (running.isPresent()) {
            announce(running.get());
            terminal.say(why);
            return Exit.DONE;
        }
        terminal.say(why + " Running as `sluice serve`.");
        return Foreground.run(terminal, options, runtime -> {
            runtime.awaitStop();
            return Exit.DONE;
        });
    }

    /** After a failed start the window stays, with the reason and a way to try again. */
    private int startBehind(ConsoleWindow console) throws InterruptedException {
        try {
            Optional<RuntimeAddress> running = Foreground.alreadyRunning(terminal);
            if (running.isEmpty()) {
                return Foreground.run(terminal, options, console, runtime -> {
                    console.tell(Launch.Note.done());
                    console.sayWhenClosed();
                    runtime.awaitStop();
                    return Exit.DONE;
                });
            }
            announce(running.get());
        } catch (ParameterException e) {
            console.signalled();
            throw e;
        } catch (RuntimeException | Error e) {
            console.tell(Launch.Note.failed(Faults.message(e)));
            throw e;
        }
        console.tell(Launch.Note.done());
        console.awaitClose();
        return Exit.DONE;
    }

    private void announce(RuntimeAddress runtime) {
        terminal.out().println("Sluice is ready at " + runtime.url());
        terminal.out().flush();
    }
}
