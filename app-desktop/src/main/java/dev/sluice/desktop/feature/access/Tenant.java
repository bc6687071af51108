package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The organisation, or the project in it, that the screen shows. */
record Tenant(CatalogApi.Organisation organisation, CatalogApi.@Nullable Project project) {
    /** The one with this key; if that is gone, its organisation, and else the first that there is. */
    static Optional<Tenant> nearest(Catalog catalog, String key) {
        List<Tenant> all = catalog.organisations().stream()
                .flatMap(organisation -> Stream.concat(
                        organisation.projects().stream().map(project -> new Tenant(organisation, project)),
                        Stream.of(new Tenant(organisation, null))))
                .toList();
        return all.stream()
                .filter(tenant -> (key + "/").startsWith(tenant.scope().key() + "/"))
                .findFirst()
                .or(() -> all.stream().findFirst());
    }

    CatalogScope scope() {
        return project == null
                ? new CatalogScope.Organisation(organisation.code())
                : new CatalogScope.Project(project.project());
    }

    String id() {
        return project == null ? organisation.organisationId() : project.projectId();
    }

    String name() {
        return project == null ? organisation.name() : project.name();
    }
}
