package dev.sluice.desktop.ui.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonPositionsTest {
    private static final String TEXT = """
            {
              "name": "say \\"hi\\"",
              "a/b": {"size": 12.50, "tags": [true, "東京", {"x": null}]}
            }""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /name        | "name": "say \\"hi\\""
            /a~1b/size   | "size": 12.50
            /a~1b/tags/1 | "東京"
            /a~1b/tags/2 | {"x": null}
            """)
    void findsAValueWithItsName(String pointer, String expected) {
        assertThat(marked(
                        TEXT,
                        JsonPositions.of(TEXT)
                                .markValue(pointer, TextMark.Kind.CHANGED, "")
                                .orElseThrow()))
                .isEqualTo(expected);
    }

    @Test
    void aFlawInAnObjectOrBelowItMarksOnlyItsFirstLine() {
        JsonPositions positions = JsonPositions.of(TEXT);

        assertThat(marked(TEXT, positions.markFlaw(new Flaw("/a~1b", "")))).isEqualTo("\"a/b\": {");
        assertThat(marked(TEXT, positions.markFlaw(new Flaw("/a~1b/absent/0", ""))))
                .isEqualTo("\"a/b\": {");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\": 1,\n\"b\": }", "{\"a\": 1\n\n", "{\"a\": tru}", "[1, 2]\n]", "{\"a\": \"open\n}"})
    void textThatIsNotJsonGetsAMarkThatCanBeSeen(String text) {
        var fault = catchThrowableOfType(MalformedJsonException.class, () -> Json.parse(text));

        assertThat(marked(text, TextMark.of(fault, text))).isNotBlank();
    }

    @Test
    void differencesAreTheSmallestPartsThatDiffer() throws MalformedJsonException {
        var found = JsonDiff.between(
                Json.parse("{\"same\": 1, \"gone\": null, \"deep\": {\"n\": \"1\", \"list\": [1]}}"),
                Json.parse("{\"same\": 1, \"deep\": {\"n\": 1, \"list\": [1, 2]}}"));

        assertThat(found).isEqualTo(new JsonDiff(List.of("/gone"), List.of("/deep/list/1"), List.of("/deep/n")));
    }

    @Test
    void colouringCoversAnyTextExactly() {
        var random = new Random(7);
        String alphabet = "\"\\{}[]:, \n1e-true東";
        for (int round = 0; round < 500; round++) {
            String text = random.ints(random.nextInt(1, 40), 0, alphabet.length())
                    .mapToObj(at -> alphabet.substring(at, at + 1))
                    .collect(Collectors.joining());
            var mark = new TextMark(random.nextInt(10), random.nextInt(60), TextMark.Kind.ERROR, "");

            assertThat(JsonHighlighter.spans(text, 5, true, List.of(mark)).length())
                    .as(text)
                    .isEqualTo(text.length());
        }
    }

    private static String marked(String text, TextMark mark) {
        return text.substring(mark.start(), mark.end());
    }
}
