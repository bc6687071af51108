package dev.sluice.runtime.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.cli.Main;
import dev.sluice.runtime.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** What a command printed, and its exit status. */
public record Cli(int exitCode, String out, String err) {
    /** Runs a command that starts no runtime, inside this JVM. */
    public static Cli run(Map<String, String> environment, String... arguments) {
        return typing("", environment, arguments);
    }

    /** As {@link #run}, with this on standard input. */
    public static Cli typing(String input, Map<String, String> environment, String... arguments) {
        var in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int exitCode = Main.run(new Terminal(environment, in, out, err, false), arguments);
        return new Cli(exitCode, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
    }

    public List<JsonNode> jsonLines() {
        return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
    }

    /** The only line of the output. */
    public JsonNode json() {
        assertThat(jsonLines()).as("the output of %s", this).hasSize(1);
        return jsonLines().getFirst();
    }
}
