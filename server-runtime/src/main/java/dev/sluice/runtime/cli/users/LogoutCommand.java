package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.home.SavedSignIn;
import dev.sluice.runtime.cli.terminal.Exit;
import dev.sluice.runtime.cli.terminal.Terminal;
import dev.sluice.runtime.platform.home.PrivateFiles;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "logout",
        description = "Revoke the token that commands use for the runtime at SLUICE_URL, and forget it.",
        footer = "  sluice logout")
public final class LogoutCommand implements Callable<Integer> {
    private final Terminal terminal;

    LogoutCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        RuntimeAddress address = RuntimeAddress.find(terminal.environment());
        try {
            terminal.api().call(SessionApi.SIGN_OUT);
        } catch (ApiException e) {
            // A token that no longer works only needs forgetting.
            if (e.code() != ErrorCode.UNAUTHORIZED) {
                throw e;
            }
        }
        SavedSignIn.read(terminal.home(), address.url())
                .filter(saved -> saved.token().equals(address.token()))
                .ifPresent(_ -> PrivateFiles.delete(SavedSignIn.file(terminal.home(), address.url())));
        terminal.say("Signed out of " + address + ".");
        return Exit.DONE;
    }
}
