package dev.sluice.runtime.catalog.pipeline;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.TableUse;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.step.KeySteps;
import dev.sluice.domain.model.step.Step;
import dev.sluice.runtime.catalog.pipeline.PipelineStore.Head;
import dev.sluice.runtime.catalog.table.TableStore;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.cache.CatalogCache;
import dev.sluice.runtime.platform.web.Caller;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** Looks pipelines up, through the cache. Codes match in any letter case. Each has the current versions of the reference tables that it reads. */
public final class Pipelines {
    /** How long after a pipeline was closed {@link #survivesDeletion} may still take it for open, in any process. */
    public static final Duration MAX_STALENESS = Duration.ofMillis(250);

    private final PipelineStore store;
    private final Tenants tenants;
    private final CatalogCache cache;
    private final SaltStore salts;
    private final TableStore tables;

    private record All(List<LivePipeline> pipelines) {}

    public Pipelines(PipelineStore store, Tenants tenants, CatalogCache cache, SaltStore salts, TableStore tables) {
        this.store = store;
        this.tenants = tenants;
        this.cache = cache;
        this.salts = salts;
        this.tables = tables;
    }

    public SaltStore salts() {
        return salts;
    }

    public TableStore tables() {
        return tables;
    }

    /** The pipeline with the reference tables that it and these further steps read, as they were at a revision. */
    public LivePipeline withTables(LivePipeline live, List<Step> further, long revision) {
        Set<String> names = new HashSet<>(TableUse.names(live.pipeline()));
        further.stream().flatMap(KeySteps::lookups).forEach(lookup -> names.add(lookup.table()));
        Pipeline bound = live.pipeline().withTables(tables.load(live.ids().projectId(), names, revision));
        return new LivePipeline(live.ids(), live.ref(), live.version(), bound, live.taskQueue(), live.closed());
    }

    /**
     * Makes every edit of another process visible here, at the cost of one read. Call it before a decision that lasts,
     * such as where a file goes.
     */
    public void refresh() {
        cache.refresh();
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
                "org:" + project.organisation().id() + ":prj:" + project.id() + ":plc:" + Codes.caseFolded(code),
                LivePipeline.class,
                () -> store.head(project.id(), code).flatMap(this::current));
    }

    /** The pipeline that a code means outside any project's folder: the one in the project that used the code first. */
    public Optional<LivePipeline> findByCodeAlone(String code) {
        return cache.get(
                "plc:" + Codes.caseFolded(code),
                LivePipeline.class,
                () -> ownerOfCode(code).flatMap(tenants::find).flatMap(project -> find(project, code)));
    }

    /** The project that a code belongs to, which may have been deleted. */
    public Optional<ProjectRef> ownerOfCode(String code) {
        return store.codes().owner(code);
    }

    /** The current version. */
    public Optional<LivePipeline> byId(String pipelineId) {
        return cache.get(
                "pl:" + pipelineId,
                LivePipeline.class,
                () -> store.head(pipelineId).flatMap(this::current));
    }

    /**
     * Waits while the pipeline is closed, and returns whether it still exists. Call it after storing something for the
     * pipeline: if it returns true, no deletion can drop that without having counted it. All callers together cost one
     * read for each {@link #MAX_STALENESS}.
     */
    public boolean survivesDeletion(LivePipeline pipeline) {
        while (true) {
            cache.refreshIfOlderThan(MAX_STALENESS);
            Optional<LivePipeline> current = byId(pipeline.id());
            if (current.filter(LivePipeline::closed).isEmpty()) {
                return current.isPresent();
            }
            try {
                Thread.sleep(MAX_STALENESS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException("The wait for a deletion was interrupted.");
            }
        }
    }

    public boolean wasDeleted(String pipelineId) {
        return cache.get(
                        "pl:" + pipelineId + ":deleted",
                        DeletedPipeline.class,
                        () -> store.deleted().byId(pipelineId))
                .isPresent();
    }

    /** The version that a workflow has pinned. */
    public LivePipeline version(String pipelineId, int version) {
        return findVersion(pipelineId, version)
                .orElseThrow(() -> ApiException.notFound("The pipeline has no version " + version + "."));
    }

    /** Nothing is sensitive in a pipeline that does not exist. */
    public SensitiveHistory sensitive(String pipelineId) {
        return cache.get(
                        "pl:" + pipelineId + ":sensitive",
                        SensitiveHistory.class,
                        () -> Optional.of(store.allVersions(pipelineId).stream()
                                        .map(version -> version.pipeline().sensitive())
                                        .toList())
                                .filter(versions -> !versions.isEmpty())
                                .map(SensitiveHistory::of))
                .orElse(SensitiveHistory.NONE);
    }

    /** The current versions, in the order of their codes. */
    public List<LivePipeline> inProject(Project project) {
        return store.heads(project.id()).stream()
                .flatMap(head -> current(head).stream())
                .toList();
    }

    /** The current versions, by organisation, project and code. */
    public List<LivePipeline> all() {
        return tenants.allProjects().stream()
                .flatMap(project -> inProject(project).stream())
                .toList();
    }

    /** Those of {@link #allCached} of which the current caller may see all the work. */
    public List<LivePipeline> visibleToCaller() {
        Caller caller = Caller.current();
        return allCached().stream()
                .filter(live -> caller.canInspect(live.organisation()))
                .toList();
    }

    /** As {@link #all}, for callers that ask every few seconds. */
    public List<LivePipeline> allCached() {
        return cache.get("pipelines", All.class, () -> Optional.of(new All(all())))
                .orElseThrow()
                .pipelines();
    }

    /** Empty if the pipeline was deleted since its head was read. */
    private Optional<LivePipeline> current(Head head) {
        return findVersion(head.id(), head.version());
    }

    private Optional<LivePipeline> findVersion(String pipelineId, int version) {
        return cache.get(
                "pl:" + pipelineId + ":v:" + version,
                LivePipeline.class,
                () -> store.head(pipelineId)
                        .flatMap(head ->
                                tenants.byId(head.projectId()).flatMap(project -> load(project, head, version))));
    }

    private Optional<LivePipeline> load(Project project, Head head, int version) {
        return store.version(head.id(), version)
                .map(stored -> Pipeline.parse(
                        stored.definition(), stored.connectors(), salt -> salts.resolve(project.id(), salt)))
                .map(pipeline -> new LivePipeline(
                        new PipelineIds(project.organisation().id(), project.id(), head.id()),
                        project.ref().pipeline(head.code()),
                        version,
                        pipeline,
                        TaskQueues.of(project, pipeline),
                        head.closed()))
                .map(live -> withTables(live, List.of(), TableStore.CURRENT));
    }

    private ApiException missing(Project project, String code) {
        List<String> codes = store.heads(project.id()).stream().map(Head::code).toList();
        return ApiException.notFound(project.ref() + " has no pipeline " + code + "."
                + (codes.isEmpty() ? "" : " It has: " + Values.truncate(String.join(", ", codes), 300) + "."));
    }
}
