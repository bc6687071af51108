package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.gt;
import static com.mongodb.client.model.Filters.lt;
import static com.mongodb.client.model.Filters.ne;
import static com.mongodb.client.model.Filters.or;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.VersionApi.Stamp;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.target.ConnectorType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** The collections that hold pipelines. A version's definition is never changed once it is written. */
public final class PipelineStore {

    private static final String MADE_BY_APPLY = "madeByApply";
    private static final String MATCHED_BY_APPLY = "matchedByApply";

    private final MongoCollection<Document> pipelines;
    private final MongoCollection<Document> versions;

    private final PipelineCodeOwners codes;
    private final DeletedPipelines deleted;

    /** Which version of a pipeline is the current one. */
    record Head(String id, String projectId, String code, int version, boolean closed) {
        private static Head of(Document stored) {
            return new Head(
                    stored.getString("_id"),
                    stored.getString("projectId"),
                    stored.getString("code"),
                    stored.getInteger("version"),
                    stored.containsKey(PipelineClosures.CLOSED_BY));
        }
    }

    /** It keeps the types that its connectors had, so it can be read whatever becomes of them. */
    public record Version(JsonNode definition, Map<String, ConnectorType> connectors, Stamp stamp) {
        private static Version of(Document stored) {
            return new Version(
                    Json.read(stored.getString("definition"), JsonNode.class),
                    Json.MAPPER.convertValue(stored.get("connectors"), new TypeReference<>() {}),
                    stampOf(stored));
        }

        /** Without its salts, so it must deliver nothing. */
        public Pipeline pipeline() {
            return Pipeline.parse(definition, connectors);
        }
    }

    public PipelineStore(MongoDatabase database) {
        pipelines = database.getCollection("pipelines");
        versions = database.getCollection("pipelineVersions");

        codes = new PipelineCodeOwners(database);
        deleted = new DeletedPipelines(database);
        pipelines.createIndex(Indexes.ascending("projectId", "foldedCode"), new IndexOptions().unique(true));
        versions.createIndex(Indexes.ascending("pipelineId", "version"), new IndexOptions().unique(true));
    }

    public PipelineCodeOwners codes() {
        return codes;
    }

    public DeletedPipelines deleted() {
        return deleted;
    }

    Optional<Head> head(String id) {
        return Optional.ofNullable(pipelines.find(eq(id)).first()).map(Head::of);
    }

    Optional<Head> head(String projectId, String code) {
        return Optional.ofNullable(pipelines.find(named(projectId, code)).first())
                .map(Head::of);
    }

    /** In the order of their codes. */
    List<Head> heads(String projectId) {
        return pipelines
                .find(eq("projectId", projectId))
                .sort(Sorts.ascending("foldedCode"))
                .map(Head::of)
                .into(new ArrayList<>());
    }

    public Optional<Version> version(String id, int version) {
        return Optional.ofNullable(versions.find(and(eq("pipelineId", id), eq("version", version)))
                        .first())
                .map(Version::of);
    }

    /** Oldest first. */
    List<Version> allVersions(String id) {
        return versions.find(eq("pipelineId", id))
                .sort(Sorts.ascending("version"))
                .map(Version::of)
                .into(new ArrayList<>());
    }

    /** Newest first. */
    public List<Stamp> stamps(String id, int before, int limit) {
        return versions.find(and(eq("pipelineId", id), lt("version", before)))
                .projection(Projections.exclude("definition"))
                .sort(Sorts.descending("version"))
                .limit(limit)
                .map(PipelineStore::stampOf)
                .into(new ArrayList<>());
    }

    /** The newest version that a bundle made or was equal to, or 0. */
    int lastApplied(String id) {
        Document last = versions.find(
                        and(eq("pipelineId", id), or(eq(MADE_BY_APPLY, true), eq(MATCHED_BY_APPLY, true))))
                .sort(Sorts.descending("version"))
                .first();
        return last == null ? 0 : last.getInteger("version");
    }

    /** The versions after this one that no bundle made, oldest first. */
    List<Version> notApplied(String id, int after) {
        return versions.find(and(eq("pipelineId", id), gt("version", after), ne(MADE_BY_APPLY, true)))
                .sort(Sorts.ascending("version"))
                .map(Version::of)
                .into(new ArrayList<>());
    }

    /** Notes that a bundle has made the current version, or is equal to it. */
    void markApplied(ClientSession session, String projectId, String code, boolean made) {
        Head head = Head.of(Objects.requireNonNull(
                pipelines.find(session, named(projectId, code)).first()));
        versions.updateOne(
                session,
                and(eq("pipelineId", head.id()), eq("version", head.version())),
                Updates.set(made ? MADE_BY_APPLY : MATCHED_BY_APPLY, true));
    }

    Version current(Head head) {
        return version(head.id(), head.version()).orElseThrow();
    }

    /** Its code stays with its project. */
    public void delete(ClientSession session, LivePipeline pipeline) {
        pipelines.deleteOne(session, eq(pipeline.id()));
        versions.deleteMany(session, eq("pipelineId", pipeline.id()));
        deleted.add(session, pipeline);
    }

    /** Makes {@code head} current. The unique index refuses a second writer of the same version. */
    void add(
            ClientSession session,
            Head head,
            Pipeline pipeline,
            Map<String, ConnectorType> connectors,
            String author,
            @Nullable String note) {
        var used = new Document();
        pipeline.connectors()
                .forEach(name ->
                        Optional.ofNullable(connectors.get(name)).ifPresent(type -> used.put(name, type.code())));
        // As text, the definition keeps its order, every digit, and names that MongoDB would read as operators.
        versions.insertOne(
                session,
                new Document("pipelineId", head.id())
                        .append("version", head.version())
                        .append("definition", Json.text(pipeline.definition()))
                        .append("connectors", used)
                        .append("author", author)
                        .append("savedAt", Date.from(Instant.now()))
                        .append("note", note));
        String folded = Codes.caseFolded(head.code());
        pipelines.replaceOne(
                session,
                eq(head.id()),
                new Document("projectId", head.projectId())
                        .append("code", head.code())
                        .append("foldedCode", folded)
                        .append("version", head.version()),
                new ReplaceOptions().upsert(true));
    }

    private static Bson named(String projectId, String code) {
        return and(eq("projectId", projectId), eq("foldedCode", Codes.caseFolded(code)));
    }

    private static Stamp stampOf(Document stored) {
        return new Stamp(
                stored.getInteger("version"),
                stored.getString("author"),
                stored.getDate("savedAt").toInstant(),
                stored.getString("note"));
    }
}
