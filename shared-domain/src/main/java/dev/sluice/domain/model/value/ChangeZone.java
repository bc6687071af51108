package dev.sluice.domain.model.value;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.schema.TimeZones;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a time that names its zone or offset as the clocks of another zone show it, in ISO form with no zone. */
public record ChangeZone(ZoneId zone, @Nullable TimeReader from) implements ValueOperation {

    private static final int MAX_TEXT = 100;

    /** All through the time of day, then the zone, and then a year that follows it, as in the output of {@code date}. */
    private static final Pattern PARTS = Pattern.compile(
            "(?i)(.*?\\d:\\d\\d(?::\\d\\d(?:[.,]\\d++)?+)?+(?: ?[ap]\\.?m\\b\\.?)?+) *+([-+(a-z].*?)( \\d{4})?");

    @Override
    public String step() {
        return "change_zone";
    }

    @Override
    public @Nullable String change(String text) {
        Matcher parts = PARTS.matcher(Spaces.strip(text));
        PartialTime time = text.length() <= MAX_TEXT && parts.matches()
                ? (from == null ? TimeReader.ANY : from).read(parts.group(1) + Objects.toString(parts.group(3), ""))
                : null;
        // The offset of a region depends on the day.
        if (time == null
                || !(time.hasDate()
                        || (time.isTimeOfDay()
                                && zone.getRules().isFixedOffset()
                                && !parts.group(2).matches("(?i).*/.*|[EP]T")))) {
            return null;
        }
        try {
            return time.value()
                    .atOffset(TimeZones.offset(parts.group(2), time.value()))
                    .atZoneSameInstant(zone)
                    .format(time.hasDate() ? DateTimeFormatter.ISO_LOCAL_DATE_TIME : DateTimeFormatter.ISO_LOCAL_TIME);
        } catch (DateTimeException e) {
            return null;
        }
    }

    @Override
    public String complaint() {
        return "is not a clear time with its zone or offset";
    }

    @Override
    public ObjectNode parameters() {
        ObjectNode parameters = Json.object().put("zone", zone.getId());
        return from == null ? parameters : parameters.put("from", from.toString());
    }
}
