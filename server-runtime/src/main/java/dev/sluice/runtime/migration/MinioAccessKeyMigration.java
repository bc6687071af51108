package dev.sluice.runtime.migration;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.home.Home;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.platform.secret.Vault;
import dev.sluice.runtime.platform.service.MinioService;
import dev.sluice.runtime.platform.startup.ServicePlan;
import dev.sluice.runtime.platform.store.StoreAccess;
import java.nio.file.Files;
import java.util.Map;
import org.bson.Document;

/**
 * In releases 1 to 3, the managed MinIO's access key was {@code sluice}. This keeps what depended on that name working
 * under the home's random key. Buckets, notifications and MinIO's own users do not depend on it.
 */
record MinioAccessKeyMigration(MongoDatabase database, Vault vault, Home home, ServicePlan plan) implements Runnable {
    private static final String OLD_KEY = "sluice";

    @Override
    public void run() {
        if (plan.managed().stream().anyMatch(MinioService.class::isInstance)) {
            StoreAccess access = plan.credentials().s3();
            updateConnectors(access);
            // An access key that a user made under the old key has the rights of its parent, which MinIO looks up by
            // name.
            // With a policy for that name, and no user of that name, such keys work and the old key itself does not.
            if (Files.isDirectory(home.data().resolve("minio/buckets/.minio.sys/config/iam/service-accounts"))) {
                MinioIam.load(
                        access, "user_mappings.json", Map.of(OLD_KEY, Map.of("version", 1, "policy", "consoleAdmin")));
            }
        }
    }

    /** A connector that has the managed MinIO's secret key leads to it, by whatever address. */
    private void updateConnectors(StoreAccess access) {
        MongoCollection<Document> connectors = database.getCollection("connectors");
        for (Document stored : connectors.find(Filters.eq("type", "s3"))) {
            String encrypted = stored.getString("definition");
            ObjectNode definition = Json.read(vault.decrypt(encrypted), ObjectNode.class);
            if (definition.path("accessKey").asText().equals(OLD_KEY)
                    && definition.path("secretKey").asText().equals(access.secretKey())) {
                connectors.updateOne(
                        Filters.eq("definition", encrypted),
                        Updates.set(
                                "definition",
                                vault.encrypt(Json.text(definition.put("accessKey", access.accessKey())))));
            }
        }
    }
}
