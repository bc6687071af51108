package dev.sluice.runtime.failure.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.runtime.failure.index.SearchableText;

/** Searches: each finds the record that it was taken from and not an empty one, or is refused as a wrong comparison. */
public final class SearchFuzz {
    private static final SearchableText EMPTY = new SearchableText("", Json.object(), null);

    private SearchFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        if (!text.isBlank()) {
            assertItFindsItself(text.strip());
        }
        // Any name and any text can be asked for, in quotes.
        String name = text.substring(0, text.length() / 2);
        String path = "$['" + name.replace("\\", "\\\\").replace("'", "\\'") + "']";
        FailureSearch quoted = FailureSearch.parse(path + " = " + TextNode.valueOf(text));
        assertThat(quoted.matches(holding(Json.object().put(name, text)))).isTrue();
        assertThat(quoted.matches(holding(Json.object().put(name, text + "!")))).isFalse();
    }

    private static void assertItFindsItself(String text) {
        boolean comparison = text.matches("(?s)\\$[.\\[].*=.*");
        FailureSearch search;
        try {
            search = FailureSearch.parse(text);
        } catch (ApiException refused) {
            assertThat(comparison).as("only a comparison is refused").isTrue();
            assertThat(refused.code()).isEqualTo(ErrorCode.VALIDATION_ERROR);
            return;
        }
        assertThat(search instanceof FailureSearch.Equality)
                .as("it is taken as a comparison")
                .isEqualTo(comparison);
        ObjectNode record = Json.object();
        if (search instanceof FailureSearch.Equality(FieldKey key, JsonNode value, String _)) {
            if (key.parts().stream().anyMatch(FieldKey.Part.Index.class::isInstance)) {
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

    private static SearchableText holding(ObjectNode record) {
        return new SearchableText("", record, null);
    }
}
