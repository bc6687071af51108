package dev.sluice.runtime.cli;

import dev.sluice.domain.home.RuntimeAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
            ApplyCommand.class,
            ExportCommand.class,
            ProjectCommand.class,
            KeyCommand.class,
            IngestCommand.class,
            RunsCommand.class,
            PreviewCommand.class,
            FailuresCommand.class,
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
        ConsoleWindow console = new ConsoleWindow(terminal);
        Optional<String> obstacle = console.obstacle();
        Optional<RuntimeAddress> running = Foreground.alreadyRunning(terminal);
        if (running.isPresent()) {
            terminal.out().println("Sluice is ready at " + running.get().url());
            obstacle.ifPresent(terminal::say);
            return obstacle.isPresent() ? Exit.DONE : console.openAndWait();
        }
        obstacle.ifPresent(why -> terminal.say(why + " Running as `sluice serve`."));
        return Foreground.run(terminal, options, runtime -> {
            if (obstacle.isEmpty()) {
                console.openBeside(runtime);
            }
            runtime.awaitStop();
            return Exit.DONE;
        });
    }
}
