package dev.sluice.runtime.source.http;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Project;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pipelines of an API key's project, as one request sees them. Each code is looked up once. */
final class ProjectPipelines {
    /** A code that no pipeline has costs a read of MongoDB. */
    private static final int MAX_CODES = 1000;

    private final Pipelines pipelines;
    private final Project project;
    private final Map<String, Optional<LivePipeline>> byCode = new HashMap<>();

    ProjectPipelines(Pipelines pipelines, Project project) {
        this.pipelines = pipelines;
        this.project = project;
    }

    Optional<LivePipeline> find(String code) {
        Optional<LivePipeline> found = byCode.computeIfAbsent(code, _ -> pipelines.find(project, code));
        if (byCode.size() > MAX_CODES) {
            throw new ApiException(
                    ErrorCode.TOO_LARGE, "The request names more than 1,000 pipelines. Send less at once.");
        }
        return found;
    }

    LivePipeline require(String code) {
        return find(code)
                .orElseThrow(() -> ApiException.notFound("The key's project, " + project.ref() + ", has no pipeline \""
                        + Values.truncate(code, 80) + "\"."));
    }

    /** Those that exist, each once, though it may be named twice or in two letter cases. */
    List<LivePipeline> existing(List<String> codes) {
        Map<String, LivePipeline> byId = new LinkedHashMap<>();
        codes.forEach(code -> find(code).ifPresent(pipeline -> byId.putIfAbsent(pipeline.id(), pipeline)));
        return List.copyOf(byId.values());
    }

    List<LivePipeline> all() {
        return pipelines.inProject(project);
    }
}
