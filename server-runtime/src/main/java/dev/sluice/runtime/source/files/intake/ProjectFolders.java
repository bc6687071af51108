package dev.sluice.runtime.source.files.intake;

import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Tenants;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Which pipeline a code means in which folder, and which objects a pipeline may read. */
record ProjectFolders(Tenants tenants, Pipelines pipelines) {
    private static final int LONGEST_QUOTE = 120;

    /** A name may be written in full, but never leads anywhere that its code alone would not. */
    Optional<LivePipeline> pipeline(String key, String name) {
        String code = RawKeys.fileName(name);
        return projectOf(key)
                .map(project -> tenants.find(project).flatMap(found -> pipelines.find(found, code)))
                .orElseGet(() -> Codes.isPipelineCode(code) ? pipelines.findByCodeAlone(code) : Optional.empty())
                .filter(found ->
                        name.equals(code) || name.equalsIgnoreCase(found.ref().toString()));
    }

    String whyNoPipeline(String key, String name) {
        String quoted = "\"" + Values.truncate(name, LONGEST_QUOTE) + "\"";
        if (name.contains("/")) {
            return "The pipeline " + quoted
                    + " cannot be fed from this folder. Put the files in its project's folder, and name the pipeline by its code.";
        }
        Optional<ProjectRef> folder = projectOf(key);
        if (folder.filter(tenants::wasDeleted).isPresent()) {
            return "The project " + folder.get() + " was deleted. Put the file in another project's folder.";
        }
        Optional<ProjectRef> owner =
                folder.isEmpty() && Codes.isPipelineCode(name) ? pipelines.ownerOfCode(name) : Optional.empty();
        if (owner.isPresent()) {
            return "The code " + quoted + " belongs to the project " + owner.get()
                    + ", whose pipeline was deleted. Put the"
                    + " file in a project's folder, or move the code with sluice project claim and run this file again.";
        }
        return folder.map(project -> "The project " + project + " has no pipeline " + quoted)
                        .orElse("There is no pipeline " + quoted)
                + ". Correct the name, or create the pipeline and run this file again.";
    }

    /** Why the pipeline may not read what lies at this key, if it may not. */
    Optional<String> whyForbidden(String key, LivePipeline pipeline) {
        return projectOf(key)
                .filter(project -> !project.equals(pipeline.ref().project()))
                .map(project -> key + " lies in the folder of another project, " + project + ", so " + pipeline.ref()
                        + " cannot read it. Put it under "
                        + RawKeys.folderOf(pipeline.ref().project()) + ".");
    }

    /** Whether the key, with a slash after it, is the folder of an organisation or a project. */
    boolean isTenantFolder(String key) {
        return switch (StringUtils.countMatches(key, '/')) {
            case 0 -> Codes.isTenantCode(key) && tenants.organisation(key).isPresent();
            case 1 -> RawKeys.possibleProject(key + "/").flatMap(tenants::find).isPresent();
            default -> false;
        };
    }

    /** A deleted project keeps its folder, or its files would go to whoever has their codes. */
    Optional<ProjectRef> projectOf(String key) {
        return RawKeys.possibleProject(key)
                .filter(project -> tenants.find(project).isPresent() || tenants.wasDeleted(project));
    }
}
