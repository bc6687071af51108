package dev.sluice.runtime.cli.failures;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.testkit.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnCommandTest {
    @TempDir
    Path folder;

    @Test
    void printsALineForEachFileAndAPipelineGivesTheSameResults() throws Exception {
        String dates = write("dates.jsonl", """
                {"before": {"day": "25.03.2026"}, "after": {"day": "2026-03-25"}}
                {"before": {"day": "01.04.2026"}}
                {"before": {"day": "soon"}}

                """);
        String noRule = write("none.jsonl", """
                {"before": {"city": "Oslo"}, "after": {"city": "Peru"}}
                {"before": {"city": "Bern"}}""");

        Cli cli = run("learn", dates, noRule);

        List<JsonNode> printed =
                cli.out().lines().map(line -> Json.read(line, JsonNode.class)).toList();
        assertThat(cli.exitCode()).isZero();
        assertThat(printed.getFirst().get("results"))
                .hasToString("[{\"day\":\"2026-03-25\"},{\"day\":\"2026-04-01\"},null]");
        assertThat(printed.getFirst().get("unsure")).hasToString("[3]");
        assertThat(printed.getLast())
                .hasToString("{\"steps\":[],\"results\":[{\"city\":\"Oslo\"},{\"city\":\"Bern\"}],\"unsure\":[2]}");
        assertThat(cli.err()).hasLineCount(1).contains("none.jsonl: nothing was learned", "city");

        String bundle = write("bundle.json", """
                {"organisation": "a", "project": "b", "connectors": {"db": {"type": "mongodb", "url": "mongodb://localhost/x"}},
                 "pipelines": [{"pipelineCode": "p", "prepare": %s, "targets": {"t": {"connector": "db", "collection": "c"}},
                   "startNodeId": "end", "nodes": {"end": {"type": "end", "target_id": "t"}}}]}""".formatted(printed.getFirst().get("steps")));
        Cli preview = run("preview", write("in.csv", "id,day\n1,01.04.2026\n"), "--bundle", bundle);
        assertThat(preview.out()).as(preview.err()).contains("\"day\":\"2026-04-01\"");
    }

    @Test
    void namesExamplesThatContradictEachOtherOrAreTooLong() throws Exception {
        String example = "{\"before\": {\"a\": \"%s\"}, \"after\": {\"a\": \"%s\"}}\n";
        Cli cli = run(
                "learn",
                write("both.jsonl", example.formatted("x y", "x") + example.formatted("x y", "y")),
                write("long.jsonl", example.formatted("ab 1 ".repeat(500), "ab")));

        assertThat(cli.err()).contains("Lines 1 and 2 correct the same record", "a has over 2000 characters");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"before": {}                  | line 2 is not JSON
            {"after": {}}                  | line 2: before is missing
            {"before": 1}                  | line 2: before and after must be records
            {"before": {}, "afterr": {}}   | line 2: "afterr" is not known
            ''                             | line 2 is empty
            """)
    void refusesABadLineByItsNumber(String line, String complaint) throws Exception {
        Cli cli = run("learn", write("bad.jsonl", "{\"before\": {}}\n" + line + "\n{\"before\": {}}"));

        assertThat(cli.exitCode()).isEqualTo(1);
        assertThat(cli.err()).hasLineCount(1).contains("bad.jsonl " + complaint);
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text).toString();
    }

    private Cli run(String... arguments) {
        return Cli.run(Map.of("SLUICE_HOME", folder.resolve("home").toString()), arguments);
    }
}
