package dev.sluice.desktop.ui.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonHighlighterTest {
    @Test
    void tellsKeysFromStringsAndSurvivesEscapesAndAnUnclosedString() {
        String text = "{\"a\\\"\" : \"b:\", \"c\": [-1.5e+3, null]}\n\"open\\";
        List<String> tokens = new ArrayList<>();
        int at = 0;
        for (var span : JsonHighlighter.spans(text, 0, true, List.of())) {
            String token = text.substring(at, at + span.getLength());
            span.getStyle().stream()
                    .filter(style -> !style.equals("json-punctuation"))
                    .forEach(style -> tokens.add(style + " " + token));
            at += span.getLength();
        }

        assertThat(at).isEqualTo(text.length());
        assertThat(tokens)
                .containsExactly(
                        "json-key \"a\\\"\"",
                        "json-string \"b:\"",
                        "json-key \"c\"",
                        "json-number -1.5e+3",
                        "json-literal null",
                        "json-string \"open\\");
    }
}
