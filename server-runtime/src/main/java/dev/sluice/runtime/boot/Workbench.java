package dev.sluice.runtime.boot;

import dev.sluice.runtime.execution.Meter;
import dev.sluice.runtime.execution.Processor;
import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.replay.Replays;
import dev.sluice.runtime.run.RunAccess;
import java.time.Duration;

/** The parts that keep, find and replay failed records, wired together. */
record Workbench(Failures failures, Replays replays) implements AutoCloseable {
    static Workbench wire(Platform platform, Catalog catalog, Processor processor, Meter meter, Routes routes) {
        Settings settings = platform.settings();
        var failures = new Failures(
                platform.mongo(),
                platform.objects(),
                catalog.tenants(),
                catalog.pipelines(),
                new RunAccess(platform.mongo().database(), catalog.tenants()));
        var replays = new Replays(platform.mongo(), platform.temporal(), failures.records(), catalog.pipelines());
        failures.addTo(routes);
        replays.addTo(routes, catalog.publisher(), catalog.api());
        replays.start(processor, meter, Duration.ofSeconds(settings.delivery().outageSeconds()));
        failures.keepHouse(settings.failures().retentionDays(), replays::expire);
        return new Workbench(failures, replays);
    }

    @Override
    public void close() {
        replays.close();
        failures.close();
    }
}
