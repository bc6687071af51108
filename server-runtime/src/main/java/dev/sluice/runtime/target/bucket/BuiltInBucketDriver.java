package dev.sluice.runtime.target.bucket;

import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.BucketKind.BucketTarget;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.List;
import java.util.Optional;

/** Writes to and reads from each project's own folder in the runtime's data bucket. */
public final class BuiltInBucketDriver implements TargetDriver<Connector.BuiltIn, BucketTarget> {
    private final ObjectStore store;
    private final WrittenObjects written;
    private final ObjectLayouts layouts;

    public BuiltInBucketDriver(ObjectStore store, MongoDatabase database) {
        this.store = store;
        this.written = new WrittenObjects(database);
        this.layouts = new ObjectLayouts(database);
    }

    @Override
    public List<String> hosts(String name, Connector.BuiltIn connector) {
        return List.of();
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, Connector.BuiltIn connector, BucketTarget target) {
        return writer(pipeline, name, target);
    }

    @Override
    public List<Finding> check(
            ProjectRef project, String name, Connector.BuiltIn connector, List<BucketTarget> targets) {
        return List.of(folder(project, name, "").check());
    }

    @Override
    public Contents read(LivePipeline pipeline, String name, BucketTarget target, int limit) {
        return writer(pipeline, name, target).latest(limit);
    }

    @Override
    public UndoLog undoLog(LivePipeline pipeline, String name, Connector.BuiltIn connector, BucketTarget target) {
        return new BucketUndoLog(writer(pipeline, name, target), Optional::empty);
    }

    /** Deletes what is noted about a deleted pipeline's objects, in this store and in external ones. */
    public void forgetPipeline(String pipelineId) {
        layouts.forget(written.locations(pipelineId));
        written.deletePipeline(pipelineId);
    }

    private BucketWriter writer(LivePipeline pipeline, String name, BucketTarget target) {
        return new BucketWriter(
                folder(pipeline.ref().project(), name, target.prefix()), target, pipeline, written, layouts);
    }

    private BucketFolder folder(ProjectRef project, String name, String prefix) {
        return new BucketFolder(name, store.client(), "", store.dataBucket(), project + "/" + prefix);
    }
}
