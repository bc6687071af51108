package dev.sluice.runtime.source.pull;

import dev.sluice.runtime.catalog.tenant.CatalogWrites;
import dev.sluice.runtime.catalog.tenant.Tenants;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.RunQueries;
import dev.sluice.runtime.source.spi.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Fetches from the sources of all pipelines. A pull runs on a worker of its pipeline's task queue, since that is the
 * process which stands where the pipeline's systems can be reached.
 */
public final class PullSource implements Source {
    private static final Duration CLEANUP_INTERVAL = Duration.ofMinutes(10);

    private final PullServices services;
    private final Tenants tenants;
    private final CatalogWrites writes;
    private @Nullable PullDispatcher dispatcher;

    public PullSource(PullServices services, Tenants tenants, CatalogWrites writes) {
        this.services = services;
        this.tenants = tenants;
        this.writes = writes;
    }

    @Override
    public void addRoutes(Routes routes) {
        var runs = new RunQueries(services.admission().store());
        new PullRoutes(services.store(), runs, tenants, services.pipelines(), writes).addTo(routes);
        new SourceTrials(tenants, services.connectors(), services.drivers()).addTo(routes);
    }

    /** Begins to pull for the pipelines of the task queues that pass the test. Called once, in a worker. */
    public void serve(Predicate<String> queues) {
        dispatcher = new PullDispatcher(services, queues);
        writes.onChange(dispatcher::wake);
        dispatcher.wake();
        services.scheduler()
                .every(
                        "delete what pulls never committed",
                        CLEANUP_INTERVAL,
                        () -> services.objects().clearAbandoned(services.store(), Instant.now()));
    }

    @Override
    public void close() {
        if (dispatcher != null) {
            dispatcher.close();
        }
    }
}
