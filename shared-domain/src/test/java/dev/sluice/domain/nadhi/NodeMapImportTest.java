package dev.sluice.domain.nadhi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineIds;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.spec.InvalidSpecException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodeMapImportTest {
    private static final Metadata METADATA =
            Metadata.ofEvent(new PipelineIds("o", "p", "l"), "m1", Instant.parse("2026-03-15T09:00:00Z"));

    @Test
    void everyEventGoesWhereItWentInDataNadhiUnlessANoteNamesTheNode() {
        int delivered = 0;
        for (int seed = 0; seed < 600; seed++) {
            var random = new RandomNodeMaps(seed);
            ObjectNode map = random.map();
            NodeMapImport imported = NodeMapImport.convert(map);
            Pipeline pipeline = pipeline(imported);
            for (int i = 0; i < 25; i++) {
                ObjectNode event = random.event();
                var theirs = new NadhiModel(map, "n0", event);
                for (Map.Entry<RoutingNote, String> met : theirs.differences) {
                    assertThat(imported.notes().get(met.getKey()))
                            .as("seed %d: %s for %s in %s", seed, met, event, map)
                            .contains(met.getValue());
                }
                if (theirs.differences.isEmpty()) {
                    assertThat(results(pipeline, event))
                            .as("seed %d: %s in %s", seed, event, map)
                            .isEqualTo(theirs.results);
                    delivered += theirs.results.isEmpty() ? 0 : 1;
                }
            }
        }
        assertThat(delivered)
                .as("events that were compared, and went somewhere")
                .isGreaterThan(5_000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            null                                                                  | {}                                 | 0 | NEVER_PASSES
            {}                                                                    | {}                                 | 0 | NEVER_PASSES
            []                                                                    | {}                                 | 0 | NEVER_PASSES
            {'or': [{}]}                                                          | {}                                 | 0 | NEVER_PASSES
            {'check': {'key': 'n', 'operator': 'in', 'value': [2]}}               | {'n': 2}                           | 0 | NEVER_PASSES
            {'or': [{'check': {'key': 'n', 'operator': 'exists'}}], 'and': []}    | {}                                 | 1 | IGNORED_SETTING
            {'check': {'key': 'n', 'operator': 'et', 'value': true}}              | {'n': 1.0}                         | 1 | TRUE_IS_ONE
            {'check': {'key': 'n', 'operator': 'ne', 'value': 0}}                 | {'n': false}                       | 0 | TRUE_IS_ONE
            {'check': {'key': '$.n[0]', 'operator': 'exists'}}                    | {'n': [2]}                         | 0 | PLAIN_TEXT
            {'check': {'key': 'n', 'operator': 'et', 'value': '$meta.messageId'}} | {'n': '$meta.messageId'}           | 1 | PLAIN_TEXT
            {'check': {'key': 'n', 'operator': 'et', 'value': '2026-03-15T10:00Z'}} | {'n': '2026-03-15T11:00+01:00'}  | 0 | PLAIN_TEXT
            """)
    void aFilterIsRewrittenToPassWhatItPassed(String filter, String event, int deliveries, RoutingNote note) {
        NodeMapImport imported = branching("'only': {'filter': " + filter + ", 'next': ['a']}");

        assertThat(results(pipeline(imported), json(event))).hasSize(deliveries);
        assertThat(imported.notes()).isEqualTo(Map.of(note, Set.of("n0")));
        assertThat(note.keepsRouting()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'key': 'n', 'operator': 'gt', 'value': 0}                   | {'n': true}                       | failed | NO_ORDER
            {'key': 'n', 'operator': 'gt', 'value': '2026-03-15T10:00Z'} | {'n': '2026-03-15T09:00-05:00'}   | a      | TEXT_ORDER
            {'key': 'n', 'operator': 'lt', 'value': '\\uFF21'}           | {'n': '\\uD83D\\uDE00'}           | a      | TEXT_ORDER
            {'key': 'n', 'operator': 'ne', 'value': '$.m'}               | {'n': true, 'm': 1}               | a      | TRUE_IS_NOT_ONE
            """)
    void whatCannotBeKeptIsSaid(String check, String event, String result, RoutingNote note) {
        ObjectNode map = map("'only': {'filter': {'check': " + check + "}, 'next': ['a']}");
        NodeMapImport imported = NodeMapImport.convert(map);

        assertThat(results(pipeline(imported), json(event)))
                .isNotEqualTo(new NadhiModel(map, "n0", json(event)).results)
                .singleElement()
                .asString()
                .startsWith(result);
        assertThat(imported.notes()).containsEntry(note, Set.of("n0"));
        assertThat(note.keepsRouting()).isFalse();
    }

    @Test
    void aFailingFilterDoesNotStopTheOtherBranchesAndTheImportSaysSo() {
        NodeMapImport imported = branching(
                "'late': {'filter': {'check': {'key': 'n', 'operator': 'gt', 'value': 'm'}}}, 'all': {'next': ['a']}");

        assertThat(results(pipeline(imported), json("{'n': 2}"))).containsExactly("failed at n0", "a {\"n\":2}");
        assertThat(imported.notes()).isEqualTo(Map.of(RoutingNote.OTHER_BRANCHES_GO_ON, Set.of("n0")));
    }

    @Test
    void aNodeIsEnteredEachTimeThatItIsNamed() {
        ObjectNode map = map("'one': {'next': ['a', 'a']}, 'two': {'next': ['a', 'a-again-2']}");
        map.set("a-again-2", json("{'type': 'end', 'target_id': 'b'}"));

        assertThat(results(pipeline(NodeMapImport.convert(map)), Json.object()))
                .containsExactly("a {}", "a {}", "a {}", "b {}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "true",
                "{'and': null}",
                "{'or': [null]}",
                "{'check': null}",
                "{'check': {'operator': 'not_exists'}}",
                "{'check': {'key': 'n', 'operator': 'gt', 'value': '$meta.messageId'}}"
            })
    void aFilterThatCannotBeCarriedOverKeepsThePipelineFromRunning(String filter) {
        NodeMapImport imported = branching("'only': {'filter': " + filter + ", 'next': ['a']}");

        assertThat(imported.notes()).isEqualTo(Map.of(RoutingNote.FILTER_LEFT_EMPTY, Set.of("n0")));
        assertThatThrownBy(() -> pipeline(imported))
                .isInstanceOf(InvalidSpecException.class)
                .hasMessageContaining("/nodes/n0/filters/only/filter");
    }

    @Test
    void aStepThatDataNadhiLacksIsNeverDropped() {
        String map = """
        {'n0': {'type': 'transformation', 'transformation_fn': 'Transformation.JSON.%s',
                'transformation_params': {'key': 'card'}, 'next': ['a']},
         'a': {'type': 'end', 'target_id': 'a'}}""";
        NodeMapImport known = NodeMapImport.convert(json(map.formatted("mask")));
        NodeMapImport unknown = NodeMapImport.convert(json(map.formatted("scramble")));

        assertThat(results(pipeline(known), json("{'card': '4111222233334444'}")))
                .singleElement()
                .asString()
                .startsWith("a ")
                .doesNotContain("41112222");
        assertThatThrownBy(() -> pipeline(unknown))
                .isInstanceOf(InvalidSpecException.class)
                .hasMessageContaining("scramble");
        assertThat(List.of(known.notes(), unknown.notes()))
                .containsOnly(Map.of(RoutingNote.UNKNOWN_FUNCTION, Set.of("n0")));
    }

    @Test
    void aMapThatMeansTheSameInBothIsUnchanged() {
        ObjectNode map = map("""
                'paid': {'filter': {'and': [{'check': {'key': '$.order.state', 'operator': 'et', 'value': 'paid'}},
                                            {'check': {'key': 'id', 'operator': 'ne', 'value': null}}]},
                         'next': ['a']}""");

        assertThat(NodeMapImport.convert(map)).isEqualTo(new NodeMapImport(map, Map.of()));
    }

    private static NodeMapImport branching(String branches) {
        return NodeMapImport.convert(map(branches));
    }

    private static ObjectNode map(String branches) {
        return json("{'n0': {'type': 'condition-branching', 'filters': {" + branches
                + "}}, 'a': {'type': 'end', 'target_id': 'a'}}");
    }

    private static Pipeline pipeline(NodeMapImport imported) {
        ObjectNode definition = json("""
                {'pipelineCode': 'p', 'startNodeId': 'n0',
                 'targets': {'a': {'connector': 'local-mongodb', 'collection': 'a'},
                             'b': {'connector': 'local-mongodb', 'collection': 'b'}}}""");
        return Pipeline.parse(definition.set("nodes", imported.nodes()), Map.of());
    }

    /** In the form of {@link NadhiModel#results}. */
    private static List<String> results(Pipeline pipeline, ObjectNode event) {
        List<String> results = new ArrayList<>();
        for (Outcome outcome : Engine.run(pipeline, EngineInput.of(event, METADATA, Map.of()))) {
            if (outcome instanceof Outcome.Emitted emitted) {
                results.add(emitted.arrival().target() + " " + Json.sortedText(emitted.data()));
            } else if (outcome instanceof Outcome.Failed failed) {
                results.add("failed at " + failed.nodeId());
            }
        }
        return results;
    }

    private static ObjectNode json(String singleQuoted) {
        return Json.read(singleQuoted.replace('\'', '"'), ObjectNode.class);
    }
}
