package dev.sluice.runtime.tenant;

import dev.sluice.domain.name.ProjectRef;

/** A project with its organisation. */
public record Project(Tenant organisation, Tenant project) {
    public String id() {
        return project.id();
    }

    public ProjectRef ref() {
        return new ProjectRef(organisation.code(), project.code());
    }
}
