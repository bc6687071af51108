package dev.sluice.runtime.boot;

import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.failure.replay.Replays;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.RunAccess;
import dev.sluice.runtime.work.Workflows;

/** The parts that keep, find and replay failed records, wired together. */
record FailureWiring(Failures failures, Replays replays) {
    static FailureWiring wire(Platform platform, CatalogWiring catalog, Workflows workflows, Routes routes) {
        Settings settings = platform.settings();
        var failures = Failures.wire(
                platform.mongo(),
                platform.objects(),
                catalog.tenants(),
                catalog.pipelines(),
                new RunAccess(platform.mongo().database(), catalog.tenants()),
                routes);
        var replays = new Replays(platform.mongo(), workflows, failures.records());

        replays.addTo(routes, catalog.publisher(), catalog.api());

        failures.retention().start(platform.scheduler(), settings.failures().retentionDays(), replays::expire);
        return new FailureWiring(failures, replays);
    }
}
