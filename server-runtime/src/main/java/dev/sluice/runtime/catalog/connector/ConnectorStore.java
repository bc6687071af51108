package dev.sluice.runtime.catalog.connector;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.fasterxml.jackson.core.JsonPointer;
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
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps each project's connectors, sealed under the master key. They have no versions: a new password applies at once. */
public final class ConnectorStore {
    private static final String REPLACED = "replacedByEdits";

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

    /**
     * Returns the settings that this puts back to a value that an edit has replaced. Only keyed digests of those values are
     * kept.
     *
     * @param edit true for a person's edit, and false for a bundle
     */
    public List<String> save(ClientSession session, String projectId, String name, JsonNode definition, boolean edit) {
        Document stored = connectors.find(session, named(projectId, name)).first();
        Set<String> replaced = new HashSet<>();
        List<String> reset = new ArrayList<>();
        if (stored != null) {
            replaced.addAll(stored.getList(REPLACED, String.class, List.of()));
            JsonNode before = definition(stored);
            for (String setting : differences(before, definition, "").toList()) {
                if (replaced.remove(vault.fingerprint(setting + definition.at(setting)))) {
                    reset.add(setting.substring(1).replace('/', '.'));
                }
                if (edit) {
                    replaced.add(vault.fingerprint(setting + before.at(setting)));
                }
            }
        }
        connectors.replaceOne(
                session,
                named(projectId, name),
                new Document("projectId", projectId)
                        .append("name", name)
                        .append("type", definition.path("type").asText())
                        .append(REPLACED, replaced)
                        .append("definition", vault.encrypt(Json.text(definition))),
                new ReplaceOptions().upsert(true));
        return reset;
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

    /** The JSON pointers of the settings that differ. */
    private static Stream<String> differences(JsonNode before, JsonNode after, String pointer) {
        if (!before.isObject() && !after.isObject()) {
            return before.equals(after) ? Stream.empty() : Stream.of(pointer);
        }
        return Stream.concat(before.propertyStream(), after.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .flatMap(key -> differences(
                        before.path(key),
                        after.path(key),
                        pointer + JsonPointer.empty().appendProperty(key)));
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
