package dev.sluice.runtime.source.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a stream source puts its records: the durable inbox. Thread-safe. */
public interface EventSink {
    /**
     * Returns the records' message ids once they are on disk. Throws an {@link ApiException} if the pipeline is inactive
     * or deleted, its backlog is full, or the inbox does not answer. In the last case the records may have been stored.
     *
     * @param idempotencyKey a repeated call with the same key gives the same ids, and delivers nothing twice. One
     *     with other records is refused
     * @param numbered whether each id ends in its record's position, as it must if there can be several records
     */
    List<String> append(
            LivePipeline pipeline, @Nullable String idempotencyKey, List<ObjectNode> records, boolean numbered);

    /**
     * As {@link #append}, for events of any of one project's pipelines. Events for several pipelines are stored for all
     * or for none, also across a crash. An inactive pipeline takes only events that have a rejection.
     */
    List<String> appendAll(@Nullable String idempotencyKey, List<AddressedEvent> events);
}
