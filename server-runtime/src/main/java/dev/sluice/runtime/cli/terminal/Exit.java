package dev.sluice.runtime.cli.terminal;

/** The exit statuses that scripts rely on. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    /** Done, but some records failed or a run is held. */
    public static final int INCOMPLETE = 3;

    private Exit() {}
}
