package dev.sluice.runtime.ingest;

import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.record.Values;
import dev.sluice.runtime.access.ApiKeys;
import dev.sluice.runtime.pipeline.LivePipeline;
import dev.sluice.runtime.pipeline.Pipelines;
import dev.sluice.runtime.platform.web.Bodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.source.spi.Source;
import dev.sluice.runtime.tenant.Project;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** Takes events that clients post over HTTP. With a warm cache, a request reads nothing from MongoDB. */
public final class TriggerRoutes implements Source {
    private static final String PATH = "/api/entities/pipeline/trigger";
    private static final String KEY_HEADER = "x-datanadhi-api-key";
    private static final String STARTED = "Started Processing";

    private final ApiKeys keys;
    private final Pipelines pipelines;
    private final EventSink sink;

    private record Accepted(String message, String messageId) {}

    private record AcceptedBatch(String message, List<String> messageIds) {}

    public TriggerRoutes(ApiKeys keys, Pipelines pipelines, EventSink sink) {
        this.keys = keys;
        this.pipelines = pipelines;
        this.sink = sink;
    }

    @Override
    public void addRoutes(Routes routes) {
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
        return sink.append(pipeline, header(http, "Idempotency-Key").orElse(null), trigger.records(), batch);
    }

    private static Optional<String> header(Context http, String name) {
        return Optional.ofNullable(http.header(name)).filter(value -> !value.isBlank());
    }
}
