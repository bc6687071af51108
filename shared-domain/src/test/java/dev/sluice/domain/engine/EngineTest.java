package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.METADATA;
import static dev.sluice.domain.engine.EngineFixtures.emitted;
import static dev.sluice.domain.engine.EngineFixtures.failed;
import static dev.sluice.domain.engine.EngineFixtures.json;
import static dev.sluice.domain.engine.EngineFixtures.pipeline;
import static dev.sluice.domain.engine.EngineFixtures.run;
import static dev.sluice.domain.engine.EngineFixtures.step;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.DeliveryId;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineTest {
    private static final Pipeline TWO_WAYS_TO_ONE_TARGET =
            pipeline("""
            'start': {'type': 'condition-branching', 'filters': {'one': {'next': ['cast']}, 'two': {'next': ['a']}}},
            'cast':""" + step("cast", "{'key': 'n', 'type': 'int'}", "['a']"));

    @Test
    void eachBranchGetsItsOwnCopyAndTheInputIsUntouched() {
        Pipeline pipeline = pipeline(
                "'start': {'type': 'condition-branching', 'filters': {'one': {'next': ['mark']}, 'two': {'next': ['b']}}}, 'mark': "
                        + step("add_key", "{'key': '$.in.mark', 'value': true}", "['a']"));
        ObjectNode record = (ObjectNode) json("{'in': {}}");

        var outcomes = Engine.run(pipeline, EngineInput.of(record, METADATA, Map.of()));

        assertThat(emitted(outcomes))
                .<JsonNode>extracting(Outcome.Emitted::data)
                .containsExactly(json("{'in': {'mark': true}}"), json("{'in': {}}"));
        assertThat((JsonNode) record).isEqualTo(json("{'in': {}}"));
    }

    @Test
    void aNodeThatTwoPassingBranchesNameIsEnteredOnce() {
        var outcomes = run(
                pipeline(
                        "'start': {'type': 'condition-branching', 'filters': {'one': {'next': ['a']}, 'two': {'next': ['a', 'b']}}}"),
                "{}");

        assertThat(ids(outcomes)).containsExactly("m1.a.1", "m1.b.1");
    }

    @Test
    void twoPathsToOneTargetGetDifferentIds() {
        assertThat(ids(run(TWO_WAYS_TO_ONE_TARGET, "{'n': '1'}"))).containsExactly("m1.a.1", "m1.a.2");
    }

    @Test
    void oneFailingPathDoesNotStopTheOthersButFailsTheRecord() {
        var outcomes = run(TWO_WAYS_TO_ONE_TARGET, "{'n': 'x'}");

        assertThat(emitted(outcomes)).hasSize(1);
        assertThat(failed(outcomes)).extracting(Outcome.Failed::nodeId).containsExactly("cast");
        assertThat(Verdict.of(outcomes)).isEqualTo(Verdict.FAILED);
    }

    @Test
    void aPathThatPassesOnlyOnReplayDoesNotTakeTheIdOfOneThatWasDelivered() {
        Arrival delivered =
                emitted(run(TWO_WAYS_TO_ONE_TARGET, "{'n': 'x'}")).getFirst().arrival();

        var replayed = Engine.run(
                TWO_WAYS_TO_ONE_TARGET,
                new EngineInput((ObjectNode) json("{'n': '1'}"), METADATA, Map.of(), List.of(), List.of(delivered)));

        assertThat(emitted(replayed))
                .extracting(Outcome.Emitted::arrival)
                .containsExactly(
                        new Arrival(DeliveryId.parse("m1.a.2", "a"), "a", List.of("start", "cast", "a")), delivered);
    }

    @Test
    void anArrivalKeepsItsIdWhenANewVersionReachesTheTargetByAnotherRoute() {
        var earlier = new Arrival(DeliveryId.parse("m1.a.1", "a"), "a", List.of("gone", "a"));

        var replayed = Engine.run(
                pipeline("'start': " + step("trim", "{}", "['a']")),
                new EngineInput(Json.object(), METADATA, Map.of(), List.of(), List.of(earlier)));

        assertThat(ids(replayed)).containsExactly("m1.a.1");
    }

    @Test
    void aRepairRunsFirstThenPrepareThenTheSchemaThenTheGraph() {
        Pipeline pipeline = pipeline("""
                'prepare': [{'transformation_fn': 'rename_key', 'transformation_params': {'key': 'second', 'to': 'n'}}],
                'schema': {'fields': [{'name': 'n', 'type': 'int', 'required': true}]},""", """
                'start': {'type': 'condition-branching', 'filters': {
                  'big': {'filter': {'check': {'key': 'n', 'operator': 'gt', 'value': 5}}, 'next': ['a']}}}""");
        var repair = Steps.parseRepair(json(
                "[{'transformation_fn': 'rename_key', 'transformation_params': {'key': 'first', 'to': 'second'}}]"));

        var outcomes = Engine.run(
                pipeline, new EngineInput((ObjectNode) json("{'first': '7'}"), METADATA, Map.of(), repair, List.of()));

        assertThat(emitted(outcomes).getFirst().data()).hasToString("{\"n\":7}");
        assertThat(failed(run(pipeline, "{'first': '7'}")))
                .extracting(Outcome.Failed::stage)
                .containsExactly(Stage.SCHEMA);
        assertThat(Verdict.of(run(pipeline, "{'n': 5}"))).isEqualTo(Verdict.FILTERED);
    }

    @Test
    void anOtherwiseBranchTakesOnlyWhatIsKnownToPassNoOther() {
        Pipeline pipeline = pipeline("""
                'start': {'type': 'condition-branching', 'filters': {
                  'rest': {'otherwise': true, 'next': ['b']},
                  'big': {'filter': {'check': {'key': 'n', 'operator': 'gt', 'value': 5}}, 'next': ['a']}}}""");

        assertThat(ids(run(pipeline, "{'n': 6}"))).containsExactly("m1.a.1");
        assertThat(ids(run(pipeline, "{'n': 5}"))).containsExactly("m1.b.1");
        assertThat(ids(run(pipeline, "{'n': 'x'}"))).isEmpty();
    }

    @Test
    void aTraceShowsEachStopAndTheOutcomesOfAPlainRun() {
        EngineInput input = EngineInput.of((ObjectNode) json("{'n': '1'}"), METADATA, Map.of());

        Trace trace = Engine.trace(TWO_WAYS_TO_ONE_TARGET, input);

        assertThat(trace.outcomes()).isEqualTo(Engine.run(TWO_WAYS_TO_ONE_TARGET, input));
        assertThat(trace.visits())
                .extracting(stop -> stop.nodeId()
                        + stop.branches()
                        + stop.before().get("n")
                        + stop.after().get("n"))
                .containsExactly("start[one, two]\"1\"\"1\"", "cast[]\"1\"1", "a[]11", "a[]\"1\"\"1\"");
    }

    private static List<String> ids(List<Outcome> outcomes) {
        return emitted(outcomes).stream()
                .map(out -> out.arrival().id().toString())
                .toList();
    }
}
