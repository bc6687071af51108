package dev.sluice.domain.repair.learn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.learn.Proposal.Reason;
import dev.sluice.domain.repair.learn.Proposal.Unsure;
import dev.sluice.domain.repair.learn.task.Line;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Lines are written as "before" or "before => after", with single quotes. */
class LearnerTest {
    @Test
    void oneCorrectionGivesOnePlainStepAndOtherUnitsAreMarked() {
        Proposal proposal = learn("""
                {'id': 1, 'size': '12.5 oz.'} => {'id': 1, 'size': 12.5}
                {'id': 2, 'size': '16.9 oz.'}
                {'id': 3, 'size': '1.5 lb.'}
                {'id': 4, 'size': 'large'}
                {'id': 5, 'size': null}""");

        assertThat(functions(proposal)).containsExactly("take_number");
        assertThat(proposal.results().get(1)).hasToString("{\"id\":2,\"size\":16.9}");
        assertThat(proposal.results().get(3).isNull()).isTrue();
        assertThat(proposal.results().get(4)).hasToString("{\"id\":5,\"size\":null}");
        assertThat(proposal.unsure())
                .startsWith(new Unsure(3, Reason.STEPS_FAIL))
                .extracting(Unsure::index)
                .contains(2)
                .doesNotContain(1);
    }

    @Test
    void aRoundExampleDoesNotTeachToDropDigits() {
        assertLast("{'size': '12.0 oz.'} => {'size': 12}\n{'size': '8.4 oz.'}", "{'size': 8.4}");
        assertLast("{'size': '12.0 oz.'} => {'size': '12'}\n{'size': '8.4 oz.'}", "{'size': '8.4'}");
        assertLast("{'size': '12,0 kg'} => {'size': 12}\n{'size': '8,4 kg'}", "{'size': 8.4}");
        assertLast("{'fee': 'USD 950'} => {'fee': 950}\n{'fee': 'USD 1,250.75'}", "{'fee': 1250.75}");
        assertLast("{'size': '12.7 oz.'} => {'size': '12'}\n{'size': '8.4 oz.'}", "{'size': '8'}");
        assertThat(functions(learn("{'size': '12.0 oz.'} => {'size': 12}\n{'size': '16.0 oz.'}")))
                .containsExactly("take_number");
    }

    @Test
    void marksAResultThatIsUnlikeThoseOfTheExamples() {
        assertThat(learn("""
                {'code': 'a1-b2/x'} => {'code': 'a1-b2'}
                {'code': 'c3-4d-e/y-5z'} => {'code': 'c3-4d-e'}
                {'code': 'f6-g/w'}
                {'code': 'h/7-v'}""").unsure()).extracting(Unsure::index).containsExactly(3);
    }

    @Test
    void marksOnlyTheLinesOnWhichExplanationsDisagree() {
        String others = """
                {'name': 'Jon Vale'}
                {'name': 'Eva Maria Berg'}
                {'name': 'Ada Quill'}""";
        String first = "{'name': 'Mira Holt'} => {'name': 'Holt'}\n";

        assertThat(learn(first + others).unsure()).containsExactly(new Unsure(2, Reason.EXPLANATIONS_DISAGREE));
        assertThat(learn(first + "{'name': 'Tom Ray Wick'} => {'name': 'Wick'}\n" + others)
                        .unsure())
                .isEmpty();
    }

    @Test
    void otherLinesDecideTheOrderOfDayAndMonth() {
        String lines = """
                {'day': '05/05/2026'} => {'day': '5 May 2026'}
                {'day': '01/02/2026'}
                """;

        assertThat(learn(lines).unsure()).containsExactly(new Unsure(1, Reason.EXPLANATIONS_DISAGREE));
        assertLast(lines + "{'day': '25/03/2026'}\n{'day': '03/04/2026'}", "{'day': '3 Apr 2026'}");
        assertLast(lines + "{'day': '03/25/2026'}\n{'day': '03/04/2026'}", "{'day': '4 Mar 2026'}");
    }

    @Test
    void anUnchangedExampleKeepsItsKindOfRowAsItIs() {
        Proposal proposal = learn("""
                {'rate': '5%'} => {'rate': '0.05'}
                {'rate': '0.2'} => {'rate': '0.2'}
                {'rate': '17.5%'}
                {'rate': '0.75'}""");

        assertThat(proposal.results())
                .extracting(result -> result.path("rate").asText())
                .containsExactly("0.05", "0.2", "0.175", "0.75");
    }

    @Test
    void aValueThatSlidIntoAnotherFieldIsMovedBack() {
        Proposal proposal = learn("""
                {'city': 'Bend OR', 'state': ''} => {'city': 'Bend', 'state': 'OR'}
                {'city': 'New York', 'state': 'NY'} => {'city': 'New York', 'state': 'NY'}
                {'city': 'San Luis Obispo CA', 'state': ''} => {'city': 'San Luis Obispo', 'state': 'CA'}
                {'city': 'Santa Fe NM', 'state': ''}
                {'city': 'Little Rock', 'state': 'AR'}""");

        assertThat(proposal.results())
                .endsWith(json("{'city': 'Santa Fe', 'state': 'NM'}"), json("{'city': 'Little Rock', 'state': 'AR'}"));
    }

    @Test
    void addsRemovesRenamesAndNestsFields() {
        assertLast("""
                {'who': 'Holt, Mira', 'Tags': [1], 'x': 1, 'ok': 'yes'} => {'who': {'first': 'Mira', 'last': 'Holt'}, 'tags': [1], 'ok': true}
                {'who': 'Vale, Jon', 'Tags': [], 'x': 2, 'ok': 'no'}""", "{'who': {'first': 'Jon', 'last': 'Vale'}, 'tags': [], 'ok': false}");
    }

    @Test
    void swapsFieldsWhoseNamesATemplateMustQuote() {
        assertLast("""
                {'a|b}}': 'left', '$.c': 'right'} => {'a|b}}': 'right', '$.c': '{{left}}'}
                {'a|b}}': 'up', '$.c': 'down'}""", "{'a|b}}': 'down', '$.c': '{{up}}'}");
    }

    @Test
    void theSameChangeToSeveralFieldsIsOneStep() {
        Proposal proposal = learn("""
                {'a': 'red', 'b': 'green', 'c': 'blue'} => {'a': 'RED', 'b': 'GREEN', 'c': 'BLUE'}
                {'a': 'one', 'b': 'two', 'c': 'three'}""");

        assertThat(proposal.steps())
                .containsExactly(
                        json(
                                "{'transformation_fn': 'change_case', 'transformation_params': {'keys': ['a', 'b', 'c'], 'case': 'upper'}}"));
    }

    @Test
    void mapsValuesOnlyWhereTheyRepeat() {
        String examples = """
                {'c': 'Holland'} => {'c': 'NL'}
                {'c': 'n/a'} => {'c': null}
                {'c': 'Peru'}
                """;

        Proposal map = learn(examples + "{'c': 'Holland'}\n{'c': 'n/a'}");
        assertThat(functions(map)).containsExactly("replace_value", "replace_value");
        assertThat(map.results()).endsWith(json("{'c': 'Peru'}"), json("{'c': 'NL'}"), json("{'c': null}"));
        assertThat(map.unsure()).extracting(Unsure::index).containsExactly(2);

        Proposal nothing = learn(examples);
        assertThat(nothing.steps()).isEmpty();
        assertThat(nothing.unexplained()).containsExactly(FieldKey.named("c"));
    }

    @Test
    void aMapThatSwapsValuesChangesEachOnce() {
        assertLast("""
                {'c': 'left'} => {'c': 'right'}
                {'c': 'right'} => {'c': 'left'}
                {'c': 'right'}
                {'c': 'left'}""", "{'c': 'right'}");
    }

    @Test
    void contradictingExamplesTeachNothing() {
        assertThat(learn("{'a': 'x y'} => {'a': 'x'}\n{'a': 'x y'} => {'a': 'y'}")
                        .steps())
                .isEmpty();
    }

    @Test
    void findsTheRightFieldsAmongManyAndTheRareExampleAmongMany() {
        var random = new Random(1);
        List<Line> rows = IntStream.range(0, 3000)
                .mapToObj(row -> {
                    ObjectNode before = Json.object();
                    IntStream.range(0, 40)
                            .forEach(field -> before.put("n" + field, String.valueOf(random.nextInt(100_000))));
                    LocalDate day = LocalDate.ofEpochDay(random.nextInt(20_000));
                    before.put("shipped", row % 50 == 49 ? "never" : day.toString());
                    return new Line(
                            before,
                            before.deepCopy()
                                    .put(
                                            "weekday",
                                            row % 50 == 49
                                                    ? "none"
                                                    : day.getDayOfWeek().name()));
                })
                .toList();
        List<Line> lines = IntStream.range(0, rows.size())
                .mapToObj(row ->
                        row < 100 ? rows.get(row) : new Line(rows.get(row).before(), null))
                .toList();

        Proposal proposal = Learner.learn(lines);

        assertThat(proposal.results())
                .as(proposal.steps().toString())
                .isEqualTo(rows.stream().map(Line::after).toList());
        assertThat(Learner.learn(lines)).isEqualTo(proposal);
    }

    @Test
    void whateverIsLearnedFromNoiseGivesTheExamples() {
        var random = new Random(7);
        List<String> bits = List.of(
                "0",
                "12",
                "2026-03-01",
                "9:30 pm",
                "e",
                "E99",
                "Ab",
                "İ",
                "ß",
                "😀",
                " ",
                "\n",
                ".",
                ",",
                "-",
                "'",
                "\"",
                "\\",
                "{{",
                "}}",
                "|",
                "$meta.",
                "$.",
                "[",
                "(",
                "%",
                "٣");
        Supplier<String> text = () -> random.ints(random.nextInt(5), 0, bits.size())
                .mapToObj(bits::get)
                .collect(Collectors.joining());
        for (int round = 0; round < 60; round++) {
            String key = text.get();
            String glue = text.get();
            boolean related = random.nextBoolean();
            int examples = 1 + random.nextInt(3);
            List<Line> lines = IntStream.range(0, 5)
                    .mapToObj(row -> Json.object().put(key, text.get()))
                    .map(before -> new Line(
                            before,
                            before.deepCopy()
                                    .put(glue, related ? glue + before.get(key).asText() : text.get())))
                    .collect(Collectors.toCollection(ArrayList::new));
            IntStream.range(examples, 5)
                    .forEach(row -> lines.set(row, new Line(lines.get(row).before(), null)));

            Proposal proposal = Learner.learn(lines);

            if (proposal.unexplained().isEmpty()) {
                assertThat(proposal.results().subList(0, examples))
                        .isEqualTo(
                                lines.stream().limit(examples).map(Line::after).toList());
            }
        }
    }

    private static void assertLast(String lines, String result) {
        Proposal proposal = learn(lines);
        assertThat(proposal.results().getLast()).as(proposal.steps().toString()).isEqualTo(json(result));
    }

    private static List<String> functions(Proposal proposal) {
        return proposal.steps().findValuesAsText(Steps.FUNCTION);
    }

    private static Proposal learn(String lines) {
        return Learner.learn(lines.lines()
                .map(line -> Line.parse(json("{'before': " + line.replace(" => ", ", 'after': ") + "}")))
                .toList());
    }

    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"'), JsonNode.class);
    }
}
