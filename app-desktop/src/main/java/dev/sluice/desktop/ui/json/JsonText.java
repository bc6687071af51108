package dev.sluice.desktop.ui.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.json.Json;
import java.util.Collection;
import java.util.List;
import org.fxmisc.richtext.model.ReadOnlyStyledDocument;
import org.fxmisc.richtext.model.SegmentOps;
import org.fxmisc.richtext.model.StyledDocument;

/** A text prepared for a {@link JsonArea}. Preparing is most of the cost of a large one, and any thread may do it. */
public final class JsonText {
    private static final int SHOWN_STRING_LENGTH = 2_000;

    final StyledDocument<Collection<String>, String, Collection<String>> lines;
    final JsonPositions positions;
    final boolean json;

    private JsonText(String text, boolean json) {
        this.json = json;
        lines = ReadOnlyStyledDocument.<Collection<String>, String, Collection<String>>fromString(
                text, List.of(), List.of(), SegmentOps.styledTextOps());
        positions = JsonPositions.of(lines.getText());
    }

    /** A lone string is shown as plain text. Very long strings within a value are cut short, so copy from the value. */
    public static JsonText of(JsonNode value) {
        return value.isTextual() ? plain(value.textValue()) : new JsonText(Json.pretty(shortened(value)), true);
    }

    /** Text that is not JSON, such as a stack or a row that could not be read. */
    public static JsonText plain(String text) {
        return new JsonText(text, false);
    }

    static JsonText whole(String json) {
        return new JsonText(json, true);
    }

    private static JsonNode shortened(JsonNode value) {
        if (value.isObject()) {
            ObjectNode copy = Json.object();
            value.properties().forEach(field -> copy.set(field.getKey(), shortened(field.getValue())));
            return copy;
        }
        if (value.isArray()) {
            ArrayNode copy = Json.array();
            value.forEach(item -> copy.add(shortened(item)));
            return copy;
        }
        if (value.isTextual() && value.textValue().length() > SHOWN_STRING_LENGTH) {
            String text = value.textValue();
            return TextNode.valueOf(text.substring(0, SHOWN_STRING_LENGTH) + "… ("
                    + Formats.count(text.length() - SHOWN_STRING_LENGTH, "more character") + ")");
        }
        return value;
    }
}
