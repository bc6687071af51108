package dev.sluice.runtime.catalog.tenant;

import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Caller;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import org.bson.Document;

/**
 * Remembers the codes of deleted organisations and projects. Their files and data stay where they are, so whoever takes
 * such a code again must say that they mean to take those too. A user may take only what their own organisation left.
 */
public final class DeletedTenants {
    private static final String ORGANISATION_ID = "organisationId";

    private final MongoCollection<Document> deleted;
    private final CatalogCache cache;
    private final OrphanedData leftovers;

    public DeletedTenants(MongoDatabase database, CatalogCache cache, OrphanedData leftovers) {
        this.deleted = database.getCollection("formerTenants");
        this.cache = cache;
        this.leftovers = leftovers;
    }

    /** {@code path} is such as {@code acme} or {@code acme/markets}. */
    boolean contains(String path) {
        return cache.get(
                        "former:" + path,
                        Document.class,
                        () -> Optional.ofNullable(deleted.find(eq(path)).first()))
                .isPresent();
    }

    void add(ClientSession session, String path, Tenant organisation) {
        deleted.replaceOne(
                session,
                eq(path),
                new Document("deletedAt", Date.from(Instant.now())).append(ORGANISATION_ID, organisation.id()),
                new ReplaceOptions().upsert(true));
    }

    void claimOrganisationCode(ClientSession session, String code, boolean adopt) {
        boolean known = remove(session, code);
        if ((known && adopt) || !leftovers.inRawFolder(code)) {
            return;
        }
        throw known
                ? unadopted("The organisation " + code, List.of("the files in " + code + "/"), code + "/PROJECT")
                : ApiException.conflict("The raw bucket's folder " + code + "/ already holds objects, and an"
                        + " organisation of that name would take them over. Choose another code.");
    }

    void claimProjectCode(ClientSession session, Tenant organisation, String code, boolean adopt) {
        var project = new ProjectRef(organisation.code(), code);
        if (!Caller.current().isOwner() && !wasIn(session, organisation, project)) {
            refuseLeftovers(project);
        }
        if (remove(session, project.toString()) && !adopt) {
            List<String> left = leftovers.describe(project);
            if (!left.isEmpty()) {
                throw unadopted("The project " + project, left, project.toString());
            }
        }
    }

    private boolean wasIn(ClientSession session, Tenant organisation, ProjectRef project) {
        Document stored = deleted.find(session, eq(project.toString())).first();
        return stored != null && stored.getString(ORGANISATION_ID).equals(organisation.id());
    }

    /** It does not say what is there, as that may be another organisation's. */
    private void refuseLeftovers(ProjectRef project) {
        if (!leftovers.describe(project).isEmpty()) {
            throw new ApiException(
                    ErrorCode.FORBIDDEN,
                    "A project " + project + " would take over files or records that may be another organisation's."
                            + " Choose another code, or ask the runtime's owner to create it.");
        }
    }

    private boolean remove(ClientSession session, String path) {
        return deleted.deleteOne(session, eq(path)).getDeletedCount() > 0;
    }

    private static ApiException unadopted(String what, List<String> left, String project) {
        String fact = what + " was deleted. A new one would take over what is there now, whoever left it: "
                + String.join("; ", left) + ".";
        return new ApiException(
                ErrorCode.CONFLICT,
                fact + " Choose another code, or adopt it on the Access screen or with: sluice project create "
                        + project + " --adopt",
                List.of(new Flaw(TenantApi.ADOPT, fact)));
    }
}
