package dev.sluice.runtime.pipeline;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.name.Codes;
import dev.sluice.domain.name.PipelineIds;
import dev.sluice.domain.name.PipelineRef;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.pipeline.PipelineStore.Head;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.tenant.Project;
import dev.sluice.runtime.tenant.Tenants;
import java.util.List;
import java.util.Optional;

/** Looks pipelines up, through the cache. Codes match in any letter case. */
public final class Pipelines {
    private final PipelineStore store;
    private final Tenants tenants;
    private final CatalogCache cache;

    public Pipelines(PipelineStore store, Tenants tenants, CatalogCache cache) {
        this.store = store;
        this.tenants = tenants;
        this.cache = cache;
    }

    public Optional<LivePipeline> find(PipelineRef ref) {
        return tenants.find(ref.project()).flatMap(project -> find(project, ref.code()));
    }

    public LivePipeline require(PipelineRef ref) {
        return find(ref).orElseThrow(() -> missing(tenants.require(ref.project()), ref.code()));
    }

    /** The code may be any text. */
    public Optional<LivePipeline> find(Project project, String code) {
        if (!Codes.isPipelineCode(code)) {
            return Optional.empty();
        }
        return cache.get(
                "org:" + project.organisation().id() + ":prj:" + project.id() + ":plc:" + Codes.folded(code),
                LivePipeline.class,
                () -> store.head(project.id(), code).map(head -> version(head.id(), head.version())));
    }

    /** The pipeline that a code means outside any project's folder: the one in the project that used the code first. */
    public Optional<LivePipeline> findByCodeAlone(String code) {
        return cache.get(
                "plc:" + Codes.folded(code),
                LivePipeline.class,
                () -> store.ownerOfCode(code).flatMap(tenants::byId).flatMap(project -> find(project, code)));
    }

    /** The current version. */
    public Optional<LivePipeline> byId(String pipelineId) {
        return cache.get(
                "pl:" + pipelineId,
                LivePipeline.class,
                () -> store.head(pipelineId).map(head -> version(head.id(), head.version())));
    }

    /** The version that a workflow has pinned. */
    public LivePipeline version(String pipelineId, int version) {
        return cache.get(
                        "pl:" + pipelineId + ":v:" + version,
                        LivePipeline.class,
                        () -> store.head(pipelineId).flatMap(head -> load(head, version)))
                .orElseThrow(() -> ApiException.notFound("The pipeline has no version " + version + "."));
    }

    /** The current versions, in the order of their codes. */
    public List<LivePipeline> of(Project project) {
        return store.heads(project.id()).stream()
                .map(head -> version(head.id(), head.version()))
                .toList();
    }

    /** The current versions, by organisation, project and code. */
    public List<LivePipeline> all() {
        return tenants.all().stream().flatMap(project -> of(project).stream()).toList();
    }

    private Optional<LivePipeline> load(Head head, int version) {
        Project project = tenants.byId(head.projectId()).orElseThrow();
        return store.version(head.id(), version)
                .map(PipelineStore.Version::pipeline)
                .map(pipeline -> new LivePipeline(
                        new PipelineIds(project.organisation().id(), project.id(), head.id()),
                        project.ref().pipeline(head.code()),
                        version,
                        pipeline,
                        TaskQueues.of(project, pipeline)));
    }

    private ApiException missing(Project project, String code) {
        List<String> codes = store.heads(project.id()).stream().map(Head::code).toList();
        return ApiException.notFound(project.ref() + " has no pipeline " + code + "."
                + (codes.isEmpty() ? "" : " It has: " + Values.cut(String.join(", ", codes), 300) + "."));
    }
}
