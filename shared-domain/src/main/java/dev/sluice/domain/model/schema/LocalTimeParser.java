package dev.sluice.domain.model.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalQueries;
import java.util.regex.Pattern;

/** Reads timestamps that were written in some time zone without saying so. */
public final class LocalTimeParser {
    private static final Pattern OWN_ZONE =
            Pattern.compile("(?i):\\d\\d(?:[.,]\\d{1,9})?\\s?(?:[ap]m)?\\s?(?:z|utc|gmt|[+-]\\d\\d)");

    private LocalTimeParser() {}

    /** As {@link FieldType#convert}, except that a time with no zone of its own is one in {@code zone}. */
    public static JsonNode read(String field, JsonNode value, ValueFormat format, ZoneId zone) {
        JsonNode asUtc = FieldType.TIMESTAMP.convert(field, value, format);
        if (asUtc.isNull() || isAbsolute(FieldType.strip(value.asText()), format)) {
            return asUtc;
        }
        LocalDateTime local = LocalDateTime.ofInstant(Instant.parse(asUtc.asText()), ZoneOffset.UTC);
        return TextNode.valueOf(local.atZone(zone).toInstant().toString());
    }

    private static boolean isAbsolute(String text, ValueFormat format) {
        if (format instanceof ValueFormat.DatePattern patterned) {
            try {
                return patterned.formatter().parse(text).query(TemporalQueries.zone()) != null;
            } catch (DateTimeException e) {
                return OWN_ZONE.matcher(text).find();
            }
        }
        return (format instanceof ValueFormat.Epoch && DecimalMark.parsePlain(text) != null)
                || OWN_ZONE.matcher(text).find();
    }
}
