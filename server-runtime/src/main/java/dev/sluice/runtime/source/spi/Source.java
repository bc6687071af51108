package dev.sluice.runtime.source.spi;

import dev.sluice.runtime.platform.web.Routes;

/**
 * One way for data to reach Sluice. A stream source appends records to the {@link EventSink}. Any other source puts an
 * object in the raw bucket and reports it to the {@link FileSink}. A source acknowledges data only after the sink has
 * returned, and sends it again when in doubt, so it needs no workflow of its own. To fetch on a pipeline's schedule, write a {@link PullDriver} instead.
 *
 * <p>Every process makes one of each source and closes it when it stops. Several processes may run a source at once.
 */
public interface Source extends AutoCloseable {
    /** Adds the routes through which data is pushed. Called once, before {@link #start}. */
    default void addRoutes(Routes routes) {}

    /** Begins to listen for data in the background. Called once, and only in a process that has the notifier role. */
    default void start() {}

    @Override
    default void close() {}
}
