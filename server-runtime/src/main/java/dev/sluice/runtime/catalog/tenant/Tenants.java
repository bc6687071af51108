package dev.sluice.runtime.catalog.tenant;

import static com.mongodb.client.model.Filters.and;
import static com.mongodb.client.model.Filters.eq;

import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.ReplaceOptions;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.Updates;
import dev.sluice.domain.api.CatalogApi.Change;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.secret.Vault;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bson.Document;
import org.bson.conversions.Bson;

/** Keeps organisations and projects. Reads of one go through the cache; writes belong in a {@link CatalogWrites}. */
public final class Tenants {
    private static final int SECRET_BYTES = 32;

    private final MongoCollection<Document> organisations;
    private final MongoCollection<Document> projects;
    private final CatalogCache cache;
    private final Vault vault;
    private final DeletedTenants deleted;
    private final List<BiConsumer<ClientSession, Tenant>> dependants = new CopyOnWriteArrayList<>();

    public Tenants(MongoDatabase database, CatalogCache cache, Vault vault, DeletedTenants deleted) {
        this.organisations = database.getCollection("organisations");
        this.projects = database.getCollection("projects");
        this.cache = cache;
        this.vault = vault;
        this.deleted = deleted;
        organisations.createIndex(Indexes.ascending("code"), new IndexOptions().unique(true));
        projects.createIndex(Indexes.ascending("organisationId", "code"), new IndexOptions().unique(true));
    }

    public Optional<Tenant> organisation(String code) {
        return cache.get("orgcode:" + code, Tenant.class, () -> first(organisations, eq("code", code)));
    }

    public Tenant requireOrganisation(String code) {
        return organisation(code)
                .orElseThrow(() -> ApiException.notFound(
                        "There is no organisation \"" + Values.truncate(code, 80) + "\". Check its code."));
    }

    /** In the order of their codes. */
    public List<Tenant> organisations() {
        return organisations
                .find()
                .sort(Sorts.ascending("code"))
                .map(Tenant::of)
                .into(new ArrayList<>());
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
    public List<Project> projectsOf(Tenant organisation) {
        return projects.find(eq("organisationId", organisation.id()))
                .sort(Sorts.ascending("code"))
                .map(project -> new Project(organisation, Tenant.of(project)))
                .into(new ArrayList<>());
    }

    /** In the order of their codes. */
    public List<Project> allProjects() {
        return organisations().stream()
                .flatMap(organisation -> projectsOf(organisation).stream())
                .toList();
    }

    /** Whether a project had this name, and none has taken it since. */
    public boolean wasDeleted(ProjectRef ref) {
        return deleted.contains(ref.toString());
    }

    /** What an organisation's API keys are verified against; empty once it is deleted. */
    public Optional<byte[]> secret(String organisationId) {
        return cache.get(
                        "org:" + organisationId + ":secret",
                        String.class,
                        () -> Optional.ofNullable(
                                        organisations.find(eq(organisationId)).first())
                                .map(organisation -> vault.decrypt(organisation.getString("secret"))))
                .map(HexFormat.of()::parseHex);
    }

    public void replaceSecret(ClientSession session, Tenant organisation) {
        organisations.updateOne(session, eq(organisation.id()), Updates.set("secret", newSecret()));
    }

    /** Creates what is new and updates what is described, adding a line to {@code changes} for each. */
    public Project save(
            ClientSession session, Bundle.Tenant organisation, Bundle.Tenant project, List<Change> changes) {
        return saveProject(session, saveOrganisation(session, organisation, false, changes), project, false, changes);
    }

    /** With {@code adopt}, a new organisation takes over what a deleted one of its code left. */
    public Tenant saveOrganisation(ClientSession session, Bundle.Tenant wanted, boolean adopt, List<Change> changes) {
        return save(
                session,
                organisations,
                eq("code", wanted.code()),
                wanted,
                () -> {
                    deleted.claimOrganisationCode(session, wanted.code(), adopt);
                    return new Document("secret", newSecret());
                },
                action -> changes.add(new Change("organisation", wanted.code(), action)));
    }

    /** With {@code adopt}, a new project takes over what a deleted one of its name left. */
    public Project saveProject(
            ClientSession session, Tenant organisation, Bundle.Tenant wanted, boolean adopt, List<Change> changes) {
        return new Project(
                organisation,
                save(
                        session,
                        projects,
                        named(organisation, wanted.code()),
                        wanted,
                        () -> {
                            deleted.claimProjectCode(session, organisation, wanted.code(), adopt);
                            return new Document("organisationId", organisation.id());
                        },
                        action -> changes.add(new Change("project", wanted.code(), action))));
    }

    /** The caller deletes what is in it, in the same session. */
    public void deleteProject(ClientSession session, Project project) {
        projects.deleteOne(session, eq(project.id()));
        deleted.add(session, project.ref().toString(), project.organisation());
    }

    /** The caller deletes its projects, in the same session. */
    public void deleteOrganisation(ClientSession session, Tenant organisation) {
        organisations.deleteOne(session, eq(organisation.id()));
        deleted.add(session, organisation.code(), organisation);
        dependants.forEach(dependant -> dependant.accept(session, organisation));
    }

    /** {@code dependant} deletes what it keeps for an organisation, in the session that deletes that. */
    public void onOrganisationDeleted(BiConsumer<ClientSession, Tenant> dependant) {
        dependants.add(dependant);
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
                ? fresh.get()
                        .append("_id", UUID.randomUUID().toString())
                        .append("code", wanted.code())
                        .append("createdAt", Date.from(Instant.now()))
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

    private String newSecret() {
        return vault.encrypt(Secrets.randomHex(SECRET_BYTES));
    }

    private static Bson named(Tenant organisation, String projectCode) {
        return and(eq("organisationId", organisation.id()), eq("code", projectCode));
    }

    private static Optional<Tenant> first(MongoCollection<Document> collection, Bson filter) {
        return Optional.ofNullable(collection.find(filter).first()).map(Tenant::of);
    }
}
