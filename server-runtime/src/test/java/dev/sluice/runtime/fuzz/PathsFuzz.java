package dev.sluice.runtime.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.ProblemException;

/** Fuzzes field paths. A path is either refused with a message, or prints as itself and reads back what it writes. */
public final class PathsFuzz {
    private static final String RECORD = "{\"a\": {\"b\": [1, {\"c\": null}, [2]]}, \"l\": [[], {}], \"s\": \"text\"}";
    private static final TextNode VALUE = TextNode.valueOf("written");

    private PathsFuzz() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = new String(input, UTF_8);
        assertThat(FieldKey.parse(FieldKey.named(text).toString()))
                .as("as a column's name")
                .isEqualTo(FieldKey.named(text));
        FieldKey key;
        try {
            key = FieldKey.parse(text);
        } catch (IllegalArgumentException refused) {
            assertThat(refused)
                    .isExactlyInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining("is not a path");
            return;
        }
        assertThat(FieldKey.parse(key.toString())).isEqualTo(key);

        ObjectNode before = Json.read(RECORD, ObjectNode.class);
        ObjectNode record = before.deepCopy();
        try {
            key.write(record, VALUE);
        } catch (ProblemException noSuchItem) {
            assertThat(key.parts()).hasAtLeastOneElementOfType(FieldKey.Part.Index.class);
            assertThat((Object) record).as("after a refused write").isEqualTo(before);
            return;
        }
        assertThat((Object) key.read(record)).isEqualTo(VALUE);
        assertThat(Json.depth(record)).isLessThanOrEqualTo(Json.MAX_RECORD_DEPTH);
        key.remove(record);
        assertThat((Object) key.read(record)).isNotEqualTo(VALUE);
        record.remove(key.firstName());
        before.remove(key.firstName());
        assertThat((Object) record).as("the other fields").isEqualTo(before);
    }
}
