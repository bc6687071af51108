package dev.sluice.runtime.boot;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.destination.Destinations;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.ingest.Ingest;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.platform.web.WebServer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Wires the features together, starts them, and stops them in the opposite order. */
public final class Features implements AutoCloseable {
    private final Deque<Runnable> endings = new ArrayDeque<>();

    private Features() {}

    /** Returns when the runtime takes requests. {@code requestStop} must not block. */
    public static Features start(Platform platform, Runnable requestStop) {
        var features = new Features();
        try {
            features.wire(platform, requestStop);
            return features;
        } catch (RuntimeException e) {
            features.close();
            throw e;
        }
    }

    @Override
    public void close() {
        while (!endings.isEmpty()) {
            endings.pop().run();
        }
    }

    private void wire(Platform platform, Runnable requestStop) {
        var routes = new Routes();
        var metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new JvmMemoryMetrics().bindTo(metrics);
        addRuntimeRoutes(routes, platform, requestStop);
        Catalog catalog = Catalog.wire(platform, routes);

        var destinations = new Destinations(
                catalog.connectors()::find,
                platform.mongo().client(),
                platform.mongo().database(),
                platform.objects());
        endings.push(destinations::close);
        destinations.addTo(routes, catalog.pipelines());
        catalog.connectorRoutes().addTo(routes, destinations::check);

        var ingest = new Ingest(
                platform.settings(), platform.mongo().database(), platform.temporal(), catalog.pipelines(), metrics);
        endings.push(ingest::close);
        ingest.addTo(routes, catalog.keys());

        var processor = new Processor(destinations, metrics);
        Workbench workbench = Workbench.wire(platform, catalog, processor, routes);
        endings.push(workbench::close);
        Failures failures = workbench.failures();
        ingest.register(processor, failures.recorder());

        var files = FileLoading.wire(platform, catalog, routes, processor, failures.recorder());
        endings.push(files::stop);
        List.of(ingest.holdings(), files.runs().holdings(), workbench.replays().holdings(), failures.holdings())
                .forEach(catalog.clearance()::add);

        // Every workflow is registered and every route added above this line.
        Runnable serveQueues = () -> catalog.queues().inUse().forEach(platform.temporal()::serve);
        catalog.writes().onChange(serveQueues);
        serveQueues.run();
        ingest.start(catalog.writes());
        files.start(catalog.writes());
        endings.push(catalog::stop);
        catalog.start();

        var server = new WebServer(routes, new BearerToken("adminToken", platform.adminToken()), metrics::scrape);
        endings.push(server::close);
        server.start(platform.settings().server().host(), platform.port());
    }

    private static void addRuntimeRoutes(Routes routes, Platform platform, Runnable requestStop) {
        routes.serve(
                RuntimeApi.STATUS,
                _ -> new RuntimeApi.Status(
                        true, platform.url(), ProcessHandle.current().pid(), platform.services()));
        routes.serve(RuntimeApi.STOP, none -> {
            requestStop.run();
            return none;
        });
    }
}
