package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.client.SluiceClient;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.home.SavedSignIn;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.terminal.CommandException;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "login",
        description =
                "Sign in to the runtime at SLUICE_URL, and keep the token for later commands. The password is asked for, or read from standard input.",
        footer = "  SLUICE_URL=https://sluice.example.com:5000 sluice login ana")
public final class LoginCommand extends SluiceCommand {

    @Parameters(paramLabel = "USER", description = "The user's name.")
    String user;

    @Option(
            names = "--days",
            paramLabel = "N",
            description = "How long the token works: 7 unless given, and at most 365.")
    @Nullable
    Integer days;

    @Option(names = "--label", paramLabel = "TEXT", description = "What the token is for, to tell it from others.")
    @Nullable
    String label;

    @Option(names = "--print", description = "Print the token, for SLUICE_TOKEN, and keep nothing.")
    boolean print;

    @Override
    protected void run() throws IOException {
        if (!print && !terminal().remote()) {
            throw new CommandException(
                    "Set SLUICE_URL to the runtime that you sign in to. This home's own needs no sign-in.");
        }
        RuntimeAddress address = RuntimeAddress.withoutToken(terminal().environment());
        SessionApi.SignedIn signedIn;
        try (SluiceClient client = address.connect()) {
            if (address.url().getScheme().equals("http")
                    && !address.url().getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")) {
                say(address + " has no TLS, so others on the network could read the password.");
            }
            String password = new PasswordPrompt(terminal()).ask("Password of " + user + " at " + address);
            signedIn = client.call(
                    SessionApi.SIGN_IN,
                    new SessionApi.SignIn(user, password, Objects.requireNonNullElse(label, "Command line"), days));
        }
        if (print) {
            out().println(signedIn.token());
        } else {
            PrivateFiles.write(
                    SavedSignIn.file(terminal().home(), address.url()),
                    Json.text(new SavedSignIn(
                            signedIn.token(),
                            address.caFile() == null ? null : address.caFile().toString())));
            say("Signed in to " + address + " as " + WhoamiCommand.describe(signedIn.identity()));
            if (!terminal().environment().getOrDefault("SLUICE_TOKEN", "").isBlank()) {
                say("Commands use SLUICE_TOKEN while it is set. Unset it to use this sign-in.");
            }
        }
    }
}
