package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.METADATA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.condition.Operator;
import dev.sluice.domain.model.pipeline.Bundle;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.schema.RecordContext;
import dev.sluice.domain.model.schema.Schema;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples in the manual. */
class ManualExamplesTest {
    private static final Path MANUAL = Path.of("..", "docs");

    static List<List<String>> steps() throws IOException {
        return rowsUnder("| Step | Parameters | Record | Result |");
    }

    static List<List<String>> operators() throws IOException {
        return rowsUnder("| Operator | Key's value | Value | Result |");
    }

    @Test
    void everyStepAndOperatorHasAnExample() throws IOException {
        assertThat(steps())
                .extracting(List::getFirst)
                .hasSameElementsAs(Steps.KINDS.stream().map(StepKind::name).toList());
        assertThat(operators())
                .extracting(List::getFirst)
                .hasSameElementsAs(
                        Stream.of(Operator.values()).map(Operator::code).toList());
    }

    @ParameterizedTest
    @MethodSource("steps")
    void aStepGivesWhatTheManualShows(List<String> row) throws Exception {
        Step step = Steps.parseRepair(Json.parse("[{\"transformation_fn\": \"%s\", \"transformation_params\": %s}]"
                        .formatted(row.get(0), row.get(1))))
                .getFirst();
        ObjectNode record = (ObjectNode) Json.parse(row.get(2));
        var context = new RecordContext(METADATA, Schema.NONE, Map.of())
                .using(Map.of("shops", ReferenceTable.parse(shops())));
        if (row.get(0).equals("keep_first")) {
            context.setRepeatedKey(new RepeatedKey(List.of("id"), 2, null));
        }

        if (row.get(3).startsWith("fails: ")) {
            assertThatThrownBy(() -> step.apply(record, context))
                    .hasMessageStartingWith(row.get(3).substring("fails: ".length()));
        } else {
            step.apply(record, context);
            assertThat(record).hasToString(Json.parse(row.get(3)).toString());
        }
    }

    @ParameterizedTest
    @MethodSource("operators")
    void anOperatorDecidesAsTheManualShows(List<String> row) {
        Pipeline pipeline = EngineFixtures.pipeline(
                "'start': {'type': 'condition-branching', 'filters': {'f': {'next': ['a'], 'filter': {'check': {'key': 'k', 'operator': '%s'%s}}}}}"
                        .formatted(row.get(0), row.get(2).isEmpty() ? "" : ", 'value': " + row.get(2)));

        assertThat(Verdict.of(EngineFixtures.run(pipeline, "{'k': " + row.get(1) + "}")))
                .isEqualTo(
                        Map.of("passes", Verdict.DELIVERED, "does not pass", Verdict.FILTERED, "fails", Verdict.FAILED)
                                .get(row.get(3)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"pipelines.md", "../README.md"})
    void theBundleOnAPageIsValid(String page) throws Exception {
        String text = Files.readString(MANUAL.resolve(page));
        int start = text.indexOf("```yaml") + "```yaml".length();

        assertThat(Bundle.parse(Json.parseDocument(text.substring(start, text.indexOf("```", start))), Map.of())
                        .pipelines())
                .hasSize(1);
    }

    private static JsonNode shops() {
        return EngineFixtures.json(
                "{'key': 'code', 'columns': ['code', 'city'], 'rows': [['007', 'Bern'], ['7', 'Graz']]}");
    }

    private static List<List<String>> rowsUnder(String heading) throws IOException {
        return Files.readAllLines(MANUAL.resolve("steps.md")).stream()
                .dropWhile(line -> !line.equals(heading))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .map(line -> Stream.of(line.substring(1).split("\\|"))
                        .map(cell -> cell.replace("`", "").strip())
                        .toList())
                .toList();
    }
}
