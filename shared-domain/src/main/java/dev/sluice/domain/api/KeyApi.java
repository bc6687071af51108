package dev.sluice.domain.api;

import dev.sluice.domain.api.CatalogApi.OfProject;
import dev.sluice.domain.model.name.ProjectRef;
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

    public static final Endpoint<CatalogApi.OfOrganisation, Rotation> ROTATION_IMPACT = Endpoint.get(
            "/organisations/{organisation}/rotation",
            "Count the API keys that rotating an organisation's secret would revoke",
            CatalogApi.OfOrganisation.class,
            Rotation.class);
    public static final Endpoint<Rotation, Rotation> ROTATE = Endpoint.post(
            "/organisations/{organisation}/rotation",
            "Rotate an organisation's secret, unless that revokes more keys than are accepted",
            Rotation.class,
            Rotation.class);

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

    /** A new secret revokes every key in the organisation's projects. {@code keys} counts those that still worked. */
    public record Rotation(String organisation, long keys) {}

    /** {@code lastUsedAt} is the last request that the key let in. After a crash it may be a minute behind. */
    public record KeyInfo(
            String id,
            ProjectRef project,
            @Nullable String name,
            Instant createdAt,
            @Nullable Instant lastUsedAt,
            @Nullable Instant revokedAt) {}

    public record CreatedKey(String key, KeyInfo info) {
        @Override
        public String toString() {
            return info.toString();
        }
    }

    public record Keys(List<KeyInfo> keys) {}
}
