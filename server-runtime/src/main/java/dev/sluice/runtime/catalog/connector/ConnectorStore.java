package dev.sluice.runtime.catalog.connector;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.target.Connector;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.secret.Vault;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps each project's connectors, sealed under the master key. They have no versions: a new password applies at once. */
public final class ConnectorStore {
    private final MongoCollection<Document> connectors;
    private final CatalogCache cache;
    private final Vault vault;

    public ConnectorStore(MongoDatabase database, CatalogCache cache, Vault vault) {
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

    public Map<String, ConnectorType> types(String projectId) {
        return each(projectId, ConnectorStore::type);
    }

    /** With their secrets. */
    public Map<String, JsonNode> definitions(String projectId) {
        return each(projectId, this::definition);
    }

    public void save(ClientSession session, String projectId, String name, JsonNode definition) {
        connectors.replaceOne(
                session,
                named(projectId, name),
                new Document("projectId", projectId)
                        .append("name", name)
                        .append("type", definition.path("type").asText())
                        .append("definition", vault.encrypt(Json.text(definition))),
                new ReplaceOptions().upsert(true));
    }

    /** False if there is no such connector. */
    public boolean delete(ClientSession session, String projectId, String name) {
        return connectors.deleteOne(session, named(projectId, name)).getDeletedCount() > 0;
    }

    public void deleteAll(ClientSession session, String projectId) {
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
        return Json.read(vault.decrypt(stored.getString("definition")), JsonNode.class);
    }

    private static ConnectorType type(Document stored) {
        return Json.MAPPER.convertValue(stored.getString("type"), ConnectorType.class);
    }

    private static Bson named(String projectId, String name) {
        return and(eq("projectId", projectId), eq("name", name));
    }
}
