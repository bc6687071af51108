package dev.sluice.runtime.migration;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Sorts;
import dev.sluice.runtime.testkit.SharedRuntime;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.UUID;
import org.bson.Document;
import org.junit.jupiter.api.Test;

class TenantFieldsMigrationTest {
    private final MongoDatabase database = SharedRuntime.get().mongo().getDatabase("own_" + UUID.randomUUID());

    @Test
    void missingFieldsAreAddedAndStoredOnesAreKeptHoweverOftenItRuns() {
        Date created = Date.from(Instant.parse("2026-03-01T00:00:00Z"));
        insert("organisations", new Document("_id", "acme"));
        insert("projects", new Document("_id", "a"), new Document("_id", "b").append("createdAt", created));
        insert(
                "formerTenants",
                new Document("_id", "acme/a"),
                new Document("_id", "acme/b").append("organisationId", "acme"));
        insert("pipelineDoubts", new Document("_id", "deletions"));

        new TenantFieldsMigration(database).run();
        new TenantFieldsMigration(database).run();

        assertThat(values("organisations", "createdAt")).containsExactly(Date.from(Instant.EPOCH));
        assertThat(values("projects", "createdAt")).containsExactly(Date.from(Instant.EPOCH), created);
        assertThat(values("formerTenants", "organisationId")).containsExactly("unknown", "acme");
        assertThat(database.listCollectionNames()).doesNotContain("pipelineDoubts");
    }

    private void insert(String collection, Document... documents) {
        database.getCollection(collection).insertMany(List.of(documents));
    }

    private Iterable<Object> values(String collection, String field) {
        return database.getCollection(collection)
                .find()
                .sort(Sorts.ascending("_id"))
                .map(stored -> stored.get(field));
    }
}
