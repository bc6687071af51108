package dev.sluice.runtime.failure.report;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.failure.ReplayableRecords;
import dev.sluice.runtime.failure.export.SenderReport;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunRoutes;
import dev.sluice.runtime.source.files.sample.RecordSampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Brings together what a sender's report needs: the run, its failures, and its files' own headers. */
public record ReportRoutes(ReplayableRecords failures, RunRoutes runs, RecordSampler files) {
    public void addTo(Routes routes) {
        routes.stream(ReportApi.REPORT, this::report);
    }

    public Routes.Download report(ReportApi.Report request) {
        Run run = runs.store().require(request.id());
        LivePipeline pipeline = Optional.ofNullable(run.owner())
                .flatMap(owner -> runs.pipelines().byId(owner.pipelineId()))
                .orElseThrow(() -> ApiException.conflict("The run " + run.id()
                        + " has no pipeline, so it has no failed rows to report. See why with: sluice runs show "
                        + run.id()));
        RunApi.Receipt receipt = runs.receipts().get(run.id());
        if (receipt.status() == RunApi.Status.REJECTED && receipt.read() == 0) {
            throw ApiException.conflict(
                    "The file was rejected as a whole, so it has no failed rows to report. " + receipt.reason());
        }
        List<RunApi.Line> lines = new ArrayList<>();
        for (int before = -1; lines.size() > before; ) {
            before = lines.size();
            lines.addAll(runs.receipts()
                    .lines(new RunApi.LinesFrom(run.id(), before))
                    .files());
        }
        Selection open = Selection.of(pipeline.ref().toString())
                .withRunId(run.id())
                .withStatuses(FailureStatus.OPEN, FailureStatus.REPLAYING);
        return new SenderReport(receipt, lines, source -> files.headerAsSent(run, source))
                .download(
                        failures.finder(),
                        failures.bucket(),
                        failures.finder().query(PipelineFailureScope.of(pipeline.ids()), open),
                        Objects.requireNonNullElse(request.format(), ReportApi.Format.XLSX));
    }
}
