package dev.sluice.runtime.catalog.pipeline;

import static com.mongodb.client.model.Filters.eq;

import com.fasterxml.jackson.databind.JsonNode;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.pipeline.BundleVariables;
import dev.sluice.domain.model.step.Salts;
import dev.sluice.runtime.platform.secret.Vault;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import org.bson.Document;
import org.bson.conversions.Bson;

/**
 * Keeps each project's salts, encrypted under the master key, by their placeholders. Within a project, equal salts have
 * one placeholder, so versions can be compared and steps can be copied. A salt never changes, and stays as long as its
 * project. Thread-safe.
 */
public final class SaltStore {
    private final MongoCollection<Document> salts;
    private final Vault vault;

    public SaltStore(MongoDatabase database, Vault vault) {
        this.salts = database.getCollection("salts");
        this.vault = vault;
    }

    /** Stores the salts of a definition or a repair, and gives a copy with their placeholders. Refuses unset variables. */
    public JsonNode hide(String projectId, JsonNode document) {
        return Salts.replace(document, salt -> store(projectId, resolve(projectId, salt)));
    }

    /** As {@link #hide(String, JsonNode)}, but the salts are stored only if the transaction commits. */
    public JsonNode hide(ClientSession session, String projectId, JsonNode document) {
        return Salts.replace(
                document,
                salt -> store(
                        projectId,
                        resolve(projectId, salt),
                        (filter, update) ->
                                salts.updateOne(session, filter, update, new UpdateOptions().upsert(true))));
    }

    /** A copy of a definition or a repair with the salts in place of their placeholders. It must not be shown or stored. */
    public JsonNode reveal(String projectId, JsonNode document) {
        return Salts.replace(document, salt -> resolve(projectId, salt));
    }

    /** Gives the salt's placeholder. A placeholder of this project is given back as it is. */
    public String store(String projectId, String salt) {
        return store(
                projectId, salt, (filter, update) -> salts.updateOne(filter, update, new UpdateOptions().upsert(true)));
    }

    private String store(String projectId, String salt, BiConsumer<Bson, Bson> upsert) {
        if (find(projectId, salt).isPresent()) {
            return salt;
        }
        String placeholder = Salts.placeholder(vault.fingerprint(projectId + salt));
        if (find(projectId, placeholder).isEmpty()) {
            upsert.accept(
                    eq(projectId + placeholder),
                    Updates.setOnInsert(new Document("projectId", projectId).append("salt", vault.encrypt(salt))));
        }
        return placeholder;
    }

    public void deleteAll(ClientSession session, String projectId) {
        salts.deleteMany(session, eq("projectId", projectId));
    }

    /** The salt that a step means, whether it gives a placeholder or the salt itself. */
    String resolve(String projectId, String given) {
        Matcher variable = BundleVariables.VARIABLE.matcher(given);
        if (!variable.find()) {
            return given;
        }
        return find(projectId, given)
                .orElseThrow(
                        () -> ApiException.invalid(
                                "The environment variable " + variable.group(1)
                                        + " is not set, and this project has no such salt. Set it and apply again, or give the salt itself."));
    }

    private Optional<String> find(String projectId, String placeholder) {
        return Optional.of(placeholder)
                .filter(Salts::isPlaceholder)
                .map(name -> salts.find(eq(projectId + name)).first())
                .map(stored -> vault.decrypt(stored.getString("salt")));
    }
}
