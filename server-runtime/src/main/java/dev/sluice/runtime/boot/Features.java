package dev.sluice.runtime.boot;

import dev.sluice.domain.source.PipelineSource;
import dev.sluice.runtime.auth.user.OwnerToken;
import dev.sluice.runtime.auth.user.UserAccess;
import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.failure.report.ReportRoutes;
import dev.sluice.runtime.failure.suggest.SuggestionRoutes;
import dev.sluice.runtime.monitor.alert.ReportMailer;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.monitor.traffic.Traffic;
import dev.sluice.runtime.ops.doctor.RuntimeStatus;
import dev.sluice.runtime.platform.secret.Secrets;
import dev.sluice.runtime.platform.settings.ProcessRole;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.platform.web.WebServer;
import dev.sluice.runtime.source.events.EventSamples;
import dev.sluice.runtime.source.events.EventsModule;
import dev.sluice.runtime.source.files.load.RepeatRunner;
import dev.sluice.runtime.source.files.load.SentLog;
import dev.sluice.runtime.source.files.run.RepeatRules;
import dev.sluice.runtime.source.files.run.RunQueries;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.undo.LoadRemover;
import dev.sluice.runtime.source.files.undo.LoadStore;
import dev.sluice.runtime.source.files.undo.RunLoadAssigner;
import dev.sluice.runtime.source.files.undo.UndoReporter;
import dev.sluice.runtime.source.files.undo.Undos;
import dev.sluice.runtime.source.http.HttpEventSource;
import dev.sluice.runtime.source.pull.PullDrivers;
import dev.sluice.runtime.source.spi.Source;
import dev.sluice.runtime.target.Targets;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * Wires the features together and starts them. Every process wires them all, and its
 * roles decide only whether it serves their routes, their task queues and the file queue. So all else that is started
 * here must be right when several processes do it at once.
 */
final class Features {
    private Features() {}

    /**
     * Returns when the runtime takes requests.
     *
     * @param closeAtStop takes each part that must be closed, also if the start fails; the latest is closed first
     * @param requestStop must not block
     */
    static void start(
            Platform platform, Consumer<String> notices, Consumer<AutoCloseable> closeAtStop, Runnable requestStop) {
        Settings.ProcessScope scope = platform.settings().process();
        var served = new Routes();
        Routes routes = scope.has(ProcessRole.API) ? served : new Routes();

        var targets = new Targets(platform.mongo().client(), platform.mongo().database(), platform.objects());
        closeAtStop.accept(targets);
        var pullDrivers = new PullDrivers(platform.mongo().database(), platform.home());
        CatalogWiring catalog = CatalogWiring.wire(
                platform,
                routes,
                (name, connector) -> PipelineSource.canUse(connector.type())
                                && !connector.type().isTarget()
                        ? pullDrivers.hosts(name, connector)
                        : targets.hosts(name, connector));
        var status = new RuntimeStatus(
                platform.settings(),
                platform.temporal(),
                platform.services(),
                catalog.watcher().warning(),
                platform.health().disk());
        status.startNotices().forEach(notices);
        status.addTo(served, platform.plan().listeners().url(), requestStop);

        targets.addTo(routes, catalog.pipelines());
        catalog.deletionCleanup().onDeleted(pipeline -> targets.forgetPipeline(pipeline.id()));
        targets.textDates(catalog.connectors()::find).addTo(routes, catalog.pipelines());
        catalog.connectorRoutes().addTo(routes, targets::check, pullDrivers::check);

        var workflows = new Workflows(platform.temporal(), catalog.pipelines(), platform.scheduler());
        var events = new EventsModule(platform.settings(), platform.mongo(), workflows);
        closeAtStop.accept(events);

        var runs = new RunStore(platform.mongo());
        var traffic = new Traffic(platform.mongo(), platform.scheduler());
        var sent = new SentLog(platform.mongo().database(), runs, platform.vault());
        TargetWriter.Opener writers = sent.watch(traffic.watch(targets.opener(catalog.connectors()::find)));
        boolean undoEnabled = platform.settings().undo().retentionDays() > 0;
        var loadStore = new LoadStore(platform.mongo());
        var loads = new RunLoadAssigner(loadStore, undoEnabled);
        FailureWiring failureWiring =
                FailureWiring.wire(platform, catalog, workflows, routes, runs, writers, traffic.replays(), loads);

        Failures failures = failureWiring.failures();

        var runner = new BatchRunner(writers, failures.recorder(), traffic.input(), loads, failureWiring.keys());
        var eventSamples = new EventSamples(platform.mongo().database(), platform.vault());
        catalog.deletionCleanup().onDeleted(pipeline -> eventSamples.deleteAll(pipeline.id()));
        events.register(runner, eventSamples);

        var remover = new LoadRemover(
                targets,
                catalog.pipelines(),
                catalog.connectors(),
                Duration.ofSeconds(platform.settings().delivery().outageSeconds()));
        var reporter = new UndoReporter(runs, remover, sent::countByTarget);
        var repeats = new RepeatRunner.Services(
                new RepeatRules(catalog.pipelines(), undoEnabled),
                remover,
                reporter,
                loadStore,
                failures.ofRuns(),
                sent);
        var files = FilesWiring.wire(platform, catalog, routes, workflows, runs, runner, repeats);

        var undos = new Undos(platform.mongo(), workflows, remover);
        undos.serve(runs, reporter, failures.ofRuns(), routes);
        undos.startExpiry(
                Duration.ofDays(platform.settings().undo().retentionDays()),
                catalog.deletionCleanup(),
                platform.vault());
        files.addWebhookTo(served, platform);
        new SuggestionRoutes(failures.records(), files.sampler()).addTo(routes);
        failureWiring.serveRepairs(platform, catalog, files, eventSamples, routes);
        List.of(
                        events.pendingWork(),
                        files.pendingWork(),
                        failureWiring.replays().pendingWork(),
                        failures.pendingWork())
                .forEach(catalog.deletionCleanup()::add);

        var pulls = PullWiring.wire(platform, catalog, pullDrivers, files.admission());
        List<Source> sources = List.of(
                new HttpEventSource(catalog.keys(), catalog.pipelines(), events.sink(platform.health())),
                files.uploads(),
                files.drop(),
                pulls.source());
        for (Source source : sources) {
            source.addRoutes(routes);
            closeAtStop.accept(source);
        }

        StorageWiring.start(platform, routes, files.uploads(), runs, failures.summaries(), repeats);

        var figures = new MonitoringSources(
                catalog.pipelines(),
                traffic,
                events.waiting(),
                new RunQueries(runs),
                failures.summaries(),
                pulls.store());

        var users = new UserAccess(platform.mongo().database(), catalog.tenants());
        users.addTo(routes);
        var mailer = new ReportMailer(
                new ReportRoutes(failures.records(), files.runs(), files.sampler()), catalog.connectors(), users);
        var monitor = MonitorWiring.wire(platform, catalog, routes, figures, targets, files.hiddenFiles(), mailer);
        var ownerToken = new OwnerToken(
                platform.home(),
                new Secrets(platform.home(), platform.settings().secrets()),
                platform.plan().credentials());
        ownerToken.addTo(served);

        // Every workflow is registered and every route added above this line.
        if (scope.has(ProcessRole.WORKER)) {
            serveQueues(scope.queues(), catalog, queue -> platform.temporal().serve(queue, platform.scheduler()));
            pulls.source()
                    .serve(queue -> scope.queues().isEmpty() || scope.queues().contains(queue));
        }
        events.start(catalog.writes());

        closeAtStop.accept(catalog.keys());
        catalog.start(platform.scheduler());
        // A mere worker may stand where only its own pipelines' targets can be reached.
        if (scope.has(ProcessRole.API) || scope.has(ProcessRole.NOTIFIER)) {
            monitor.alerts().start(platform.scheduler());
        }

        var server = new WebServer(
                platform.plan().listeners().listeners(),
                served,
                users.gate(
                        new UserAccess.SignInPolicy(
                                ownerToken::matches,
                                platform.settings().server().allowPlainHttp()),
                        failures.access()::narrow),
                monitor.metrics()::scrape,
                platform.health().disk());

        closeAtStop.accept(server);
        server.start(platform.mongo().probe(), platform.scheduler());
        // After the webhook listens, so that the first sweep finds every file whose notification was refused.
        if (scope.has(ProcessRole.NOTIFIER)) {
            sources.forEach(Source::start);
        }
    }

    private static void serveQueues(List<String> named, CatalogWiring catalog, Consumer<String> serve) {
        if (named.isEmpty()) {
            Runnable serveAll = () -> catalog.queues().inUse().forEach(serve);
            catalog.writes().onChange(serveAll);
            serveAll.run();
        } else {
            named.forEach(serve);
        }
    }
}
