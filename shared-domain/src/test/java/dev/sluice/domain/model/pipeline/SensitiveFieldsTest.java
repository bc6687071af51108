package dev.sluice.domain.model.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.format.spi.SampleTable;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SensitiveFieldsTest {
    private static final String MASK = "{'transformation_fn': 'mask', 'transformation_params': {'key': 'card'}}";

    @Test
    void aPipelineWithNothingSensitiveChangesNothing() {
        SensitiveFields sensitive = pipeline("'prepare': []").sensitive();
        JsonNode record = json("{'card': '4111'}");
        Problem problem =
                Problem.of(Problem.Type.TARGET_REFUSED, "Refused", "Mend it.").withDetail("4111");

        assertThat(sensitive.hide(record)).isSameAs(record);
        assertThat(sensitive.hide(problem)).isSameAs(problem);
    }

    @Test
    void aFieldIsFollowedBackToItsSourcesAndOnToWhatIsMadeFromThem() {
        SensitiveFields sensitive = pipeline("""
                'file': {'map': {'Kartennummer': 'pan'}},
                'prepare': [%s, %s, %s, %s, %s],
                'schema': {'fields': [{'name': 'born', 'type': 'date', 'sensitive': true, 'aliases': ['dob']}]}""".formatted(
                                step("compute", "'key': 'copy', 'expression': 'record.pan + record.shop'"),
                                step("rename_key", "'key': 'pan', 'to': 'card'"),
                                step("hash", "'key': 'card', 'to': 'token'"),
                                step("rename_key", "'key': 'copy', 'to': 'moved'"),
                                step("rename_key", "'key': 'shop', 'to': 'seller'")))
                .sensitive();

        assertThat(Stream.of("Kartennummer", "PAN", "card", "copy", "moved", "born", "dob", "token", "shop", "seller"))
                .filteredOn(sensitive::mayShowValueOf)
                .containsExactly("token", "shop", "seller");
    }

    @Test
    void aNestedFieldIsHiddenInEveryItemAndInTextThatIsYetToBeParsed() {
        SensitiveFields sensitive = pipeline("'prepare': [%s, %s]"
                        .formatted(
                                step("rename_key", "'key': 'raw', 'to': 'cards'"),
                                step("mask", "'key': '$.cards[0].number'")))
                .sensitive();

        assertThat(sensitive.hide(
                        json("{'cards': [{'number': 1, 'kind': 'a'}, {'Number': 2}, {'number': ''}], 'raw': '[{}]'}")))
                .isEqualTo(
                        json("{'cards': [{'number': '?', 'kind': 'a'}, {'Number': '?'}, {'number': ''}], 'raw': '?'}"));
        assertThat(sensitive.hide(json("'an,unreadable,row'"))).isEqualTo(json("'?'"));
    }

    @Test
    void aRepairCannotCopyAValueIntoSight() {
        SensitiveFields repaired = pipeline("'prepare': [" + MASK + "]")
                .sensitive()
                .with(
                        List.of(),
                        Steps.parseRepair(json("[%s, %s]"
                                .formatted(
                                        step("mask", "'key': 'card', 'keepLast': 15, 'to': 'most'"),
                                        step("compute", "'key': 'chosen', 'expression': 'record[record.name]'")))));

        assertThat(Stream.of("most", "chosen", "name"))
                .filteredOn(repaired::mayShowValueOf)
                .containsExactly("name");
    }

    @Test
    void aMessageIsKeptOnlyIfItQuotesNothingButHarmlessFields() {
        SensitiveFields sensitive = pipeline("'prepare': [" + MASK + "]").sensitive();
        Problem amount = Problem.ofValue(Problem.Type.INVALID_VALUE, "amount", json("'n/a'"), "is wrong", "Mend it.");
        Problem card = Problem.ofValue(Problem.Type.INVALID_VALUE, "card", json("4111"), "is wrong", "Mend it.");

        assertThat(sensitive.hide(amount)).isEqualTo(amount);
        assertThat(sensitive.hide(amount.withDetail("in the row (4111)")).message())
                .isEqualTo("amount is wrong");
        assertThat(sensitive.hide(card).toString()).contains("card is wrong").doesNotContain("4111");
        assertThat(sensitive.message("5 is late", "{{$.n}} is late", "n", "5")).isEqualTo("5 is late");
        assertThat(sensitive.message("5 4111", "{{$.n}} {{ $.card }}", "n", "5"))
                .isEqualTo("{{$.n}} {{ $.card }}");
    }

    @Test
    void aMarkGetsItsValueBackOnlyInItsOwnPlace() {
        JsonNode original = json("{'a': 1, 'b': 2, 'list': [{'c': 3}], 'shorter': [4, 5]}");
        JsonNode restored = HiddenValues.restore(
                json("{'a': '?', 'b': 7, 'moved': '?', 'list': [{'c': '?'}], 'shorter': ['?']}"), original);

        assertThat(restored).isEqualTo(json("{'a': 1, 'b': 7, 'moved': '?', 'list': [{'c': 3}], 'shorter': ['?']}"));
        assertThat(HiddenValues.keysIn(restored)).map(FieldKey::toString).containsExactly("moved", "$.shorter[0]");
    }

    @Test
    void aQuestionHidesUnknownColumnsWhileTheSensitiveOneIsMissing() {
        Pipeline pipeline =
                pipeline("'prepare': [" + MASK + "], 'schema': {'fields': [{'name': 'id', 'type': 'string'}]}");

        assertThat(shown(pipeline, "id", "pan", "note")).containsExactly("a1", "####", "xx");
        assertThat(shown(pipeline, "id", "Card", "note")).containsExactly("a1", "####", "hi");
    }

    private static List<String> shown(Pipeline pipeline, String... columns) {
        var table = new SampleTable(List.of(columns), List.of(List.of("a1", "4111", "hi")));
        return SensitiveRows.hide(new Question("", "", List.of(), null, table), pipeline)
                .sample()
                .rows()
                .getFirst();
    }

    private static String step(String function, String parameters) {
        return "{'transformation_fn': '%s', 'transformation_params': {%s}}".formatted(function, parameters);
    }

    private static Pipeline pipeline(String members) {
        return Pipeline.parse(json("""
                {'pipelineCode': 'p', %s, 'startNodeId': 'end', 'nodes': {'end': {'type': 'end', 'target_id': 't'}},
                 'targets': {'t': {'connector': 'local-mongodb', 'collection': 't'}}}""".formatted(members)), Map.of());
    }

    /** A question mark stands for the mark of a hidden value. */
    private static JsonNode json(String text) {
        return Json.read(text.replace('\'', '"').replace("?", HiddenValues.MARK), JsonNode.class);
    }
}
