package dev.sluice.runtime.target.postgres;

import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.PostgresKind.PostgresConnector;
import dev.sluice.domain.target.PostgresKind.PostgresTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.postgres.sql.ConnectionPools;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes to PostgreSQL tables. */
public final class PostgresDriver implements TargetDriver<PostgresConnector, PostgresTarget> {
    private final ConnectionPools pools = new ConnectionPools();
    private final Set<String> doneOnce = ConcurrentHashMap.newKeySet();

    @Override
    public List<String> hosts(String name, PostgresConnector connector) {
        return connector.hosts();
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, PostgresConnector connector, PostgresTarget target) {
        return new PostgresWriter(pools, doneOnce, name, connector, target, pipeline.pipeline());
    }

    @Override
    public UndoLog undoLog(LivePipeline pipeline, String name, PostgresConnector connector, PostgresTarget target) {
        return undoLog(name, connector, target);
    }

    public UndoLog undoLog(String name, PostgresConnector connector, PostgresTarget target) {
        return new PostgresUndoLog(pools, name, connector, target);
    }

    @Override
    public List<Finding> check(
            ProjectRef project, String name, PostgresConnector connector, List<PostgresTarget> targets) {
        return PostgresCheck.run(name, connector, targets);
    }

    @Override
    public void close() {
        pools.close();
    }
}
