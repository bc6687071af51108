package dev.sluice.runtime.source.spi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import org.jspecify.annotations.Nullable;

/**
 * An event for one pipeline, in a request that may hold events for others.
 *
 * @param identity what the event shares with its repeats and with no other event. Its message id derives from this
 */
public record AddressedEvent(
        LivePipeline pipeline,
        ObjectNode record,
        @Nullable String identity,
        @Nullable Rejection rejection) {}
