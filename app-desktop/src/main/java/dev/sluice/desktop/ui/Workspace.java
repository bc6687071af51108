package dev.sluice.desktop.ui;

import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.client.AdminApi;
import java.nio.file.Path;

/**
 * All that the shell gives a screen.
 *
 * @param api finds the runtime again after a restart; call it only inside {@code requests}
 * @param folder where the console keeps what must outlive the window
 */
public record Workspace(
        AdminApi api,
        Requests requests,
        Navigator navigator,
        Dialogs dialogs,
        FileChoosers choosers,
        Notices notices,
        Activity activity,
        Path folder) {
    /** The same, with requests and an activity of its own. */
    public Workspace forScreen() {
        return new Workspace(
                api,
                new Requests(requests.background()),
                navigator,
                dialogs,
                choosers,
                notices,
                new Activity(),
                folder);
    }
}
