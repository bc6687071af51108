package dev.sluice.runtime.source.pull;

import dev.sluice.domain.target.Connector;
import dev.sluice.runtime.catalog.connector.ConnectorStore;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.health.DiskSpace;
import dev.sluice.runtime.platform.mongo.Mongo;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.source.files.run.RunAdmission;
import java.util.Optional;

/** What pulls work with. */
public record PullServices(
        Mongo mongo,
        PullStore store,
        PullDrivers drivers,
        PulledObjects objects,
        RunAdmission admission,
        Pipelines pipelines,
        ConnectorStore connectors,
        DiskSpace disk,
        Scheduler scheduler) {
    /** Empty if the connector has been deleted or replaced since that version of the pipeline. */
    Optional<Connector> connectorOf(LiveSource source) {
        return connectors
                .find(source.pipeline().ids().projectId(), source.definition().connector())
                .filter(connector -> connector.type() == source.definition().type());
    }
}
