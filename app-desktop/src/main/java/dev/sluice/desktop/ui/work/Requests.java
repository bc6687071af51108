package dev.sluice.desktop.ui.work;

import java.util.ArrayList;
import java.util.List;

/** The requests of one screen. The shell activates them when it shows the screen, and cancels them when it hides it. */
public final class Requests {
    private final BackgroundExecutor background;
    private final List<Loader<?>> loaders = new ArrayList<>();
    private boolean active;

    public Requests(BackgroundExecutor background) {
        this.background = background;
    }

    public <T> Loader<T> loader() {
        var loader = new Loader<T>(background, active, loaders::remove);
        loaders.add(loader);
        return loader;
    }

    /** For long work that goes on while the screen is hidden, such as an upload or an export. */
    public BackgroundExecutor background() {
        return background;
    }

    public void refresh() {
        List.copyOf(loaders).forEach(Loader::refresh);
    }

    public void setActive(boolean now) {
        if (active != now) {
            active = now;
            List.copyOf(loaders).forEach(loader -> loader.setActive(now));
        }
    }
}
