package dev.sluice.runtime.boot;

import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.failure.replay.Replays;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.RunAccess;
import dev.sluice.runtime.work.Workflows;

/** The parts that keep, find and replay failed records, wired together. */
record FailureWiring(Failures failures, Replays replays) implements AutoCloseable {
    static FailureWiring wire(Platform platform, CatalogWiring catalog, Workflows workflows, Routes routes) {
        Settings settings = platform.settings();
        var failures = new Failures(
                platform.mongo(),
                platform.objects(),
                catalog.tenants(),
                catalog.pipelines(),
                new RunAccess(platform.mongo().database(), catalog.tenants()));
        var replays = new Replays(platform.mongo(), workflows, failures.records());
        failures.addTo(routes);
        replays.addTo(routes, catalog.publisher(), catalog.api());

        failures.startRetention(settings.failures().retentionDays(), replays::expire);
        return new FailureWiring(failures, replays);
    }

    @Override
    public void close() {

        failures.close();
    }
}
