package dev.sluice.domain.api;

import dev.sluice.domain.api.CatalogApi.OfProject;
import dev.sluice.domain.name.ProjectRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The API keys with which programs send events. */
public final class KeyApi {
    public static final Endpoint<NewKey, CreatedKey> CREATE = Endpoint.post(
            "/projects/{project}/keys", "Create an API key; only this reply shows it", NewKey.class, CreatedKey.class);
    public static final Endpoint<OfProject, Keys> LIST =
            Endpoint.get("/projects/{project}/keys", "List a project's API keys", OfProject.class, Keys.class);
    public static final Endpoint<OfKey, KeyInfo> REVOKE =
            Endpoint.delete("/keys/{id}", "Revoke an API key", OfKey.class, KeyInfo.class);

    private static final String PREFIX = "sluice_";
    private static final int ID_LENGTH = 12;

    private KeyApi() {}

    /** A key is its id, which is no secret, and then its secret part. */
    public static String key(String id, String secret) {
        return PREFIX + id + "_" + secret;
    }

    /** The id inside a key. Other text, such as an id, comes back as it is. */
    public static String idOf(String keyOrId) {
        int end = PREFIX.length() + ID_LENGTH;
        return keyOrId.startsWith(PREFIX) && keyOrId.length() > end ? keyOrId.substring(PREFIX.length(), end) : keyOrId;
    }

    public record NewKey(ProjectRef project, @Nullable String name) {}

    public record OfKey(String id) {}

    public record KeyInfo(
            String id,
            ProjectRef project,
            @Nullable String name,
            Instant createdAt,
            @Nullable Instant revokedAt) {}

    public record CreatedKey(String key, KeyInfo info) {
        @Override
        public String toString() {
            return info.toString();
        }
    }

    public record Keys(List<KeyInfo> keys) {}
}
