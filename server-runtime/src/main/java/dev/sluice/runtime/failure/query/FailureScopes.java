package dev.sluice.runtime.failure.query;

import dev.sluice.domain.api.FailureApi.Counts;
import dev.sluice.domain.api.FailureApi.OrganisationNode;
import dev.sluice.domain.api.FailureApi.PipelineNode;
import dev.sluice.domain.api.FailureApi.ProjectNode;
import dev.sluice.domain.api.FailureApi.Tree;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.SensitiveHistory;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.failure.index.TotalsStore;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.ShortIds;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Resolves the pipelines that failures belong to: those in the catalog, and those known only from their logs. */
public record FailureScopes(Tenants tenants, Pipelines pipelines, TotalsStore totalsStore) {

    private record Leaf(PipelineIds ids, PipelineNode node) {}

    /** The scope that a selection's {@code pipeline} names. */
    public PipelineFailureScope require(String address) {
        Optional<PipelineRef> ref = asRef(address);
        return ref.flatMap(pipelines::find)
                .or(() -> pipelines
                        .byId(address.substring(address.lastIndexOf('/') + 1))
                        .filter(live ->
                                PipelineFailureScope.of(live.ids()).folder().equals(address)))
                .map(live -> PipelineFailureScope.of(live.ids()))
                .or(() -> totalsStore.totals(ShortIds.of(address)).map(TotalsStore.PipelineTotals::scope))
                .or(() -> ref.map(missing ->
                        PipelineFailureScope.of(pipelines.require(missing).ids())))
                .orElseThrow(
                        () -> ApiException.notFound(
                                "There is no pipeline \"" + Values.truncate(address, 200)
                                        + "\". Write organisation/project/pipeline, such as acme/markets/stock_price, or the three ids."));
    }

    public Optional<LivePipeline> pipeline(PipelineFailureScope scope) {
        return pipelines
                .byId(scope.ids().pipelineId())
                .filter(live -> live.ids().equals(scope.ids()));
    }

    public SensitiveHistory sensitive(PipelineFailureScope scope) {
        return pipelines.sensitive(scope.ids().pipelineId());
    }

    public String address(PipelineFailureScope scope) {
        return pipeline(scope).map(live -> live.ref().toString()).orElseGet(scope::folder);
    }

    /** {@code visible} gives what is shown of a pipeline's counts, or nothing to leave the pipeline out. */
    public Tree tree(BiFunction<PipelineFailureScope, Counts, Optional<Counts>> visible) {
        Map<PipelineIds, Counts> counts = new TreeMap<>(Comparator.comparing(PipelineIds::organisationId)
                .thenComparing(PipelineIds::projectId)
                .thenComparing(PipelineIds::pipelineId));
        totalsStore.totals().forEach(totals -> counts.put(totals.scope().ids(), totals.counts()));
        Map<String, String> names = new HashMap<>();
        List<Leaf> leaves = new ArrayList<>();
        for (Project project : tenants.allProjects()) {
            names.put(project.organisation().id(), project.organisation().name());
            names.put(project.id(), project.project().name());
            for (LivePipeline live : pipelines.inProject(project)) {
                Counts own = Objects.requireNonNullElse(counts.remove(live.ids()), Counts.NONE);
                visible.apply(PipelineFailureScope.of(live.ids()), own)
                        .map(shown -> new PipelineNode(
                                live.id(), live.pipeline().name(), live.ref().toString(), live.ref(), shown))
                        .ifPresent(node -> leaves.add(new Leaf(live.ids(), node)));
            }
        }
        counts.forEach((ids, all) -> {
            var scope = PipelineFailureScope.of(ids);
            Counts own = visible.apply(scope, all).orElse(Counts.NONE);
            if (!own.equals(Counts.NONE) && (own.open() > 0 || !pipelines.wasDeleted(ids.pipelineId()))) {
                leaves.add(
                        new Leaf(ids, new PipelineNode(ids.pipelineId(), ids.pipelineId(), scope.folder(), null, own)));
            }
        });
        return new Tree(grouped(leaves, PipelineIds::organisationId, (id, own) -> organisation(id, own, names)));
    }

    private static OrganisationNode organisation(String id, List<Leaf> leaves, Map<String, String> names) {
        List<ProjectNode> projects = grouped(
                leaves,
                PipelineIds::projectId,
                (project, own) -> new ProjectNode(
                        project,
                        names.getOrDefault(project, project),
                        sum(own),
                        own.stream().map(Leaf::node).toList()));
        return new OrganisationNode(id, names.getOrDefault(id, id), sum(leaves), projects);
    }

    private static <N> List<N> grouped(
            List<Leaf> leaves, Function<PipelineIds, String> level, BiFunction<String, List<Leaf>, N> node) {
        Map<String, List<Leaf>> groups = leaves.stream()
                .collect(Collectors.groupingBy(
                        leaf -> level.apply(leaf.ids()), LinkedHashMap::new, Collectors.toList()));
        return groups.entrySet().stream()
                .map(group -> node.apply(group.getKey(), group.getValue()))
                .toList();
    }

    private static Counts sum(List<Leaf> leaves) {
        return leaves.stream().map(leaf -> leaf.node().counts()).reduce(Counts.NONE, Counts::plus);
    }

    private static Optional<PipelineRef> asRef(String address) {
        try {
            return Optional.of(PipelineRef.parse(address));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
