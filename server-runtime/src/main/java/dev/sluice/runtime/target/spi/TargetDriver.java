package dev.sluice.runtime.target.spi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.Target;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import java.util.List;

/**
 * The runtime's half of a kind of target, whose settings and capabilities the domain declares. One instance serves the
 * whole process from many threads, and keeps its clients until it is closed. In each method, {@code name} is the
 * connector's, for messages.
 *
 * @param <C> the settings of a connector
 * @param <T> the settings of a target
 */
public interface TargetDriver<C extends Connector.Options, T extends Target.Options> extends AutoCloseable {
    /** The hosts that the connector would contact, as far as its settings name them. Throws an {@code ApiException}. */
    List<String> hosts(String name, C connector);

    /** Is called for each try of each batch, so it must be cheap. A fault shows when the writer is used. */
    TargetWriter open(LivePipeline pipeline, String name, C connector, T target);

    /** Tests the connection and the permissions that {@code targets} need, and delivers nothing. */
    List<Finding> check(ProjectRef project, String name, C connector, List<T> targets) throws InterruptedException;

    /** Reads the newest records. Only the driver of a kind that declares {@code READ} is asked. */
    default Contents read(LivePipeline pipeline, String name, T target, int limit) {
        throw new UnsupportedOperationException(name + " cannot be read.");
    }

    /** Is cheap, as {@link #open} is. Only the driver of a kind that declares {@code UNDO} is asked. */
    default UndoLog undoLog(LivePipeline pipeline, String name, C connector, T target) {
        throw new UnsupportedOperationException(name + " cannot take a delivery back.");
    }

    @Override
    default void close() {}

    /** Where a target's records are, how many there are, and the newest of them first. */
    record Contents(String location, long total, List<JsonNode> newest) {}
}
