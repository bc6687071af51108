package dev.sluice.runtime.cli.users;

import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.home.RuntimeAddress;
import dev.sluice.domain.home.SavedSignIn;
import dev.sluice.runtime.cli.terminal.SluiceCommand;
import dev.sluice.runtime.platform.home.PrivateFiles;
import picocli.CommandLine.Command;

@Command(
        name = "logout",
        description = "Revoke the token that commands use for the runtime at SLUICE_URL, and forget it.",
        footer = "  sluice logout")
public final class LogoutCommand extends SluiceCommand {

    @Override
    protected void run() {
        RuntimeAddress address = RuntimeAddress.find(terminal().environment());
        try {
            api().call(SessionApi.SIGN_OUT);
        } catch (ApiException e) {
            // A token that no longer works only needs forgetting.
            if (e.code() != ErrorCode.UNAUTHORIZED) {
                throw e;
            }
        }
        SavedSignIn.read(terminal().home(), address.url())
                .filter(saved -> saved.token().equals(address.token()))
                .ifPresent(_ -> PrivateFiles.delete(SavedSignIn.file(terminal().home(), address.url())));
        say("Signed out of " + address + ".");
    }
}
