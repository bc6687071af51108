package dev.sluice.runtime.cli;

import dev.sluice.runtime.cli.terminal.SluiceCommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print the script that lets bash and zsh complete commands and options.",
        footer = "  source <(sluice completion)")
final class CompletionCommand extends SluiceCommand {

    @Override
    protected void run() {
        out().print(AutoComplete.bash("sluice", command.root().commandLine()));
    }
}
