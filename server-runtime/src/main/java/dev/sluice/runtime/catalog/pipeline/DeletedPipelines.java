package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.bson.Document;

/** A note for each deleted pipeline. It is written with the deletion itself, so no crash leaves the rest uncleared. */
public final class DeletedPipelines {
    private static final String CLEARED = "cleared";

    private final MongoCollection<Document> deleted;

    DeletedPipelines(MongoDatabase database) {
        deleted = database.getCollection("deletedPipelines");
        deleted.createIndex(Indexes.ascending(CLEARED));
    }

    void add(ClientSession session, LivePipeline pipeline) {
        deleted.insertOne(
                session,
                new Document("_id", pipeline.id())
                        .append("organisationId", pipeline.ids().organisationId())
                        .append("projectId", pipeline.ids().projectId())
                        .append("pipeline", pipeline.ref().toString())
                        .append("deletedAt", Date.from(Instant.now()))
                        .append(CLEARED, false));
    }

    Optional<DeletedPipeline> byId(String pipelineId) {
        return Optional.ofNullable(deleted.find(eq(pipelineId)).first()).map(DeletedPipelines::read);
    }

    public List<DeletedPipeline> uncleared() {
        return deleted.find(eq(CLEARED, false)).map(DeletedPipelines::read).into(new ArrayList<>());
    }

    public void markCleared(DeletedPipeline pipeline) {
        deleted.updateOne(eq(pipeline.id()), Updates.set(CLEARED, true));
    }

    private static DeletedPipeline read(Document stored) {
        return new DeletedPipeline(
                new PipelineIds(
                        stored.getString("organisationId"), stored.getString("projectId"), stored.getString("_id")),
                PipelineRef.parse(stored.getString("pipeline")),
                stored.getDate("deletedAt").toInstant());
    }
}
