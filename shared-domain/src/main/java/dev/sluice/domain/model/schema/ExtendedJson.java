package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code {"$date": ...}} and {@code {"$oid": ...}}, as MongoDB's tools write them. A malformed one is an ordinary object. */
public final class ExtendedJson {
    private static final Pattern OBJECT_ID = Pattern.compile("\\p{XDigit}{24}");
    private static final Pattern MILLIS = Pattern.compile("-?\\d{1,18}");

    private ExtendedJson() {}

    /** Null unless the value is a {@code $date}: ISO text, milliseconds, or milliseconds in a {@code $numberLong}. */
    public static @Nullable Instant date(JsonNode value) {
        JsonNode date = only("$date", value);
        if (date == null || date.isTextual()) {
            return date == null ? null : DateParser.isoInstant(date.textValue());
        }
        JsonNode millis = date.isObject() ? only("$numberLong", date) : date;
        return millis != null && MILLIS.matcher(millis.asText()).matches()
                ? Instant.ofEpochMilli(Long.parseLong(millis.asText()))
                : null;
    }

    /** The hexadecimal digits of an {@code $oid}, and null for any other value. */
    public static @Nullable String objectId(JsonNode value) {
        JsonNode id = only("$oid", value);
        return id != null && id.isTextual() && OBJECT_ID.matcher(id.textValue()).matches() ? id.textValue() : null;
    }

    /** A {@code $date} or an {@code $oid} as text, and any other value as it is. */
    public static JsonNode plain(JsonNode value) {
        Instant date = date(value);
        String text = date == null ? objectId(value) : date.toString();
        return text == null ? value : TextNode.valueOf(text);
    }

    private static @Nullable JsonNode only(String name, JsonNode value) {
        return value.size() == 1 ? value.get(name) : null;
    }
}
