package dev.sluice.desktop.feature.access;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CurlCommandTest {
    @Test
    void aShellPassesAwkwardNamesAndValuesOnAsTheyAre() throws Exception {
        String line = CurlCommand.of("http://127.0.0.1:5000", "sluice_k", pipeline("""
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
        assertThat(Json.text(CurlCommand.event(pipeline("")))).isEqualTo("{\"message\":\"Hello\"}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            [A-Z]{3} AAA
            ^\\d{4}-\\d{2,}$ 1111-11
            (?:EU|US)_[^a-z]+? EU_A
            [\\w.]+@\\w+\\.(com|org) a@a.com
            (?i)(x(y|z)){2}[[:digit:]]* xyxy1
            \\p{Lu}é.{1,20} Aéa
            """)
    void aFieldWithAPatternGetsAValueThatPasses(String pattern, String value) {
        Pipeline pipeline = patterned(pattern, true);

        assertThat(CurlCommand.event(pipeline).path("code").asText()).isEqualTo(value);
        assertThat(CurlCommand.refusal(pipeline)).isEmpty();
    }

    @Test
    void aValueThatCannotBeMadeUpIsLeftOutOrWarnedOf() {
        assertThat(CurlCommand.event(patterned("\\p{Greek}+", false)).has("code"))
                .isFalse();
        assertThat(CurlCommand.refusal(patterned("\\p{Greek}+", true)))
                .contains("code is \"example\", which does not match the pattern \\p{Greek}+");
    }

    private static Pipeline patterned(String pattern, boolean required) {
        return pipeline(Json.text(Json.object()
                .put("name", "code")
                .put("type", "string")
                .put("required", required)
                .put("pattern", pattern)));
    }

    private static Pipeline pipeline(String fields) {
        return Pipeline.parse(Json.read("""
                {"pipelineCode": "p", "schema": {"fields": [%s]}, "startNodeId": "e",
                 "nodes": {"e": {"type": "end", "target_id": "t"}},
                 "targets": {"t": {"connector": "local-mongodb", "collection": "c"}}}
                """.formatted(fields), JsonNode.class), Map.of());
    }
}
