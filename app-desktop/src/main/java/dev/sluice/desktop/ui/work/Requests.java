package dev.sluice.desktop.ui.work;

import java.util.ArrayList;
import java.util.List;

/** The requests of one screen. The shell wakes them when it shows the screen, and cancels them when it hides it. */
public final class Requests {
    private final Background background;
    private final List<Loader<?>> loaders = new ArrayList<>();
    private boolean awake;

    public Requests(Background background) {
        this.background = background;
    }

    public <T> Loader<T> loader() {
        var loader = new Loader<T>(background, awake);
        loaders.add(loader);
        return loader;
    }

    /** Ends a loader that lived for less long than its screen, such as a dialog's. */
    public void release(Loader<?> loader) {
        loader.clear();
        loaders.remove(loader);
    }

    public Action action() {
        return new Action(background);
    }

    /** For long work that goes on while the screen is hidden, such as an upload or an export. */
    public Background background() {
        return background;
    }

    public void refresh() {
        List.copyOf(loaders).forEach(Loader::refresh);
    }

    public void setAwake(boolean now) {
        if (awake != now) {
            awake = now;
            List.copyOf(loaders).forEach(loader -> loader.setAwake(now));
        }
    }
}
