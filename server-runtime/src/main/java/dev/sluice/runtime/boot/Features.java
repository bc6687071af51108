package dev.sluice.runtime.boot;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.runtime.auth.user.UserAccess;
import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.platform.settings.ProcessRole;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.BearerToken;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.platform.web.WebServer;
import dev.sluice.runtime.source.events.EventsModule;
import dev.sluice.runtime.source.http.HttpEventSource;
import dev.sluice.runtime.source.spi.Source;
import dev.sluice.runtime.target.Targets;
import dev.sluice.runtime.work.BatchProcessor;
import dev.sluice.runtime.work.FailureRecorder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * Wires the features together, starts them, and stops them in the opposite order. Every process wires them all, and its
 * roles decide only whether it serves their routes, their task queues and the file queue. So all else that is started
 * here must be right when several processes do it at once.
 */
public final class Features implements AutoCloseable {
    private final Deque<Runnable> endings = new ArrayDeque<>();

    private Features() {}

    /** Returns when the runtime takes requests. {@code requestStop} must not block. */
    public static Features start(Platform platform, Consumer<String> notices, Runnable requestStop) {
        var features = new Features();
        try {
            features.wire(platform, notices, requestStop);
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

    private void wire(Platform platform, Consumer<String> notices, Runnable requestStop) {
        Settings.ProcessScope share = platform.settings().process();
        var served = new Routes();
        Routes routes = share.has(ProcessRole.API) ? served : new Routes();

        CatalogWiring catalog = CatalogWiring.wire(platform, routes);
        var notes = new StatusNotes(platform, catalog.watcher());
        notes.list(platform.services()).forEach(notices);
        addRuntimeRoutes(served, platform, notes, requestStop);

        var destinations = new Targets(
                catalog.connectors()::find,
                platform.mongo().client(),
                platform.mongo().database(),
                platform.objects());
        endings.push(destinations::close);
        destinations.addTo(routes, catalog.pipelines());
        catalog.connectorRoutes().addTo(routes, destinations::check);

        var ingest = new EventsModule(
                platform.settings(), platform.mongo().database(), platform.temporal(), catalog.pipelines());
        endings.push(ingest::close);

        var traffic = new Traffic(platform.mongo());
        endings.push(traffic::close);
        var processor = new BatchProcessor(traffic.watch(destinations));
        FailureWiring workbench = FailureWiring.wire(platform, catalog, processor, traffic.replays(), routes);
        endings.push(workbench::close);
        Failures failures = workbench.failures();
        FailureRecorder recorder = traffic.input().after(failures.recorder());
        ingest.register(processor, recorder);

        var files = FilesWiring.wire(platform, catalog, routes, processor, recorder);
        endings.push(files.runs()::close);
        files.addWebhookTo(served, platform);
        List.of(ingest.holdings(), files.runs().holdings(), workbench.replays().holdings(), failures.holdings())
                .forEach(catalog.deletionCleanup()::add);

        List<Source> sources = List.of(
                new HttpEventSource(catalog.keys(), catalog.pipelines(), ingest.sink(platform.health())),
                files.uploads(),
                files.drop());
        for (Source source : sources) {
            source.addRoutes(routes);
            endings.push(source::close);
        }

        endings.push(StorageWiring.start(platform, routes, files.uploads(), failures.summaries())::close);

        var figures = new MonitoringSources(
                catalog.pipelines(), traffic, ingest.waiting(), files.runs().queries(), failures.summaries());
        var watchtower = MonitorWiring.wire(platform, catalog, routes, figures, destinations);
        endings.push(watchtower.alerts()::close);

        var people = new UserAccess(platform.mongo().database(), catalog.tenants());
        people.addTo(routes);

        // Every workflow is registered and every route added above this line.
        if (share.has(ProcessRole.WORKER)) {
            serveQueues(share.queues(), catalog, platform.temporal());
        }
        ingest.start(catalog.writes());
        files.runs().start(catalog.writes());
        if (share.has(ProcessRole.NOTIFIER)) {
            sources.forEach(Source::start);
        }
        endings.push(catalog::stop);
        catalog.start();
        // A mere worker may stand where only its own pipelines' targets can be reached.
        if (share.has(ProcessRole.API) || share.has(ProcessRole.NOTIFIER)) {
            watchtower.alerts().start();
        }

        var server = new WebServer(
                platform.listeners(),
                served,
                people.gate(
                        new UserAccess.SignInPolicy(
                                new BearerToken("adminToken", platform.adminToken()),
                                platform.settings().server().allowPlainHttp()),
                        failures::narrow),
                watchtower.metrics()::scrape);
        server.guard(platform.mongo().probe());
        endings.push(server::close);
        server.start();
    }

    private static void serveQueues(List<String> named, CatalogWiring catalog, Temporal temporal) {
        if (named.isEmpty()) {
            Runnable serveAll = () -> catalog.queues().inUse().forEach(temporal::serve);
            catalog.writes().onChange(serveAll);
            serveAll.run();
        } else {
            named.forEach(temporal::serve);
        }
    }

    private static void addRuntimeRoutes(Routes routes, Platform platform, StatusNotes notes, Runnable requestStop) {
        routes.serve(RuntimeApi.STATUS, _ -> {
            List<RuntimeApi.Service> services = platform.services();
            return new RuntimeApi.Status(
                    true, platform.url(), ProcessHandle.current().pid(), services, notes.list(services));
        });
        routes.serve(RuntimeApi.STOP, none -> {
            requestStop.run();
            return none;
        });
    }
}
