package dev.sluice.runtime.source.http;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.record.Values;
import dev.sluice.runtime.auth.apikey.ApiKeys;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.source.spi.Source;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;

/** Takes events that clients post over HTTP. With a warm cache, a request reads nothing from MongoDB. */
public record HttpEventSource(ApiKeys keys, Pipelines pipelines, EventSink sink) implements Source {
    private static final String PATH = "/api/entities/pipeline/trigger";
    private static final String KEY_HEADER = "x-datanadhi-api-key";
    private static final String STARTED = "Started Processing";

    private record Accepted(String message, String messageId) {}

    private record AcceptedBatch(String message, List<String> messageIds) {}

    @Override
    public void addRoutes(Routes routes) {
        routes.external(
                PATH,
                "Send one event: {\"pipeline_id\", \"log_data\"}",
                Routes.Credential.API_KEY,
                http -> new Accepted(STARTED, accept(http, false).getFirst()));
        routes.external(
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
        TriggerRequest trigger = batch
                ? TriggerRequest.batch(RequestBodies.bytes(http, TriggerRequest.BATCH_MIB))
                : TriggerRequest.single(RequestBodies.bytes(http, TriggerRequest.EVENT_MIB));
        LivePipeline pipeline = pipelines
                .find(project, trigger.pipelineCode())
                .orElseThrow(() -> ApiException.notFound("The key's project, " + project.ref() + ", has no pipeline \""
                        + Values.truncate(trigger.pipelineCode(), 80) + "\"."));
        return sink.append(pipeline, header(http, "Idempotency-Key").orElse(null), trigger.records(), batch);
    }

    private static Optional<String> header(Context http, String name) {
        return Optional.ofNullable(http.header(name)).filter(value -> !value.isBlank());
    }
}
