package dev.sluice.domain.api.repair;

import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.json.LowerCaseCode;
import org.jspecify.annotations.Nullable;

/** The report for whoever sent a file. */
public final class ReportApi {
    public static final Endpoint<Report, Endpoint.Bytes> REPORT = Endpoint.get(
            "/runs/{id}/report",
            "Download a run's open failures for its sender to correct",
            Report.class,
            Endpoint.Bytes.class);

    private ReportApi() {}

    public enum Format implements LowerCaseCode {
        XLSX,
        CSV
    }

    /** {@code format} is {@code xlsx} if left out. */
    public record Report(String id, @Nullable Format format) {}
}
