package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "List and revoke the tokens that users got by signing in, or replace the owner's.",
        footer = "  sluice token list",
        subcommands = {TokenCommand.ListTokens.class, TokenCommand.Revoke.class, TokenCommand.ReplaceOwner.class})
public final class TokenCommand {
    @Command(
            name = "list",
            description = "List your working tokens; for the owner, everyone's.",
            footer = "  sluice token list --user ana")
    static final class ListTokens extends SluiceCommand {

        @Option(names = "--user", paramLabel = "USER", description = "Those of a user whom you manage.")
        @Nullable
        String user;

        @Option(names = "--json", description = "Print each token as a JSON line.")
        boolean json;

        @Override
        protected void run() {
            List<SessionApi.TokenInfo> tokens =
                    api().call(SessionApi.TOKENS, new SessionApi.OfHolder(user)).tokens();
            list(
                    json,
                    tokens,
                    "There are no working tokens.",
                    List.of("ID", "USER", "LABEL", "CREATED", "EXPIRES", ""),
                    token -> List.of(
                            token.id(),
                            token.user(),
                            Objects.toString(token.label(), ""),
                            token.createdAt(),
                            token.expiresAt(),
                            token.current() ? "this one" : ""));
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a token. The next request that uses it is refused.",
            footer = "  sluice token revoke 5be01c77a9d3")
    static final class Revoke extends SluiceCommand {

        @Parameters(paramLabel = "ID", description = "The token's id from `sluice token list`.")
        String id;

        @Override
        protected void run() {
            SessionApi.TokenInfo revoked = api().call(SessionApi.REVOKE, new SessionApi.OfToken(id));
            say("The token " + revoked.id() + " of " + revoked.user() + " is revoked.");
        }
    }

    @Command(
            name = "replace-owner",
            description = "Replace the owner's token, and print the new one. The old one stops working at once.",
            footer = "  sluice token replace-owner")
    static final class ReplaceOwner extends SluiceCommand {
        @Option(names = "--json", description = "Print it as a JSON object.")
        boolean json;

        @Override
        protected void run() {
            SessionApi.NewOwnerToken replaced = api().call(SessionApi.REPLACE_OWNER_TOKEN);
            if (json) {
                terminal().jsonLine(replaced);
            } else {
                out().println(replaced.adminToken());
            }
            say(
                    "The owner's token is replaced. Give the new one to whatever has the old one in SLUICE_TOKEN or a profile.");
        }
    }
}
