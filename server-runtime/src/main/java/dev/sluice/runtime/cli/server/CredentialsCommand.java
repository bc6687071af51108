package dev.sluice.runtime.cli.server;

import dev.sluice.domain.home.Home;
import dev.sluice.domain.home.PidFile;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.platform.startup.Credentials;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "credentials",
        description = "Print the addresses and secrets of this home's runtime and services, as one JSON object.",
        footer = "  sluice credentials | jq -r .adminToken")
public final class CredentialsCommand extends SluiceCommand {

    @Option(names = "--json", hidden = true, description = "Accepted, as the output is always JSON.")
    boolean json;

    @Override
    protected void run() {
        Home home = terminal().home();
        terminal()
                .jsonLine(Credentials.of(home)
                        .orElseThrow(() -> new CommandException("Sluice has not run in " + home.root()
                                + " yet, so it has no credentials. Start it with: sluice serve")));
        if (PidFile.read(home).isEmpty()) {
            say("Sluice is not running. These are from its last start.");
        }
    }
}
