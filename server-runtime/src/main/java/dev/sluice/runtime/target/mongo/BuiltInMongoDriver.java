package dev.sluice.runtime.target.mongo;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoDatabase;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.Finding;
import dev.sluice.domain.target.MongoKind.MongoTarget;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.target.mongo.notes.DocumentVersion;
import dev.sluice.runtime.target.mongo.notes.UndoNotes;
import dev.sluice.runtime.target.spi.TargetDriver;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.target.spi.UndoLog;
import java.util.List;
import org.bson.BsonDocument;

/** Writes to and reads from each project's own database in the runtime's MongoDB. {@code own} is Sluice's. */
public record BuiltInMongoDriver(MongoClient client, MongoDatabase own, UndoNotes notes)
        implements TargetDriver<Connector.BuiltIn, MongoTarget> {
    public static String databaseOf(ProjectRef project) {
        return "data_" + project.organisation() + "_" + project.project();
    }

    @Override
    public List<String> hosts(String name, Connector.BuiltIn connector) {
        return List.of();
    }

    @Override
    public TargetWriter open(LivePipeline pipeline, String name, Connector.BuiltIn connector, MongoTarget target) {
        return writer(pipeline, name, target);
    }

    private MongoWriter writer(LivePipeline pipeline, String name, MongoTarget target) {
        return new MongoWriter(
                name,
                new MongoWriter.Server(client, ""),
                database(pipeline.ref().project()),
                target,
                FieldPath.of(MongoWriter.dateFields(pipeline, target).keySet()),
                own,
                notes,
                pipeline.id());
    }

    @Override
    public UndoLog undoLog(LivePipeline pipeline, String name, Connector.BuiltIn connector, MongoTarget target) {
        return new MongoUndoLog(
                name,
                MongoWriter.place(databaseOf(pipeline.ref().project()), target),
                !target.keyFields().isEmpty(),
                notes,
                () -> writer(pipeline, name, target));
    }

    @Override
    public List<Finding> check(
            ProjectRef project, String name, Connector.BuiltIn connector, List<MongoTarget> targets) {
        return MongoCheck.run(name, database(project), targets);
    }

    @Override
    public Contents read(LivePipeline pipeline, String name, MongoTarget target, int limit) {
        var collection = database(pipeline.ref().project()).getCollection(target.collection(), BsonDocument.class);
        String order = target.keyFields().isEmpty()
                ? CollectionDates.find(database(pipeline.ref().project()), target.collection(), own)
                        .map(CollectionDates::timeField)
                        .orElse(null)
                : DocumentVersion.ARRIVED;
        return new Contents(
                collection.getNamespace().getFullName(),
                collection.estimatedDocumentCount(),
                LatestDocuments.read(collection, order, MongoWriter.dateFields(pipeline, target), limit));
    }

    MongoDatabase database(ProjectRef project) {
        return client.getDatabase(databaseOf(project));
    }
}
