package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.Routes;
import java.util.ArrayList;
import java.util.List;

/** Serves the checks that need a running runtime. They change nothing. */
public final class RuntimeChecks {
    private final BucketChecks buckets;
    private final WorkerChecks workers;
    private final Pipelines pipelines;

    public RuntimeChecks(Settings settings, ObjectStore store, Temporal temporal, Pipelines pipelines) {
        this.buckets = new BucketChecks(
                store,
                settings.objectStore().endpoint() == null,
                settings.files().sweepSeconds());
        this.workers = new WorkerChecks(temporal);
        this.pipelines = pipelines;
    }

    public void addTo(Routes routes) {
        routes.serve(RuntimeApi.CHECKS, _ -> {
            List<Finding> findings = new ArrayList<>(buckets.findings());
            findings.addAll(workers.findings(pipelines.all()));
            return new RuntimeApi.Checks(findings);
        });
    }
}
