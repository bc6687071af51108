package dev.sluice.runtime.boot;

import dev.sluice.runtime.failure.Failures;
import dev.sluice.runtime.failure.repair.DraftRoutes;
import dev.sluice.runtime.failure.repair.RepairRoutes;
import dev.sluice.runtime.failure.repair.SavedRepairs;
import dev.sluice.runtime.failure.repeat.ChangedKeys;
import dev.sluice.runtime.failure.replay.Replays;
import dev.sluice.runtime.failure.report.ReportRoutes;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.events.EventSamples;
import dev.sluice.runtime.source.files.answer.ReadHistoryStore;
import dev.sluice.runtime.source.files.raw.RawBucket;
import dev.sluice.runtime.source.files.run.RunAccess;
import dev.sluice.runtime.source.files.run.RunStore;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import dev.sluice.runtime.target.spi.TargetWriter;
import dev.sluice.runtime.work.BatchRunner;
import dev.sluice.runtime.work.KeyCheck;
import dev.sluice.runtime.work.LoadAssigner;
import dev.sluice.runtime.work.TrafficCounter;
import dev.sluice.runtime.work.Workflows;
import java.time.Duration;

/** The parts that keep, find and replay failed records, wired together. */
record FailureWiring(Failures failures, Replays replays, KeyCheck keys) {
    static FailureWiring wire(
            Platform platform,
            CatalogWiring catalog,
            Workflows workflows,
            Routes routes,
            RunStore runs,
            TargetWriter.Opener writers,
            TrafficCounter counter,
            LoadAssigner loads) {
        Settings settings = platform.settings();
        var failures = Failures.wire(
                platform.mongo(),
                platform.objects(),
                platform.vault(),
                catalog.tenants(),
                catalog.pipelines(),
                new RunAccess(runs, catalog.tenants()),
                routes);
        var keys = new ChangedKeys(
                failures.records().index().records(),
                failures.ofRuns().corrections(),
                new RecordSampler(
                        runs,
                        new ReadHistoryStore(platform.mongo().database()),
                        catalog.pipelines(),
                        new RawBucket(
                                platform.objects().asyncClient(),
                                platform.objects().rawBucket())));
        var replays = new Replays(
                platform.mongo(),
                workflows,
                failures.records(),
                new BatchRunner(writers, failures.recorder(), counter, loads, keys),
                Duration.ofSeconds(settings.delivery().outageSeconds()),
                routes);

        failures.retention().start(platform.scheduler(), settings.failures().retentionDays(), replays::expire);
        return new FailureWiring(failures, replays, keys);
    }

    void serveRepairs(Platform platform, CatalogWiring catalog, FilesWiring files, EventSamples events, Routes routes) {
        new ReportRoutes(failures.records(), files.runs(), files.sampler()).addTo(routes);
        var repairs = new SavedRepairs(catalog.publisher(), failures.records(), files.sampler(), events);
        var drafts = new DraftRoutes(catalog.drafts(), catalog.pipelines(), files.answers(), repairs, replays);
        new RepairRoutes(repairs, drafts, replays, files.runs()).addTo(routes, catalog.api(), platform.scheduler());
    }
}
