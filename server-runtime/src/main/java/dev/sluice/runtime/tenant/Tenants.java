package dev.sluice.runtime.tenant;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.name.ProjectRef;
import dev.sluice.domain.pipeline.Bundle;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.secret.Vault;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps organisations and projects. Reads of one go through the cache. */
public final class Tenants {
    private static final int SECRET_BYTES = 32;

    private final MongoCollection<Document> organisations;
    private final MongoCollection<Document> projects;
    private final CatalogCache cache;
    private final Vault vault;
    private final Predicate<String> rawFolderInUse;
    private final SecureRandom random = new SecureRandom();

    /** {@code rawFolderInUse} tells whether a top-level folder of the raw bucket holds objects. */
    public Tenants(MongoDatabase database, CatalogCache cache, Vault vault, Predicate<String> rawFolderInUse) {
        this.organisations = database.getCollection("organisations");
        this.projects = database.getCollection("projects");
        this.cache = cache;
        this.vault = vault;
        this.rawFolderInUse = rawFolderInUse;
        organisations.createIndex(Indexes.ascending("code"), new IndexOptions().unique(true));
        projects.createIndex(Indexes.ascending("organisationId", "code"), new IndexOptions().unique(true));
    }

    public Optional<Tenant> organisation(String code) {
        return cache.get("orgcode:" + code, Tenant.class, () -> first(organisations, eq("code", code)));
    }

    public Optional<Project> find(ProjectRef ref) {
        return cache.get(
                "prjcode:" + ref,
                Project.class,
                () -> organisation(ref.organisation())
                        .flatMap(organisation -> first(projects, named(organisation, ref.project()))
                                .map(project -> new Project(organisation, project))));
    }

    public Project require(ProjectRef ref) {
        return find(ref)
                .orElseThrow(() -> ApiException.notFound(
                        "There is no project " + ref + ". Check the name, or create it with sluice apply."));
    }

    public Optional<Project> byId(String projectId) {
        return cache.get(
                "prj:" + projectId,
                Project.class,
                () -> Optional.ofNullable(projects.find(eq(projectId)).first())
                        .flatMap(project -> first(organisations, eq(project.getString("organisationId")))
                                .map(organisation -> new Project(organisation, Tenant.of(project)))));
    }

    /** In the order of their codes. */
    public List<Project> all() {
        return projects.distinct("_id", String.class).into(new ArrayList<>()).stream()
                .flatMap(id -> byId(id).stream())
                .sorted(Comparator.comparing(
                                (Project each) -> each.organisation().code())
                        .thenComparing(each -> each.project().code()))
                .toList();
    }

    /** What an organisation's API keys are verified against. */
    public byte[] secret(String organisationId) {
        return cache.get(
                        "org:" + organisationId + ":secret",
                        String.class,
                        () -> Optional.ofNullable(
                                        organisations.find(eq(organisationId)).first())
                                .map(organisation -> vault.open(organisation.getString("secret"))))
                .map(HexFormat.of()::parseHex)
                .orElseThrow();
    }

    /** Creates what is new and updates what is described, adding a line to {@code changes} for each. */
    public Project save(
            ClientSession session, Bundle.Tenant organisation, Bundle.Tenant project, List<Change> changes) {
        Tenant owner = save(
                session,
                organisations,
                eq("code", organisation.code()),
                organisation,
                () -> newOrganisation(organisation.code()),
                action -> changes.add(new Change("organisation", organisation.code(), action)));
        return new Project(
                owner,
                save(
                        session,
                        projects,
                        named(owner, project.code()),
                        project,
                        () -> new Document("organisationId", owner.id()),
                        action -> changes.add(new Change("project", project.code(), action))));
    }

    private static Tenant save(
            ClientSession session,
            MongoCollection<Document> collection,
            Bson filter,
            Bundle.Tenant wanted,
            Supplier<Document> fresh,
            Consumer<String> changed) {
        Document before = collection.find(session, filter).first();
        Document after = before == null
                ? fresh.get().append("_id", UUID.randomUUID().toString()).append("code", wanted.code())
                : new Document(before);
        if (before == null || wanted.described()) {
            after.append("name", Objects.requireNonNullElse(wanted.name(), after.get("name", wanted.code())))
                    .append("processorId", wanted.processorId());
        }
        if (!after.equals(before)) {
            collection.replaceOne(session, eq(after.get("_id")), after, new ReplaceOptions().upsert(true));
            changed.accept(before == null ? "created" : "updated");
        }
        return Tenant.of(after);
    }

    private Document newOrganisation(String code) {
        if (rawFolderInUse.test(code)) {
            throw ApiException.conflict("The raw bucket's folder " + code + "/ already holds objects, and an"
                    + " organisation of that name would take them over. Choose another code.");
        }
        var secret = new byte[SECRET_BYTES];
        random.nextBytes(secret);
        return new Document("secret", vault.seal(HexFormat.of().formatHex(secret)));
    }

    private static Bson named(Tenant organisation, String projectCode) {
        return and(eq("organisationId", organisation.id()), eq("code", projectCode));
    }

    private static Optional<Tenant> first(MongoCollection<Document> collection, Bson filter) {
        return Optional.ofNullable(collection.find(filter).first()).map(Tenant::of);
    }
}
