package dev.sluice.runtime.catalog.tenant;

import dev.sluice.domain.model.name.ProjectRef;

/** A project with its organisation. */
public record Project(Tenant organisation, Tenant project) {
    public String id() {
        return project.id();
    }

    public ProjectRef ref() {
        return new ProjectRef(organisation.code(), project.code());
    }
}
