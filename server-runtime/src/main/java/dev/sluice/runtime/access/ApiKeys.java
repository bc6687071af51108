package dev.sluice.runtime.access;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.CreatedKey;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import dev.sluice.domain.name.Digests;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.CatalogWrites;
import dev.sluice.runtime.tenant.Project;
import dev.sluice.runtime.tenant.Tenants;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/** Creates, checks and revokes API keys. Only a digest under the organisation's secret is stored. */
public final class ApiKeys {
    private static final int ID_BYTES = 6;
    private static final int SECRET_BYTES = 24;
    private static final String DIGEST = "HmacSHA256";

    private final MongoCollection<Document> keys;
    private final Tenants tenants;
    private final CatalogWrites writes;
    private final CatalogCache cache;
    private final SecureRandom random = new SecureRandom();

    public ApiKeys(MongoDatabase database, Tenants tenants, CatalogWrites writes, CatalogCache cache) {
        this.keys = database.getCollection("apiKeys");
        this.tenants = tenants;
        this.writes = writes;
        this.cache = cache;
        keys.createIndex(Indexes.ascending("projectId", "createdAt"));
    }

    public void addTo(Routes routes) {
        routes.serve(KeyApi.CREATE, request -> create(tenants.require(request.project()), request.name()));
        routes.serve(KeyApi.LIST, request -> new KeyApi.Keys(list(tenants.require(request.project()))));
        routes.serve(KeyApi.REVOKE, request -> revoke(KeyApi.idOf(request.id())));
    }

    /** The key's project; empty if the key is wrong or revoked. */
    public Optional<Project> verify(String key) {
        return cache.get(
                "apikey:" + Digests.sha256(key),
                Project.class,
                () -> Optional.ofNullable(keys.find(eq(KeyApi.idOf(key))).first())
                        .filter(stored -> stored.getDate("revokedAt") == null)
                        .flatMap(stored -> tenants.byId(stored.getString("projectId"))
                                .filter(project -> MessageDigest.isEqual(
                                        digest(project, key), HexFormat.of().parseHex(stored.getString("digest"))))));
    }

    private CreatedKey create(Project project, @Nullable String name) {
        String id = randomHex(ID_BYTES);
        String key = KeyApi.key(id, randomHex(SECRET_BYTES));
        Document stored = new Document("_id", id)
                .append("projectId", project.id())
                .append("name", name)
                .append("digest", HexFormat.of().formatHex(digest(project, key)))
                .append("createdAt", Date.from(Instant.now()));
        writes.write(session -> keys.insertOne(session, stored));
        return new CreatedKey(key, describe(stored));
    }

    private List<KeyInfo> list(Project project) {
        return keys.find(eq("projectId", project.id()))
                .sort(Sorts.ascending("createdAt"))
                .map(this::describe)
                .into(new ArrayList<>());
    }

    private KeyInfo revoke(String id) {
        writes.write(session -> keys.updateOne(session, eq(id), Updates.min("revokedAt", Date.from(Instant.now()))));
        return Optional.ofNullable(keys.find(eq(id)).first())
                .map(this::describe)
                .orElseThrow(() -> ApiException.notFound("There is no such API key. sluice key list shows their ids."));
    }

    private KeyInfo describe(Document stored) {
        Date revokedAt = stored.getDate("revokedAt");
        return new KeyInfo(
                stored.getString("_id"),
                tenants.byId(stored.getString("projectId")).orElseThrow().ref(),
                stored.getString("name"),
                stored.getDate("createdAt").toInstant(),
                revokedAt == null ? null : revokedAt.toInstant());
    }

    private byte[] digest(Project project, String key) {
        try {
            Mac mac = Mac.getInstance(DIGEST);
            mac.init(new SecretKeySpec(tenants.secret(project.organisation().id()), DIGEST));
            return mac.doFinal(key.getBytes(StandardCharsets.UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + DIGEST, e);
        }
    }

    private String randomHex(int length) {
        var bytes = new byte[length];
        random.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
