package dev.sluice.runtime.source.files.upload;

import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Caller;
import java.util.List;
import java.util.Optional;

/**
 * A user's part of the raw bucket is the folders of their organisations' projects. What lies anywhere else may be meant
 * for anybody's pipeline, so it is the owner's alone.
 */
public record RawBucketAccess(Tenants tenants) {
    /** What a user sees in place of the two top levels. Empty where the bucket itself may be listed. */
    Optional<UploadApi.Folder> topLevelsFor(String folder) {
        Caller caller = Caller.current();
        if (caller.isOwner() || project(folder.replaceFirst("/$", "/x")).isPresent()) {
            return Optional.empty();
        }
        List<String> organisations = caller.organisations(Role.ANALYST);
        String code = folder.replaceFirst("/$", "");
        List<String> folders = folder.isEmpty()
                ? organisations.stream().map(organisation -> organisation + "/").toList()
                : organisations.contains(code)
                        ? tenants.projectsOf(tenants.requireOrganisation(code)).stream()
                                .map(project -> RawKeys.folderOf(project.ref()))
                                .toList()
                        : List.of();
        return Optional.of(new UploadApi.Folder(folders, List.of(), null));
    }

    /** Comes before any look at the bucket, so the answer tells nothing of what lies there. */
    void requireInside(ProjectRef project, String key) {
        if (!Caller.current().isOwner() && !project(key).equals(Optional.of(project))) {
            throw ApiException.notFound("The folder " + RawKeys.folderOf(project)
                    + " has no such object. Only the runtime's owner may load one from elsewhere.");
        }
    }

    private Optional<ProjectRef> project(String key) {
        return RawKeys.possibleProject(key)
                .filter(project -> RawKeys.whyInvalid(key).isEmpty()
                        && Caller.current().canInspect(project.organisation())
                        && tenants.find(project).isPresent());
    }
}
