package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.ui.Dialogs;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Requests;

/** The API client and the background work for one runtime, which are closed together. */
final class RuntimeConnection implements AutoCloseable {
    private final RuntimeLocation location;
    private final BackgroundExecutor background = new BackgroundExecutor();
    private final ReconnectingApi api;

    RuntimeConnection(RuntimeLocation location) {
        this.location = location;
        api = new ReconnectingApi(location);
    }

    BackgroundExecutor background() {
        return background;
    }

    Workspace workspace(Navigator navigator, Dialogs dialogs, FileChoosers choosers, Notices notices) {
        return new Workspace(
                api,
                new Requests(background),
                navigator,
                dialogs,
                choosers,
                notices,
                new StatusBarActivity(),
                location.folder(),
                new Rights(location.profile().map(Profile::identity).orElse(Rights.OWNER)),
                location.url());
    }

    @Override
    public void close() {
        background.close();
        api.close();
    }
}
