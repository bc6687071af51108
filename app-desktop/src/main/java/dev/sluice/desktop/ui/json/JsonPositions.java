package dev.sluice.desktop.ui.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.Flaw;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where each value lies in a JSON text, by JSON Pointer. Of a malformed text it knows the part before the fault. */
public final class JsonPositions {
    /** {@code headEnd} ends a plain value, and the opening bracket of an object or a list. */
    private record Span(int start, int headEnd, int end) {}

    private final Map<String, Span> spans = new HashMap<>();

    private JsonPositions() {}

    public static JsonPositions of(String text) {
        var positions = new JsonPositions();
        try (JsonParser parser = Json.MAPPER.createParser(text.toCharArray())) {
            if (parser.nextToken() != null) {
                positions.read(parser, "", tokenStart(parser));
            }
            return positions;
        } catch (IOException malformed) {
            return positions;
        }
    }

    /** Marks the value with its name, from first character to last. Empty if the text has no such value. */
    public Optional<TextMark> markValue(String pointer, TextMark.Kind kind, String message) {
        return Optional.ofNullable(spans.get(pointer))
                .map(span -> new TextMark(span.start(), span.end(), kind, message));
    }

    /** Marks the first line of the value at fault, or of the nearest one around it. */
    public TextMark markFlaw(Flaw flaw) {
        String pointer = flaw.path();
        while (!spans.containsKey(pointer) && !pointer.isEmpty()) {
            pointer = pointer.substring(0, Math.max(0, pointer.lastIndexOf('/')));
        }
        Span span = spans.getOrDefault(pointer, new Span(0, 0, 0));
        return new TextMark(span.start(), span.headEnd(), TextMark.Kind.ERROR, flaw.message());
    }

    /** The pointer to a field of the object at {@code pointer}. */
    public static String child(String pointer, String name) {
        return pointer + "/" + name.replace("~", "~0").replace("/", "~1");
    }

    private void read(JsonParser parser, String pointer, int start) throws IOException {
        int headEnd = tokenStart(parser) + 1;
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                int nameStart = tokenStart(parser);
                String name = parser.currentName();
                parser.nextToken();
                read(parser, child(pointer, name), nameStart);
            }
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                read(parser, pointer + "/" + index, tokenStart(parser));
            }
        } else {
            parser.finishToken();
            headEnd = position(parser);
        }
        spans.put(pointer, new Span(start, headEnd, position(parser)));
    }

    private static int tokenStart(JsonParser parser) {
        return (int) parser.currentTokenLocation().getCharOffset();
    }

    private static int position(JsonParser parser) {
        return (int) parser.currentLocation().getCharOffset();
    }
}
