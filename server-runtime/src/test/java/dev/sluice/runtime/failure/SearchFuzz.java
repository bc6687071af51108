package dev.sluice.runtime.failure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.record.Key;

/** Searches: each finds the record that it was taken from and not an empty one, or is refused as a wrong comparison. */
public final class SearchFuzz {
    private static final Haystack EMPTY = new Haystack("", Json.object(), null);

    private SearchFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        if (!text.isBlank()) {
            assertItFindsItself(text.strip());
        }
        // Any name and any text can be asked for, in quotes.
        String name = text.substring(0, text.length() / 2);
        String path = "$['" + name.replace("\\", "\\\\").replace("'", "\\'") + "']";
        Search quoted = Search.parse(path + " = " + TextNode.valueOf(text));
        assertThat(quoted.matches(holding(Json.object().put(name, text)))).isTrue();
        assertThat(quoted.matches(holding(Json.object().put(name, text + "!")))).isFalse();
    }

    private static void assertItFindsItself(String text) {
        boolean comparison = text.matches("(?s)\\$[.\\[].*=.*");
        Search search;
        try {
            search = Search.parse(text);
        } catch (ApiException refused) {
            assertThat(comparison).as("only a comparison is refused").isTrue();
            assertThat(refused.code()).isEqualTo(ErrorCode.VALIDATION_ERROR);
            return;
        }
        assertThat(search instanceof Search.Equality)
                .as("it is taken as a comparison")
                .isEqualTo(comparison);
        ObjectNode record = Json.object();
        if (search instanceof Search.Equality(Key key, JsonNode value, String _)) {
            if (key.parts().stream().anyMatch(Key.Part.Index.class::isInstance)) {
                return;
            }
            key.write(record, value);
            assertThat(search.matches(EMPTY)).isEqualTo(value.isNull());
        } else {
            record.put("", "A" + text + "A");
            assertThat(search.matches(EMPTY)).isFalse();
        }
        assertThat(search.matches(holding(record))).as("it finds %s", record).isTrue();
    }

    private static Haystack holding(ObjectNode record) {
        return new Haystack("", record, null);
    }
}
