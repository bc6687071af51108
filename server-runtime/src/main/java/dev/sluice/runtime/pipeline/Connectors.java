package dev.sluice.runtime.pipeline;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.destination.Connector;
import dev.sluice.domain.destination.ConnectorType;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.spec.Spec;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.secret.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps each project's connectors, sealed under the master key. They have no versions: a new password applies at once. */
public final class Connectors {
    private final MongoCollection<Document> connectors;
    private final CatalogCache cache;
    private final Vault vault;

    public Connectors(MongoDatabase database, CatalogCache cache, Vault vault) {
        this.connectors = database.getCollection("connectors");
        this.cache = cache;
        this.vault = vault;
        connectors.createIndex(Indexes.ascending("projectId", "name"), new IndexOptions().unique(true));
    }

    /** One of the project's own connectors, or a built-in one. */
    public Optional<Connector> find(String projectId, String name) {
        return Optional.ofNullable(ConnectorType.BUILT_IN.get(name))
                .or(() -> cache.get(
                        "prj:" + projectId + ":con:" + name,
                        Connector.class,
                        () -> Optional.ofNullable(
                                        connectors.find(named(projectId, name)).first())
                                .map(stored -> Spec.read(definition(stored), name, type(stored)::readConnector))));
    }

    Map<String, ConnectorType> types(String projectId) {
        return each(projectId, Connectors::type);
    }

    /** With their secrets. */
    Map<String, JsonNode> definitions(String projectId) {
        return each(projectId, this::definition);
    }

    void save(ClientSession session, String projectId, String name, JsonNode definition) {
        connectors.replaceOne(
                session,
                named(projectId, name),
                new Document("projectId", projectId)
                        .append("name", name)
                        .append("type", definition.path("type").asText())
                        .append("definition", vault.seal(Json.text(definition))),
                new ReplaceOptions().upsert(true));
    }

    /** False if there is no such connector. */
    boolean delete(ClientSession session, String projectId, String name) {
        return connectors.deleteOne(session, named(projectId, name)).getDeletedCount() > 0;
    }

    void deleteAll(ClientSession session, String projectId) {
        connectors.deleteMany(session, eq("projectId", projectId));
    }

    private <T> Map<String, T> each(String projectId, Function<Document, T> read) {
        Map<String, T> byName = new TreeMap<>();
        connectors
                .find(eq("projectId", projectId))
                .forEach(stored -> byName.put(stored.getString("name"), read.apply(stored)));
        return byName;
    }

    private JsonNode definition(Document stored) {
        return Json.read(vault.open(stored.getString("definition")), JsonNode.class);
    }

    private static ConnectorType type(Document stored) {
        return Json.MAPPER.convertValue(stored.getString("type"), ConnectorType.class);
    }

    private static Bson named(String projectId, String name) {
        return and(eq("projectId", projectId), eq("name", name));
    }
}
