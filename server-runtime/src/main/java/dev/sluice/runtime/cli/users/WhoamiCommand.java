package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "whoami", description = "Show who commands act as, and their roles.", footer = "  sluice whoami")
public final class WhoamiCommand extends SluiceCommand {

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    protected void run() {
        SessionApi.Identity identity = api().call(SessionApi.ME);
        if (json) {
            terminal().jsonLine(identity);
        } else {
            out().println(describe(identity));
        }
    }

    static String describe(SessionApi.Identity identity) {
        Instant end = identity.expiresAt();
        return end == null
                ? "The runtime's owner, who may do everything."
                : identity.user() + " (" + roles(identity.roles()) + "), until "
                        + end.atZone(ZoneId.systemDefault()).toLocalDate() + ".";
    }

    static String roles(Map<String, Role> roles) {
        return roles.isEmpty()
                ? "no role"
                : roles.entrySet().stream()
                        .map(role -> role.getValue().code() + " in " + role.getKey())
                        .collect(Collectors.joining(", "));
    }
}
