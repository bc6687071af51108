package dev.sluice.runtime.ops.doctor;

import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.RuntimeApi.Finding;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.platform.settings.Settings;
import dev.sluice.runtime.platform.store.ObjectStore;
import dev.sluice.runtime.platform.temporal.Temporal;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.target.mongo.TextDates;
import java.util.ArrayList;
import java.util.List;

/** Serves the checks that need a running runtime. They change nothing. */
public record RuntimeChecks(
        Settings settings,
        ObjectStore store,
        Temporal temporal,
        Pipelines pipelines,
        TextDates textDates,
        HiddenFileChecks hiddenFiles) {
    public void addTo(Routes routes) {
        var buckets = new BucketChecks(
                store,
                settings.objectStore().endpoint() == null,
                settings.files().sweepSeconds());
        routes.serve(RuntimeApi.CHECKS, _ -> {
            List<Finding> findings = new ArrayList<>(buckets.findings());
            findings.addAll(hiddenFiles.findings());
            findings.addAll(new WorkerChecks(temporal).findings(pipelines.all()));
            findings.addAll(textDates.findings(pipelines.all()));
            return new RuntimeApi.Checks(findings);
        });
    }
}
