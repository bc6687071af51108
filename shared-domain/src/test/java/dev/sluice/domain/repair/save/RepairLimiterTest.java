package dev.sluice.domain.repair.save;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.step.Steps;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepairLimiterTest {
    private final ObjectNode definition = (ObjectNode) yaml("""
            pipelineCode: p
            prepare: [{transformation_fn: replace_value, transformation_params: {key: size, from: none, to: 0}}]
            schema: {fields: [{name: size, type: decimal}, {name: abv, type: decimal}, {name: code, type: string}]}
            startNodeId: check
            nodes:
              check: {type: transformation, transformation_fn: fail, next: [end], transformation_params:
                       {message: No size, when: {check: {key: size, operator: et, value: -1}}}}
              end: {type: end, target_id: out}
            targets: {out: {connector: local-mongodb, collection: out}}
            """);

    @Test
    void eachRepairRunsWholeAndOnlyOnWhatTheStepsBeforeItWasSavedLeaveWrong() {
        save("[{fn: extract, with: {key: size, pattern: '^(.+) lb'}}, {fn: scale, with: {key: size, times: 16}}]");
        RepairLimiter.Limited greedy =
                save("[{fn: add_key, with: {key: size, value: 99}}, {fn: add_key, with: {key: abv, value: 7}}]");

        assertThat(greedy.fields()).containsExactly("size", "abv");
        assertThat(Stream.of("12", "none", "2 lb", "huge").map(size -> result("{size: '" + size + "', abv: 1}")))
                .containsExactly("12 1", "0 1", "32 1", "99 1");
        assertThat(result("{size: 12, abv: high}")).isEqualTo("12 7");
    }

    @Test
    void stepsForALaterFailureAndMasksAreNotLimited() {
        assertThat(save("[{fn: replace_value, with: {key: size, from: -1, to: 5}}]", "{size: -1}")
                        .fields())
                .isEmpty();
        assertThat(result("{size: -1, abv: 1}")).isEqualTo("5 1");
        assertThat(save("[{fn: mask, with: {key: abv}}]", "{abv: high}").fields())
                .isEmpty();
    }

    @Test
    void aFilesFormatsAreDetectedAsBeforeTheRepair() {
        save("[{fn: add_key, with: {key: size, value: 99}}]");
        var row = (ObjectNode) yaml("{size: '1,5'}");

        pipeline().readPlan().prepare().accept(row);

        assertThat(row.path("size").asText()).isEqualTo("1,5");
    }

    private RepairLimiter.Limited save(String steps, String... failed) {
        JsonNode repair = yaml(steps.replace("fn:", "transformation_fn:").replace("with:", "transformation_params:"));
        var limited = new RepairLimiter(
                        pipeline(),
                        Stream.of(failed).map(RepairLimiterTest::input).toList())
                .limit(repair, Steps.parseRepair(repair));
        definition.set("prepare", limited.steps().deepCopy().addAll(definition.withArrayProperty("prepare")));
        return limited;
    }

    private String result(String record) {
        ObjectNode data =
                DryRun.of(pipeline(), input(record)).deliveries().getFirst().data();
        return data.path("size").asText() + " " + data.path("abv").asText();
    }

    private Pipeline pipeline() {
        return Pipeline.parse(definition, Map.of());
    }

    private static EngineInput input(String record) {
        return EngineInput.of(
                (ObjectNode) yaml(record), SampleRecord.placeholderMetadata("1", Instant.EPOCH, null, null), Map.of());
    }

    private static JsonNode yaml(String text) {
        try {
            return Json.parseDocument("value:\n" + text.indent(2)).path("value");
        } catch (MalformedJsonException e) {
            throw new AssertionError(e);
        }
    }
}
