package dev.sluice.runtime.tenant;

import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** An organisation or a project. */
public record Tenant(
        String id, String code, String name, @Nullable String processorId) {
    static Tenant of(Document stored) {
        return new Tenant(
                stored.getString("_id"),
                stored.getString("code"),
                stored.getString("name"),
                stored.getString("processorId"));
    }
}
