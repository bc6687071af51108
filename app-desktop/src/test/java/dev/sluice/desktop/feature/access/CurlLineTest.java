package dev.sluice.desktop.feature.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.pipeline.Pipeline;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CurlLineTest {
    @Test
    void aShellPassesAwkwardNamesAndValuesOnAsTheyAre() throws Exception {
        String line = CurlLine.of("http://127.0.0.1:5000", "sluice_k", pipeline("""
                {"name": "it's", "type": "string", "oneOf": ["$HOME `a` \\"b\\" 'c'"]}"""));

        Process shell = new ProcessBuilder("sh", "-c", "curl() { printf '%s\\n' \"$@\"; }; " + line).start();

        assertThat(new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .containsExactly(
                        "http://127.0.0.1:5000/api/entities/pipeline/trigger",
                        "-H",
                        "x-datanadhi-api-key: sluice_k",
                        "-H",
                        "Content-Type: application/json",
                        "-d",
                        "{\"pipeline_id\":\"p\",\"log_data\":{\"it's\":\"$HOME `a` \\\"b\\\" 'c'\"}}");
    }

    @Test
    void aPipelineWithNoSchemaStillGetsAnEventWithSomethingInIt() {
        assertThat(Json.text(CurlLine.event(pipeline("")))).isEqualTo("{\"message\":\"Hello\"}");
    }

    private static Pipeline pipeline(String fields) {
        return Pipeline.parse(Json.read("""
                {"pipelineCode": "p", "schema": {"fields": [%s]}, "startNodeId": "e",
                 "nodes": {"e": {"type": "end", "target_id": "t"}},
                 "targets": {"t": {"connector": "local-mongodb", "collection": "c"}}}
                """.formatted(fields), JsonNode.class), Map.of());
    }
}
