package dev.sluice.runtime.source.spi;

import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.source.PipelineSource;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fetches from one kind of connector. One instance serves the whole process from many threads. Each method may block for
 * as long as the connector's timeout allows, and ends soon when its thread is interrupted. {@code name} is the
 * connector's, for messages.
 *
 * @param <C> the settings of a connector
 * @param <S> the settings of a source
 */
public interface PullDriver<C extends Connector.Options, S extends PipelineSource.Options> {
    /** The hosts that the connector would contact. */
    List<String> hosts(String name, C connector);

    /** Tests the connection and what {@code sources} need, and changes nothing. */
    List<Finding> check(String name, C connector, List<S> sources) throws InterruptedException;

    SourceApi.Listing browse(String name, C connector, @Nullable String path)
            throws PullException, InterruptedException;

    SourceApi.SourceSample sample(String name, C connector, S source) throws PullException, InterruptedException;

    /** Stores and commits whatever is new. It may be broken off at any point, also after its last commit, and is then called again. An edit of the source keeps its key and its cursor. */
    void pull(Pull pull, C connector, S source) throws PullException, InterruptedException;

    /** Deletes what the driver has stored under a {@link Pull#key}, as the source or its pipeline is gone. */
    void forget(String key);
}
