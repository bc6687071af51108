package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Sends events as the Data Nadhi SDK does. */
public final class EventClient implements AutoCloseable {
    private static final String PATH = "/api/entities/pipeline/trigger";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final String key;

    public record Reply(int status, JsonNode body, Optional<String> retryAfter) {
        /** Such as {@code 404 NOT_FOUND}. */
        public String refusal() {
            return status + " " + body.path("code").asText();
        }

        public String messageId() {
            assertThat(status).as("the status of %s", body).isEqualTo(200);
            return body.path("messageId").asText();
        }
    }

    /** A null key sends no header. */
    public EventClient(TestRuntime runtime, String key) {
        this.url = runtime.url();
        this.key = key;
    }

    public Reply send(String pipelineCode, String record, String... headers) {
        return post("", "{\"pipeline_id\": \"%s\", \"log_data\": %s}".formatted(pipelineCode, record), headers);
    }

    public Reply sendBatch(String pipelineCode, List<String> records, String... headers) {
        return post("/batch", "{\"pipeline_id\": \"%s\", \"logs\": %s}".formatted(pipelineCode, records), headers);
    }

    /** Throws an {@link UncheckedIOException} if the runtime gives no answer. */
    public Reply post(String suffix, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + PATH + suffix))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (key != null) {
            request.header("x-datanadhi-api-key", key);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        try {
            HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
            return new Reply(
                    response.statusCode(),
                    Json.read(response.body(), JsonNode.class),
                    response.headers().firstValue("Retry-After"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
