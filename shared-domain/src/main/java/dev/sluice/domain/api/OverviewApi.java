package dev.sluice.domain.api;

import dev.sluice.domain.api.TrafficApi.Period;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How every pipeline is doing, and what became of one message. {@code /metrics} has the same figures. */
public final class OverviewApi {
    public static final Endpoint<Query, Figures> FIGURES = Endpoint.get(
            "/overview", "Show each pipeline's traffic and backlog, and each connector", Query.class, Figures.class);
    public static final Endpoint<OfMessage, Whereabouts> MESSAGE = Endpoint.get(
            "/messages", "Tell whether a message is waiting, done or failed", OfMessage.class, Whereabouts.class);

    /** For how long the id of a delivered or filtered message is known. */
    public static final int MESSAGE_DAYS = 7;

    private OverviewApi() {}

    /** With no {@code period}, it is the shortest that shows all traffic so far, or else the latest. */
    public record Query(@Nullable Period period) {}

    /** The first bar of each pipeline begins at {@code start}. */
    public record Figures(
            Period period,
            Instant start,
            long barSeconds,
            List<PipelineFigures> pipelines,
            List<ConnectorHealth> connectors,
            CacheUse cache) {}

    public record Counts(long delivered, long filtered, long failed) {
        public static final Counts NONE = new Counts(0, 0, 0);

        public Counts plus(Counts more) {
            return new Counts(delivered + more.delivered, filtered + more.filtered, failed + more.failed);
        }

        public long total() {
            return delivered + filtered + failed;
        }
    }

    /**
     * One pipeline.
     *
     * @param counts the sum of {@code bars}
     * @param bars none if the period had no traffic
     * @param undoingRuns the runs that are being undone, including the {@code pausedUndos}
     * @param ongoing the kinds of alert that are not over
     * @param failingSources those whose last pull failed
     */
    public record PipelineFigures(
            CatalogApi.PipelineSummary summary,
            Counts counts,
            List<Counts> bars,
            Backlog backlog,
            long heldRuns,
            long undoingRuns,
            long pausedUndos,
            long openFailures,
            @Nullable Instant lastInputAt,
            List<AlertApi.Kind> ongoing,
            List<FailingSource> failingSources) {}

    /** Every pull of the source has failed {@code since} then. {@code error} is that of the last. */
    public record FailingSource(String id, Instant since, String error) {}

    /** Events that are accepted and not yet done, file runs that are queued or running, and when the oldest came. */
    public record Backlog(long events, long runs, @Nullable Instant since) {
        public static final Backlog NONE = new Backlog(0, 0, null);

        public Backlog plus(Backlog more) {
            boolean older = since != null && (more.since == null || since.isBefore(more.since));
            return new Backlog(events + more.events, runs + more.runs, older ? since : more.since);
        }
    }

    /** A connector's state at its last delivery. Sluice sends no probes. */
    public enum Health implements LowerCaseCode {
        UNUSED,
        WORKING,
        /** It answered, and took none of the records. */
        REFUSING,
        DOWN
    }

    /** {@code trouble} is what was wrong at {@code troubleAt}, and {@code pipelines} are those that deliver to it. */
    public record ConnectorHealth(
            ProjectRef project,
            String name,
            Health health,
            @Nullable Instant deliveredAt,
            @Nullable Instant troubleAt,
            @Nullable String trouble,
            List<PipelineRef> pipelines) {}

    /** Look-ups of API keys, organisation secrets and pipelines by code, since the runtime started. For the owner. */
    public record CacheUse(long hits, long misses) {}

    /** {@code id} is a message id or a delivery id. */
    public record OfMessage(String id) {}

    public enum State implements LowerCaseCode {
        WAITING,
        DELIVERED,
        FILTERED,
        FAILED,
        /** It was never seen, is a row that its run has not reached, or was done too long ago. */
        UNKNOWN
    }

    /**
     * The state of one message.
     *
     * @param pipeline null if it has been deleted
     * @param at when it came to this state
     * @param workflowId null until a workflow has taken it
     * @param failure present if it has ever failed, also when a replay has since resolved that
     */
    public record Whereabouts(
            String messageId,
            State state,
            @Nullable PipelineRef pipeline,
            @Nullable Instant at,
            @Nullable String workflowId,
            @Nullable String runId,
            FailureApi.@Nullable Failure failure) {}
}
