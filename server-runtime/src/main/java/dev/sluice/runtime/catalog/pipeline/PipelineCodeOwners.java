package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bson.Document;

/**
 * Which project a pipeline code means outside any project's folder. An owner is kept by its name, so the code stays
 * taken when the pipeline or the whole project is deleted, and nobody else's pipeline gets its files.
 */
public final class PipelineCodeOwners {
    private static final String PROJECT = "project";

    private final MongoCollection<Document> codes;

    PipelineCodeOwners(MongoDatabase database) {
        codes = database.getCollection("pipelineCodes");
    }

    /** In lower case and in order. */
    public List<String> of(ProjectRef project) {
        return codes.distinct("_id", eq(PROJECT, project.toString()), String.class).into(new ArrayList<>()).stream()
                .sorted()
                .toList();
    }

    public Optional<ProjectRef> owner(String code) {
        return Optional.ofNullable(codes.find(eq(Codes.caseFolded(code))).first())
                .map(claim -> ProjectRef.parse(claim.getString(PROJECT)));
    }

    /** Does nothing if the code has an owner. */
    void claim(ClientSession session, PipelineRef pipeline) {
        codes.updateOne(
                session,
                eq(Codes.caseFolded(pipeline.code())),
                Updates.setOnInsert(PROJECT, pipeline.project().toString()),
                new UpdateOptions().upsert(true));
    }

    public void move(ClientSession session, PipelineRef to) {
        codes.updateOne(
                session,
                eq(Codes.caseFolded(to.code())),
                Updates.set(PROJECT, to.project().toString()));
    }
}
