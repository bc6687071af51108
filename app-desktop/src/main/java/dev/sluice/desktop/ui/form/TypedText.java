package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.util.Locale;
import java.util.function.Predicate;

/** A JSON value as a person enters it: what kind it is, and its text without quotes. Numbers keep every digit. */
public record TypedText(Kind kind, String text) {
    public static final TypedText BLANK = new TypedText(Kind.TEXT, "");

    public enum Kind {
        TEXT("Text"),
        NUMBER("Number"),
        BOOLEAN("True or false"),
        NULL("No value"),
        JSON("JSON");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    public static TypedText of(JsonNode value) {
        return switch (value.getNodeType()) {
            case STRING -> new TypedText(Kind.TEXT, value.textValue());
            case NUMBER -> new TypedText(Kind.NUMBER, Json.text(value));
            case BOOLEAN -> new TypedText(Kind.BOOLEAN, value.asText());
            case NULL -> new TypedText(Kind.NULL, "");
            case MISSING -> BLANK;
            case ARRAY, OBJECT, BINARY, POJO -> new TypedText(Kind.JSON, Json.text(value));
        };
    }

    /** {@code name} is what the user knows the value by. */
    public JsonNode value(String name) throws IncompleteFormException {
        return switch (kind) {
            case TEXT -> TextNode.valueOf(text);
            case NULL -> NullNode.getInstance();
            case NUMBER -> parse(text, JsonNode::isNumber, name + " must be a number, such as 12 or -0.5.");
            case BOOLEAN -> parse(text.toLowerCase(Locale.ROOT), JsonNode::isBoolean, name + " must be true or false.");
            case JSON -> parse(text, value -> !value.isMissingNode(), name + " must be JSON, such as [1, 2].");
        };
    }

    private static JsonNode parse(String json, Predicate<JsonNode> fits, String error) throws IncompleteFormException {
        try {
            JsonNode value = Json.parse(json);
            if (fits.test(value)) {
                return value;
            }
        } catch (MalformedJsonException notJson) {
            throw new IncompleteFormException(error);
        }
        throw new IncompleteFormException(error);
    }
}
