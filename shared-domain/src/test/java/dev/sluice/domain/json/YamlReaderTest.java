package dev.sluice.domain.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.spec.Spec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class YamlReaderTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [SE, NO, DK, yes, on, Off, y]          | ["SE","NO","DK","yes","on","Off","y"]
            [01234, 089, 00.5, 1_000, 12:30]       | ["01234","089","00.5","1_000","12:30"]
            [+4930123, 0x1F, 0o17, .inf, .nan]     | ["+4930123","0x1F","0o17",".inf",".nan"]
            [2026-03-15, 2026-03-15T09:30:00Z]     | ["2026-03-15","2026-03-15T09:30:00Z"]
            [0, -7, 1.10, .5, +2.5, 3., 1e3]       | [0,-7,1.10,0.5,2.5,3.0,1E+3]
            12345678901234567890.123456789012      | 12345678901234567890.123456789012
            [true, FALSE, null, ~, '1', "true"]    | [true,false,null,null,"1","true"]
            [!!str 12, !!int '12']                 | ["12",12]
            {NO: 1, 010: 2, 1.10: 3, null: }       | {"NO":1,"010":2,"1.10":3,"null":null}
            [&a {b: 1}, *a]                        | [{"b":1},{"b":1}]
            """)
    void aValueMeansWhatItsAuthorWroteAndItsExportReadsBack(String yaml, String json) throws Exception {
        JsonNode document = Json.parseDocument("v: " + yaml);
        assertThat(document.get("v")).hasToString(json);
        assertThat(Json.parseDocument(Json.pretty(document))).hasToString(document.toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: 1\\na: 2          | line 2, column 1: Duplicate field 'a'
            a: 1\\n---\\nb: 2    | more text follows
            a: *secret           | names no anchor
            a: &x [*x]           | names no anchor
            a: !secret           | does not fit its tag
            a: {{b}}             | a key must be text
            a: [1                | line 1
            a: 1e99999999999     | line 1, column 4
            ' # nothing'         | the text is empty
            """)
    void whatCannotBeReadIsRefusedWithItsPlace(String yaml, String reason) {
        assertThatThrownBy(() -> Json.parseDocument(yaml.replace("\\n", "\n")))
                .isInstanceOf(MalformedJsonException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void nestingAndAliasesAreBounded() {
        var doubling = new StringBuilder("a0: &a0 [1, 1]\n");
        for (int i = 1; i < 40; i++) {
            doubling.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        assertThatThrownBy(() -> Json.parseDocument(doubling.toString())).hasMessageContaining("million values");
        assertThatThrownBy(() -> Json.parseDocument("a: " + "[".repeat(5000))).hasMessageContaining("200 levels");
    }

    @Test
    void longTextKeepsCharactersOfTwoUnits() throws Exception {
        String text = "a😀".repeat(3000);
        assertThat(Json.parseDocument("v: " + text).get("v").asText()).isEqualTo(text);
    }

    @Test
    void aSwitchTakesYesAndNoAndIsStoredAsABoolean() throws Exception {
        JsonNode document = Json.parseDocument("active: yes\npaused: Off\ncountry: NO");
        boolean runs = Spec.read(
                document,
                "A pipeline",
                spec -> spec.get("active").flag(false) && !spec.get("paused").flag(true));
        assertThat(runs).isTrue();
        assertThat(document).hasToString("{\"active\":true,\"paused\":false,\"country\":\"NO\"}");
    }
}
