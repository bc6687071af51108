package dev.sluice.runtime.boot;

import dev.sluice.runtime.alert.Alerting;
import dev.sluice.runtime.destination.Destinations;
import dev.sluice.runtime.doctor.RuntimeChecks;
import dev.sluice.runtime.overview.Metrics;
import dev.sluice.runtime.overview.Overview;
import dev.sluice.runtime.overview.Sources;
import dev.sluice.runtime.platform.web.Routes;

/** The parts that show how the pipelines are doing and raise alerts, wired together. */
record Watchtower(Metrics metrics, Alerting alerts) {

    static Watchtower wire(
            Platform platform, Catalog catalog, Routes routes, Sources sources, Destinations destinations) {
        new RuntimeChecks(platform.settings(), platform.objects(), platform.temporal(), catalog.pipelines())
                .addTo(routes);
        var alerts = new Alerting(platform.mongo().database(), sources, catalog.connectors(), destinations);
        alerts.addTo(routes);
        new Overview(sources, catalog.cache(), alerts::ongoing).addTo(routes);
        return new Watchtower(new Metrics(sources, catalog.cache(), platform::services), alerts);
    }
}
