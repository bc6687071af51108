package dev.sluice.domain.engine;

import static dev.sluice.domain.engine.EngineFixtures.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.dryrun.DryRun;
import dev.sluice.domain.dryrun.SampleRecord;
import dev.sluice.domain.dryrun.SampleRunner;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.reference.ReferenceTable;
import dev.sluice.domain.model.step.Step;
import dev.sluice.domain.model.step.Steps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyStepsTest {
    private static final String START = "'start': {'type': 'end', 'target_id': 'a'}";
    private static final String FIRST_ID = step("keep_first", "{'keys': ['id']}");
    private static final ReferenceTable SHOPS = ReferenceTable.parse(json(
            "{'key': 'code', 'columns': ['code', 'city'], 'rows': [['007', 'Bern'], [' 7', 'Graz'], ['7', 'Graz']]}"));

    @Test
    void aNumberMatchesItsShortestTextAndACodeOnlyItself() {
        Pipeline pipeline = pipeline(step("lookup", "{'key': 'shop', 'table': 'shops', 'column': 'city'}"));

        assertThat(run(
                        pipeline,
                        "{'shop': 7}",
                        "{'shop': 7.00}",
                        "{'shop': '7 '}",
                        "{'shop': '007'}",
                        "{'shop': ''}",
                        "{'shop': '07'}"))
                .containsExactly(
                        "{'shop':'Graz'}",
                        "{'shop':'Graz'}",
                        "{'shop':'Graz'}",
                        "{'shop':'Bern'}",
                        "{'shop':null}",
                        "shop is \"07\", which is not in the table shops");
    }

    @Test
    void whatIsLookedUpByASensitiveFieldIsSensitive() {
        Pipeline pipeline = EngineFixtures.pipeline(
                "'schema': {'fields': [{'name': 'shop', 'type': 'string', 'sensitive': true}]}, 'prepare': [%s],"
                        .formatted(step("lookup", "{'key': 'shop', 'table': 'shops', 'column': 'city', 'to': 'city'}")),
                START);

        assertThat(pipeline.sensitive().touches(FieldKey.named("city"))).isTrue();
    }

    @Test
    void repeatsAreComparedAsTheSchemaReadsThemAndEmptyKeysAreNone() {
        Pipeline pipeline = EngineFixtures.pipeline(
                "'schema': {'fields': [{'name': 'id', 'type': 'decimal'}]}, 'prepare': [%s],".formatted(FIRST_ID),
                START);

        assertThat(run(pipeline, "{'id': '7'}", "{'id': ''}", "{'id': ''}", "{'id': '7.0'}"))
                .containsExactly(
                        "{'id':7}",
                        "{'id':null}",
                        "{'id':null}",
                        "An earlier row has the same id: the first is on line 1");
    }

    @Test
    void aWholeRecordRepeatsWhateverTheOrderOfItsFields() {
        Pipeline pipeline = pipeline(step("keep_first", "{'repeats': 'drop'}"));

        assertThat(run(pipeline, "{'a': 'x', 'b': 'y'}", "{'b': 'y', 'a': 'x'}", "{'a': 'xy'}", "{'b': 'xy'}"))
                .containsExactly("{'a':'x','b':'y'}", "filtered", "{'a':'xy'}", "{'b':'xy'}");
    }

    @Test
    void aRowThatFailsEarlierStillHoldsItsKeyUnlessTheKeyIsUnknown() {
        String number = step("cast", "{'key': 'n', 'type': 'int'}");
        assertThat(run(pipeline(number, FIRST_ID), "{'id': 1, 'n': 'x'}", "{'id': 1, 'n': 2}")
                        .getLast())
                .endsWith("on line 1");

        var finder = new RepeatFinder(
                pipeline(step("lookup", "{'key': 'id', 'table': 'shops', 'column': 'city'}"), FIRST_ID));
        assertThat(finder.next(record("{'id': '7'}"), at(1), Map.of())).isNull();
        assertThat(finder.next(record("{'id': 'Graz'}"), at(2), Map.of())).isNull();
        assertThat(finder.next(record("{'id': 'Graz'}"), at(3), Map.of()))
                .isEqualTo(new RepeatedKey(List.of("id"), 2, null));
    }

    @Test
    void onlyAnEditOfItsKeyLetsARepeatThrough() {
        Pipeline pipeline = pipeline(FIRST_ID);
        var key = new RepeatedKey(List.of("id"), 1, null);
        List<Step> repair = Steps.parseRepair(json("[" + step("change_case", "{'key': 'id', 'case': 'upper'}") + "]"));
        BiFunction<String, List<Step>, Verdict> replay = (edited, steps) -> Verdict.of(Engine.run(
                pipeline,
                new EngineInput(record(edited), at(2), Map.of(), steps, List.of())
                        .repeating(key, record("{'id': 'a', 'n': 1}"))));

        assertThat(replay.apply("{'id': 'a', 'n': 1}", repair)).isEqualTo(Verdict.FAILED);
        assertThat(replay.apply("{'id': 'a', 'n': 2}", List.of())).isEqualTo(Verdict.FAILED);
        assertThat(replay.apply("{'id': 'b', 'n': 1}", List.of())).isEqualTo(Verdict.DELIVERED);
    }

    @Test
    void eventsAreNeverRepeatsAndNodesCannotLookForThem() {
        assertThat(Verdict.of(EngineFixtures.run(pipeline(FIRST_ID), "{'id': 1}")))
                .isEqualTo(Verdict.DELIVERED);
        assertThatThrownBy(
                        () -> EngineFixtures.pipeline("'start': " + EngineFixtures.step("keep_first", "{}", "['a']")))
                .hasMessageContaining("prepare steps");
    }

    @Test
    void seenKeysAgreeWithAMapAsTheyGrow() {
        var random = new Random(18);
        var seen = new SeenKeys();
        Map<String, Long> expected = new HashMap<>();
        for (long line = 1; line < 20_000; line++) {
            String key = "k" + random.nextInt(12_000);
            assertThat(seen.putIfAbsent(key, line))
                    .isEqualTo(Objects.requireNonNullElse(expected.putIfAbsent(key, line), SeenKeys.ABSENT));
        }
    }

    @Test
    void aTableIsRefusedAtTheFirstRowPastItsLimit() {
        var table = new ReferenceTable.Builder("k", List.of("k"));
        IntStream.range(0, ReferenceTable.MAX_ROWS)
                .forEach(n -> table.add(Json.object().put("k", n), "line " + n));

        assertThatThrownBy(() -> table.add(Json.object().put("k", -1), "line 250002"))
                .hasMessageContaining("250,000 rows")
                .hasMessageContaining("line 250002");
    }

    private static String step(String function, String parameters) {
        return "{'transformation_fn': '%s', 'transformation_params': %s}".formatted(function, parameters);
    }

    private static Pipeline pipeline(String... prepare) {
        return EngineFixtures.pipeline("'prepare': [" + String.join(",", prepare) + "],", START)
                .withTables(Map.of("shops", SHOPS));
    }

    private static ObjectNode record(String text) {
        return (ObjectNode) json(text);
    }

    private static Metadata at(long line) {
        return SampleRecord.placeholderMetadata("0-" + line, Instant.EPOCH, "a.csv", line);
    }

    /** What becomes of each row of a file. */
    private static List<String> run(Pipeline pipeline, String... rows) {
        var runner = new SampleRunner(pipeline);
        List<String> results = new ArrayList<>();
        for (String row : rows) {
            long line = results.size() + 1L;
            DryRun run = runner.next(
                    new SampleRecord("0-" + line, "", new FileRow.Parsed(line, record(row)), at(line), Map.of()));
            results.add(
                    switch (run.verdict()) {
                        case DELIVERED ->
                            run.deliveries().getFirst().data().toString().replace('"', '\'');
                        case FILTERED -> "filtered";
                        case FAILED -> run.failures().getFirst().problem().message();
                    });
        }
        return results;
    }
}
