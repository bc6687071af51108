package dev.sluice.runtime.catalog.tenant;

import java.time.Instant;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * An organisation or a project.
 *
 * @param createdAt the epoch if it is not known
 */
public record Tenant(
        String id, String code, String name, @Nullable String processorId, Instant createdAt) {
    static Tenant of(Document stored) {
        return new Tenant(
                stored.getString("_id"),
                stored.getString("code"),
                stored.getString("name"),
                stored.getString("processorId"),
                stored.getDate("createdAt").toInstant());
    }
}
