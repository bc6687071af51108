package dev.sluice.runtime.boot;

import dev.sluice.runtime.monitor.alert.AlertService;
import dev.sluice.runtime.monitor.alert.ReportMailer;
import dev.sluice.runtime.monitor.overview.MonitoringSources;
import dev.sluice.runtime.monitor.overview.OverviewRoutes;
import dev.sluice.runtime.monitor.overview.PrometheusMetrics;
import dev.sluice.runtime.ops.doctor.HiddenFileChecks;
import dev.sluice.runtime.ops.doctor.RuntimeChecks;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.Targets;

/** The parts that show how the pipelines are doing and raise alerts, wired together. */
record MonitorWiring(PrometheusMetrics metrics, AlertService alerts) {

    static MonitorWiring wire(
            Platform platform,
            CatalogWiring catalog,
            Routes routes,
            MonitoringSources sources,
            Targets targets,
            HiddenFileChecks hiddenFiles,
            ReportMailer mailer) {
        new RuntimeChecks(
                        platform.settings(),
                        platform.objects(),
                        platform.temporal(),
                        catalog.pipelines(),
                        targets.textDates(catalog.connectors()::find),
                        hiddenFiles)
                .addTo(routes);
        var alerts = new AlertService(platform.mongo().database(), sources, catalog.connectors(), targets, mailer);
        catalog.deletionCleanup().onDeleted(pipeline -> alerts.forgetPipeline(pipeline.id()));
        alerts.addTo(routes);
        new OverviewRoutes(sources, catalog.cache(), alerts::ongoing).addTo(routes);
        return new MonitorWiring(new PrometheusMetrics(sources, catalog.cache(), platform.services()), alerts);
    }
}
