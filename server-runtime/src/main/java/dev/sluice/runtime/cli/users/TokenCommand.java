package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "List and revoke the tokens that users got by signing in.",
        footer = "  sluice token list",
        subcommands = {TokenCommand.ListTokens.class, TokenCommand.Revoke.class})
public final class TokenCommand {
    @Command(
            name = "list",
            description = "List your working tokens; for the owner, everyone's.",
            footer = "  sluice token list --user ana")
    static final class ListTokens implements Callable<Integer> {
        private final Terminal terminal;

        @Option(names = "--user", paramLabel = "USER", description = "Those of a user whom you manage.")
        @Nullable
        String user;

        @Option(names = "--json", description = "Print each token as a JSON line.")
        boolean json;

        ListTokens(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() {
            List<SessionApi.TokenInfo> tokens = terminal.api()
                    .call(SessionApi.TOKENS, new SessionApi.OfHolder(user))
                    .tokens();
            if (json) {
                tokens.forEach(terminal::jsonLine);
            } else if (tokens.isEmpty()) {
                terminal.say("There are no working tokens.");
            } else {
                terminal.table(
                        List.of("ID", "USER", "LABEL", "CREATED", "EXPIRES", ""),
                        tokens.stream()
                                .map(token -> List.<Object>of(
                                        token.id(),
                                        token.user(),
                                        Objects.toString(token.label(), ""),
                                        token.createdAt(),
                                        token.expiresAt(),
                                        token.current() ? "this one" : ""))
                                .toList());
            }
            return Exit.DONE;
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a token. The next request that uses it is refused.",
            footer = "  sluice token revoke 5be01c77a9d3")
    static final class Revoke implements Callable<Integer> {
        private final Terminal terminal;

        @Parameters(paramLabel = "ID", description = "The token's id from `sluice token list`.")
        String id;

        Revoke(Terminal terminal) {
            this.terminal = terminal;
        }

        @Override
        public Integer call() {
            SessionApi.TokenInfo revoked = terminal.api().call(SessionApi.REVOKE, new SessionApi.OfToken(id));
            terminal.say("The token " + revoked.id() + " of " + revoked.user() + " is revoked.");
            return Exit.DONE;
        }
    }
}
