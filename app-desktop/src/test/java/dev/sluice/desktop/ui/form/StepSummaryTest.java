package dev.sluice.desktop.ui.form;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.step.Steps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepSummaryTest {

    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '`', textBlock = """
            replace_value ~ {"key": "close", "from": "n/a", "to": null} ~ Replace "n/a" with no value in close
            trim ~ {} ~ Trim the spaces around every field
            rename_key ~ {"key": "a"} ~ Rename a to …
            change_case ~ {"keys": ["name", "shop"], "case": "title"} ~ Write name and shop in Title Case
            take_characters ~ {"key": "code", "from": -4, "through": -1} ~ Take the 4th last through the last character of code
            take_part ~ {"key": "at", "kind": "digits", "part": 1, "side": "before", "to": "street"} ~ Take the text before the first run of digits in at and put the result in street
            remove_key ~ {"key": "note", "when": {"check": {"key": "note", "operator": "et", "value": "-"}}} ~ Remove note, only when note = -
            join ~ {"key": "label", "template": "{{name | take_name last | change_case upper}}, {{city}}"} ~ Set label to name (take the last name from it, then write it in UPPER CASE) + ", " + city
            """)
    void saysWhatAStepDoes(String function, String parameters, String sentence) {
        ObjectNode step = Json.object()
                .put(Steps.FUNCTION, function)
                .set(Steps.PARAMETERS, Json.read(parameters, JsonNode.class));

        assertThat(StepSummary.ofStep(step)).isEqualTo(sentence);
    }

    @Test
    void everyKindOfStepHasAHeadingAndASentenceOfItsOwn() {
        assertThat(StepMenu.choices(Steps.KINDS, _ -> {}))
                .hasSameSizeAs(Steps.KINDS)
                .noneMatch(choice -> choice.heading().equals(StepMenu.OTHER));
        assertThat(Steps.KINDS)
                .noneMatch(kind -> StepSummary.ofStep(Json.object().put(Steps.FUNCTION, kind.name()))
                        .endsWith("()"));
    }
}
