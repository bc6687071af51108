package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.client.AdminApi;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that the shell gives a screen.
 *
 * @param api finds the runtime again after a restart; call it only inside {@code requests}
 * @param folder where the console keeps what must outlive the window
 * @param remote the address by which another machine's runtime is reached; null for the home's own
 */
public record Workspace(
        AdminApi api,
        Requests requests,
        Navigator navigator,
        Dialogs dialogs,
        FileChoosers choosers,
        Notices notices,
        StatusBarActivity activity,
        Path folder,
        Rights rights,
        @Nullable String remote) {
    /** The same, with requests and an activity of its own. */
    public Workspace forScreen() {
        var own = new Requests(requests.background());
        return new Workspace(
                api, own, navigator, dialogs, choosers, notices, new StatusBarActivity(), folder, rights, remote);
    }
}
