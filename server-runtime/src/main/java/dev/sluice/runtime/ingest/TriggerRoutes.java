package dev.sluice.runtime.ingest;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.access.ApiKeys;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.health.Health;
import dev.sluice.runtime.platform.web.Bodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.tenant.Project;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** The routes that take events. With a warm cache, a request reads nothing from MongoDB. */
final class TriggerRoutes {
    private static final String PATH = "/api/entities/pipeline/trigger";
    private static final String KEY_HEADER = "x-datanadhi-api-key";
    private static final String STARTED = "Started Processing";

    private final ApiKeys keys;
    private final Pipelines pipelines;
    private final Dispatcher dispatcher;
    private final InboxWriter writer;
    private final Health health;
    private final Stamps stamps = new Stamps();

    private record Accepted(String message, String messageId) {}

    private record AcceptedBatch(String message, List<String> messageIds) {}

    TriggerRoutes(ApiKeys keys, Pipelines pipelines, Dispatcher dispatcher, InboxWriter writer, Health health) {
        this.keys = keys;
        this.pipelines = pipelines;
        this.dispatcher = dispatcher;
        this.writer = writer;
        this.health = health;
    }

    void addTo(Routes routes) {
        routes.foreign(
                PATH,
                "Send one event: {\"pipeline_id\", \"log_data\"}",
                Routes.Credential.API_KEY,
                http -> new Accepted(STARTED, accept(http, false).getFirst()));
        routes.foreign(
                PATH + "/batch",
                "Send many events: {\"pipeline_id\", \"logs\"}",
                Routes.Credential.API_KEY,
                http -> new AcceptedBatch(STARTED, accept(http, true)));
    }

    private List<String> accept(Context http, boolean batch) {
        Project project = header(http, KEY_HEADER)
                .flatMap(keys::verify)
                .orElseThrow(() -> new ApiException(
                        ErrorCode.UNAUTHORIZED, "The API key in " + KEY_HEADER + " is missing, wrong or revoked."));
        Trigger trigger = batch
                ? Trigger.batch(Bodies.bytes(http, Trigger.BATCH_MIB))
                : Trigger.single(Bodies.bytes(http, Trigger.EVENT_MIB));
        LivePipeline pipeline = pipelines
                .find(project, trigger.pipelineCode())
                .orElseThrow(() -> ApiException.notFound("The key's project, " + project.ref() + ", has no pipeline \""
                        + Values.cut(trigger.pipelineCode(), 80) + "\"."));
        if (!pipeline.pipeline().active()) {
            throw ApiException.invalid("The pipeline " + pipeline.ref() + " is inactive. Activate it to send events.");
        }
        List<Event> events =
                stamps.stamp(pipeline.id(), header(http, "Idempotency-Key").orElse(null), trigger.records(), batch);
        if (!events.isEmpty()) {
            store(pipeline, events);
        }
        return events.stream().map(Event::messageId).toList();
    }

    private void store(LivePipeline pipeline, List<Event> events) {
        health.admit(0);
        Lane lane = dispatcher.lane(pipeline);
        if (!lane.admit(events.size())) {
            throw new ApiException(
                    ErrorCode.BACKLOG_FULL,
                    "Too many events wait for " + pipeline.ref()
                            + ". Check that it is not paused and that its targets are up.");
        }
        boolean stored = false;
        try {
            stored = writer.store(pipeline.id(), events);
        } finally {
            lane.arrived(events.size(), stored);
        }
        if (!stored) {
            throw new ApiException(
                    ErrorCode.SERVICE_ERROR, "The event store does not answer. Send the request again in a moment.");
        }
        if (!pipelines.survives(pipeline)) {
            throw ApiException.notFound("The pipeline " + pipeline.ref() + " has just been deleted.");
        }
    }

    private static Optional<String> header(Context http, String name) {
        return Optional.ofNullable(http.header(name)).filter(value -> !value.isBlank());
    }
}
