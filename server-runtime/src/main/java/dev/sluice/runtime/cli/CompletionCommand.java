package dev.sluice.runtime.cli;

import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "completion",
        description = "Print the script that lets bash and zsh complete commands and options.",
        footer = "  source <(sluice completion)")
final class CompletionCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    CommandSpec command;

    CompletionCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        terminal.out().print(AutoComplete.bash("sluice", command.root().commandLine()));
        return Exit.DONE;
    }
}
