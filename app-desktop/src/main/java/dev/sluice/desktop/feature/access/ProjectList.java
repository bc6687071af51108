package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.Endpoint;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A list that belongs to the project in view. It is asked for afresh when another project is. */
final class ProjectList<T> {
    private final Workspace workspace;
    private final Endpoint<CatalogApi.OfProject, T> route;
    private final Loader<T> loader;
    private CatalogApi.@Nullable Project project;

    ProjectList(Workspace workspace, Endpoint<CatalogApi.OfProject, T> route) {
        this.workspace = workspace;
        this.route = route;
        loader = workspace.requests().<T>loader().every(Duration.ofSeconds(3));
    }

    Loader<T> loader() {
        return loader;
    }

    CatalogApi.@Nullable Project project() {
        return project;
    }

    /** False if the tenant is an organisation. */
    boolean follow(Tenant tenant) {
        CatalogApi.Project next = tenant.project();
        if (next == null) {
            loader.clear();
        } else if (project == null || !project.projectId().equals(next.projectId())) {
            loader.load(() -> workspace.api().call(route, new CatalogApi.OfProject(next.project())));
        }
        project = next;
        return next != null;
    }
}
