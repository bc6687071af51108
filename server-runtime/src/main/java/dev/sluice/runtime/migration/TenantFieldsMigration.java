package dev.sluice.runtime.migration;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.time.Instant;

/** Adds the fields that earlier releases left out of organisations, projects and deleted tenants. */
record TenantFieldsMigration(MongoDatabase database) implements Runnable {
    @Override
    public void run() {
        // A project sees the rejected files in its folder that came after its creation. With the epoch, it sees all.
        setIfMissing("organisations", "createdAt", Instant.EPOCH);
        setIfMissing("projects", "createdAt", Instant.EPOCH);
        // No organisation has this id, so only the owner may hand over what such a project left.
        setIfMissing("formerTenants", "organisationId", "unknown");
        // Releases 2 and 3 announced deletions here.
        database.getCollection("pipelineDoubts").drop();
    }

    private void setIfMissing(String collection, String field, Object value) {
        database.getCollection(collection).updateMany(Filters.exists(field, false), Updates.set(field, value));
    }
}
