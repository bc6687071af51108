package dev.sluice.runtime.catalog.admin;

import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TenantApi.Queues;
import dev.sluice.domain.api.TenantApi.Routing;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.pipeline.TaskQueues;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.catalog.tenant.Tenant;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Shows which task queue each level's work goes to, and asks Temporal who works on it. */
public record TaskQueueRoutes(Tenants tenants, Pipelines pipelines, Temporal temporal) {

    /** An organisation, a project or a pipeline, with the queue that results for it. */
    private record Level(
            String path,
            String name,
            @Nullable String processorId,
            String queue,
            @Nullable String setAt) {
        static final Level TOP = new Level("", "", null, TaskQueues.DEFAULT, null);

        Level below(String innerPath, String innerName, @Nullable String own) {
            return new Level(innerPath, innerName, own, own == null ? queue : own, own == null ? setAt : innerPath);
        }
    }

    public void addTo(Routes routes) {
        routes.serve(TenantApi.QUEUES, request -> report(levels(tenants.requireOrganisation(request.organisation()))));
    }

    private List<Level> levels(Tenant organisation) {
        Level top = Level.TOP.below(organisation.code(), organisation.name(), organisation.processorId());
        List<Level> levels = new ArrayList<>(List.of(top));
        for (Project project : tenants.projectsOf(organisation)) {
            Level middle = top.below(
                    project.ref().toString(),
                    project.project().name(),
                    project.project().processorId());
            levels.add(middle);
            for (LivePipeline live : pipelines.inProject(project)) {
                levels.add(middle.below(
                        live.ref().toString(),
                        live.pipeline().name(),
                        live.pipeline().processorId()));
            }
        }
        return levels;
    }

    private Queues report(List<Level> levels) {
        Map<String, Integer> workers = new HashMap<>();
        for (String queue : levels.stream().map(Level::queue).distinct().toList()) {
            OptionalInt polling = temporal.workersOn(queue);
            if (polling.isEmpty()) {
                // Temporal is away, and each further question would only wait as long.
                break;
            }
            workers.put(queue, polling.getAsInt());
        }
        return new Queues(levels.stream()
                .map(level -> new Routing(
                        level.path(),
                        level.name(),
                        level.processorId(),
                        level.queue(),
                        level.setAt(),
                        workers.get(level.queue())))
                .toList());
    }
}
