package dev.sluice.domain.api;

import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Alerts about pipelines and files. A pipeline's alert settings are in its definition. */
public final class AlertApi {
    public static final Endpoint<None, AlertList> LIST =
            Endpoint.get("/alerts", "List the newest alerts that nobody has dismissed", None.class, AlertList.class);
    public static final Endpoint<Dismissal, None> DISMISS =
            Endpoint.post("/alerts/dismiss", "Take alerts off the list", Dismissal.class, None.class);

    private AlertApi() {}

    public enum Kind implements LowerCaseCode {
        NEW_CAUSE,
        RUN_HELD,
        RUN_REJECTED,
        FILE_MISSING,
        REPORT_NOT_SENT,
        FAILURE_RATE,
        SOURCE_FAILING,
        NO_INPUT
    }

    /** Whether an alert has been sent to its connector. */
    public enum Sending implements LowerCaseCode {
        WAITING,
        SENT,
        FAILED
    }

    /**
     * One alert. It holds no value of any record.
     *
     * @param pipeline null for a file that names no pipeline
     * @param endedAt when what it reports was found to be over
     * @param cause the id of a new cause
     * @param sending null if the pipeline names no connector for alerts
     * @param sendingTrouble why the last try to send it failed
     */
    public record Alert(
            String id,
            Kind kind,
            @Nullable PipelineRef pipeline,
            String title,
            String detail,
            Instant at,
            @Nullable Instant endedAt,
            @Nullable String cause,
            @Nullable String runId,
            @Nullable Sending sending,
            @Nullable String sendingTrouble) {}

    /** The newest of {@code total}, first. */
    public record AlertList(List<Alert> alerts, long total) {}

    public record Dismissal(List<String> ids) {}
}
