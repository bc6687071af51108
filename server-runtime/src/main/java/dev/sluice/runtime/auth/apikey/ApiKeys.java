package dev.sluice.runtime.auth.apikey;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Filters.in;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.CreatedKey;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import dev.sluice.domain.api.KeyApi.Rotation;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.Digests;
import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.schedule.Scheduler;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.web.RequestSubject;
import dev.sluice.runtime.platform.web.Routes;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/** Creates, checks and revokes API keys. Only a digest under the organisation's secret is stored. */
public final class ApiKeys implements AutoCloseable {

    private static final int ID_BYTES = 6;
    private static final int SECRET_BYTES = 24;

    private static final String PROJECT = "projectId";
    private static final String REVOKED = "revokedAt";

    private final MongoCollection<Document> keys;
    private final Tenants tenants;
    private final CatalogWrites writes;
    private final CatalogCache cache;
    private final ApiKeyUsage uses;

    public ApiKeys(MongoDatabase database, Tenants tenants, CatalogWrites writes, CatalogCache cache) {
        this.keys = database.getCollection("apiKeys");
        this.tenants = tenants;
        this.writes = writes;
        this.cache = cache;
        this.uses = new ApiKeyUsage(keys);
        keys.createIndex(Indexes.ascending(PROJECT, "createdAt"));
    }

    public void addTo(Routes routes) {
        routes.serve(KeyApi.CREATE, this::create);
        routes.serve(
                KeyApi.LIST,
                request -> new KeyApi.Keys(
                        find(eq(PROJECT, tenants.require(request.project()).id()))));
        routes.serve(KeyApi.REVOKE, request -> revoke(KeyApi.idOf(request.id())));
        routes.resolveSubject(
                request -> find(eq(KeyApi.idOf(request.id()))).stream()
                        .findFirst()
                        .map(key -> RequestSubject.at(key.project()))
                        .orElse(RequestSubject.UNKNOWN),
                KeyApi.REVOKE);
        routes.serve(
                KeyApi.ROTATION_IMPACT,
                request -> new Rotation(
                        request.organisation(),
                        countActive(tenants.projectsOf(tenants.requireOrganisation(request.organisation())))));
        routes.serve(KeyApi.ROTATE, this::rotate);
    }

    public void start(Scheduler scheduler) {
        scheduler.every("save when API keys were last used", Duration.ofMinutes(1), uses::save);
    }

    @Override
    public void close() {
        uses.save();
    }

    /** The key's project; empty if the key is wrong or revoked. It counts as a use of the key. */
    public Optional<Project> verify(String key) {
        Optional<Project> project = cache.get("apikey:" + Digests.sha256(key), Project.class, () -> check(key));
        project.ifPresent(_ -> uses.recordUse(KeyApi.idOf(key)));
        return project;
    }

    /** How many of these projects' keys are not revoked. */
    public long countActive(List<Project> projects) {
        return keys.countDocuments(workingIn(projects));
    }

    public void deleteAll(ClientSession session, Project project) {
        keys.deleteMany(session, eq(PROJECT, project.id()));
    }

    private Optional<Project> check(String key) {
        return Optional.ofNullable(
                        keys.find(and(eq(KeyApi.idOf(key)), eq(REVOKED, null))).first())
                .flatMap(stored -> tenants.byId(stored.getString(PROJECT))
                        .filter(project -> digest(project, key)
                                .filter(digest -> MessageDigest.isEqual(
                                        digest, HexFormat.of().parseHex(stored.getString("digest"))))
                                .isPresent()));
    }

    /** All inside the write, so that no key is made under a secret that is just being replaced. */
    private CreatedKey create(KeyApi.NewKey request) {
        String id = Secrets.randomHex(ID_BYTES);
        String key = KeyApi.key(id, Secrets.randomHex(SECRET_BYTES));
        return writes.write(session -> {
            Project project = tenants.require(request.project());
            Document stored = new Document("_id", id)
                    .append(PROJECT, project.id())
                    .append("name", request.name())
                    .append(
                            "digest",
                            HexFormat.of().formatHex(digest(project, key).orElseThrow()))
                    .append("createdAt", Date.from(Instant.now()));
            keys.insertOne(session, stored);
            return new CreatedKey(key, describe(stored, project, Map.of()));
        });
    }

    private KeyInfo revoke(String id) {
        writes.write(session -> keys.updateOne(session, eq(id), Updates.min(REVOKED, Instant.now())));
        return find(eq(id)).stream()
                .findFirst()
                .orElseThrow(() -> ApiException.notFound("There is no such API key. sluice key list shows their ids."));
    }

    /** No key can be verified against the new secret, so all are marked as what they now are: revoked. */
    private Rotation rotate(Rotation accepted) {
        return writes.write(session -> {
            Tenant organisation = tenants.requireOrganisation(accepted.organisation());
            long revoked = keys.updateMany(
                            session, workingIn(tenants.projectsOf(organisation)), Updates.set(REVOKED, Instant.now()))
                    .getModifiedCount();
            if (revoked > accepted.keys()) {
                throw ApiException.conflict(
                        "The secret was not rotated. That would now revoke " + DeletionApi.Kind.KEYS.describe(revoked)
                                + ", which is more than was accepted. Accept the new count.");
            }
            tenants.replaceSecret(session, organisation);
            return new Rotation(organisation.code(), revoked);
        });
    }

    /** Oldest first. */
    private List<KeyInfo> find(Bson filter) {
        Map<String, Instant> recent = uses.unsaved();
        return keys.find(filter).sort(Sorts.ascending("createdAt")).into(new ArrayList<>()).stream()
                .flatMap(stored ->
                        tenants
                                .byId(stored.getString(PROJECT))
                                .map(project -> describe(stored, project, recent))
                                .stream())
                .toList();
    }

    private static KeyInfo describe(Document stored, Project project, Map<String, Instant> recent) {
        String id = stored.getString("_id");
        return new KeyInfo(
                id,
                project.ref(),
                stored.getString("name"),
                stored.getDate("createdAt").toInstant(),
                recent.containsKey(id) ? recent.get(id) : time(stored, ApiKeyUsage.FIELD),
                time(stored, REVOKED));
    }

    private static @Nullable Instant time(Document stored, String field) {
        Date time = stored.getDate(field);
        return time == null ? null : time.toInstant();
    }

    private static Bson workingIn(List<Project> projects) {
        return and(in(PROJECT, projects.stream().map(Project::id).toList()), eq(REVOKED, null));
    }

    private Optional<byte[]> digest(Project project, String key) {
        return tenants.secret(project.organisation().id())
                .map(secret -> new HmacUtils(HmacAlgorithms.HMAC_SHA_256, secret).hmac(key));
    }
}
