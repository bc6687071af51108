package dev.sluice.runtime.platform.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.SharedRuntime;
import dev.sluice.runtime.testkit.TestRuntime;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdminApiTest {
    private final TestRuntime runtime = SharedRuntime.get();
    private final String token = runtime.credentials().adminToken();
    private final HttpClient http = HttpClient.newHttpClient();

    @AfterEach
    void close() {
        http.close();
    }

    @Test
    void everyDocumentedRouteRefusesARequestWithoutTheRightToken() throws Exception {
        JsonNode paths = Json.parse(
                        send("GET", "/api/v1/openapi.json", token, "").body())
                .path("paths");

        assertThat(paths.fieldNames()).toIterable().contains("/api/v1/bundles", "/api/entities/pipeline/trigger");
        for (var path : paths.properties()) {
            for (var operation : path.getValue().properties()) {

                for (String wrong : Arrays.asList(null, "wrong")) {
                    String method = operation.getKey().toUpperCase(Locale.ROOT);
                    assertThat(send(method, path.getKey().replaceAll("\\{\\w+}", "x"), wrong, "{}")
                                    .statusCode())
                            .as("%s %s", method, path.getKey())
                            .isEqualTo(401);
                }
            }
        }
    }

    @Test
    void onlyHealthIsOpen() throws Exception {
        assertThat(send("GET", "/health", null, "").statusCode()).isEqualTo(200);
        for (String path : List.of("/metrics", "/api/v1/openapi.json", "/api/v1/nothing")) {
            assertThat(send("GET", path, null, "").statusCode()).as(path).isEqualTo(401);
        }
        assertThat(send("GET", "/api/v1/catalog", runtime.credentials().webhookToken(), "")
                        .statusCode())
                .isEqualTo(401);
        assertThat(send("GET", "/api/v1/nothing", token, "").body()).contains("NOT_FOUND");
        assertThat(send("GET", "/metrics", token, "").body()).contains("# TYPE jvm_memory_used_bytes gauge");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /api/v1/pipelines/a/b/c       | {"definition": {}}                       | baseVersion is missing
            /api/v1/pipelines/a/b/c       | {"definition": {}, "baseVersion": "one"} | baseVersion has a value of the wrong kind
            /api/v1/pipelines/a/b/c/state | {"activ": true}                          | "activ" is not known here
            /api/v1/pipelines/A/b/c/state | {}                                       | "A" is not a valid organisation code
            /api/v1/pipelines/a/b/c/state | {                                        | not JSON
            """)
    void aBadRequestIsRefusedWithItsCause(String path, String body, String cause) throws Exception {
        HttpResponse<String> response = send("PUT", path, token, body);

        assertThat(response.statusCode()).isEqualTo(400);
        assertThat(Json.parse(response.body()).path("error").asText()).contains(cause);
    }

    private HttpResponse<String> send(String method, String path, String bearer, String body) throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(runtime.url() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        if (bearer != null) {
            request.header("Authorization", "Bearer " + bearer);
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
