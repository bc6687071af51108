package dev.sluice.runtime.ops.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.client.UnreachableException;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** Sends events over the trigger route as an application would, with a key that lives until it is closed. */
final class DemoEventSender implements AutoCloseable {
    private final AdminApi api;
    private final URI runtime;
    private final PipelineRef pipeline;
    private final KeyApi.CreatedKey key;
    private final HttpClient http;

    DemoEventSender(AdminApi api, URI runtime, PipelineRef pipeline) {
        this.api = api;
        this.runtime = runtime;
        this.pipeline = pipeline;
        key = api.call(KeyApi.CREATE, new KeyApi.NewKey(pipeline.project(), "sluice demo"));
        http = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }

    /** Sending again under the same name gives the same message ids, and so doubles nothing. */
    void send(String name, List<ObjectNode> events) throws InterruptedException {
        ObjectNode body = Json.object().put("pipeline_id", pipeline.code());
        body.putArray("logs").addAll(events);
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create(runtime.toString().replaceFirst("/*$", "/api/entities/pipeline/trigger/batch")))
                .header("x-datanadhi-api-key", key.key())
                .header("Idempotency-Key", name)
                .header("Content-Type", "application/json")
                .timeout(Duration.ofMinutes(1))
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(body)))
                .build();
        try {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new ApiException(ErrorCode.SERVICE_ERROR, "The sample events were refused: " + response.body());
            }
        } catch (IOException e) {
            throw new UnreachableException("Sluice stopped answering at " + runtime + ". Run the demo again.");
        }
    }

    @Override
    public void close() {
        http.close();
        api.call(KeyApi.REVOKE, new KeyApi.OfKey(key.info().id()));
    }
}
