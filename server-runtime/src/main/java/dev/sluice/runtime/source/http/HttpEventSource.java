package dev.sluice.runtime.source.http;

import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.runtime.auth.apikey.ApiKeys;
import dev.sluice.runtime.catalog.pipeline.Pipelines;
import dev.sluice.runtime.catalog.tenant.Project;
import dev.sluice.runtime.platform.web.RequestBodies;
import dev.sluice.runtime.platform.web.Routes;
import dev.sluice.runtime.source.spi.EventSink;
import dev.sluice.runtime.source.spi.Source;
import io.javalin.http.Context;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes events that clients post over HTTP. With a warm cache, a request reads nothing from MongoDB. */
public record HttpEventSource(ApiKeys keys, Pipelines pipelines, EventSink sink) implements Source {
    private static final String PATH = "/api/entities/pipeline/trigger";
    private static final String KEY_HEADER = "x-datanadhi-api-key";

    /** The present SDK writes the first, and EchoPost, its agent that sends again after an outage, the second. */
    private static final List<String> SDK_KEY_HEADERS = List.of("DATANADHI_API_KEY", "DATANADHI-API-KEY", KEY_HEADER);

    static final String STARTED = "Started Processing";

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
        var sdk = new SdkRoutes(sink);
        routes.external(
                "/log",
                "Send one event to several pipelines: {\"pipelines\", \"log_data\"}",
                Routes.Credential.API_KEY,
                http -> sdk.log(http, authenticate(http, SDK_KEY_HEADERS)));
        routes.externalBytes(
                "/upload",
                "Send events as gzipped JSON Lines, each as for /log",
                Routes.Credential.API_KEY,
                http -> sdk.upload(http, authenticate(http, SDK_KEY_HEADERS)));
    }

    static @Nullable String idempotencyKey(Context http) {
        return header(http, "Idempotency-Key").orElse(null);
    }

    private List<String> accept(Context http, boolean batch) {
        ProjectPipelines project = authenticate(http, List.of(KEY_HEADER));
        TriggerRequest trigger = batch
                ? TriggerRequest.batch(RequestBodies.bytes(http, TriggerRequest.BATCH_MIB))
                : TriggerRequest.single(RequestBodies.bytes(http, TriggerRequest.EVENT_MIB));
        return sink.append(project.require(trigger.pipelineCode()), idempotencyKey(http), trigger.records(), batch);
    }

    private ProjectPipelines authenticate(Context http, List<String> keyHeaders) {
        for (String name : keyHeaders) {
            Optional<Project> project = header(http, name).flatMap(keys::verify);
            if (project.isPresent()) {
                return new ProjectPipelines(pipelines, project.get());
            }
        }
        throw new ApiException(
                ErrorCode.UNAUTHORIZED, "The API key in " + keyHeaders.getFirst() + " is missing, wrong or revoked.");
    }

    private static Optional<String> header(Context http, String name) {
        return Optional.ofNullable(http.header(name)).filter(value -> !value.isBlank());
    }
}
