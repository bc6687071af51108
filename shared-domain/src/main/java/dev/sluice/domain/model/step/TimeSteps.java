package dev.sluice.domain.model.step;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.schema.FieldType;
import dev.sluice.domain.model.schema.LocalTimeParser;
import dev.sluice.domain.model.schema.ValueFormat;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.model.step.StepKind.Input;
import dev.sluice.domain.model.step.StepKind.Parameter;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The steps that read a time into the ISO form, and write it in another. */
final class TimeSteps {
    private static final Parameter ZONE = new Parameter("zone", "Time zone", Input.TEXT, false);

    static final StepKind PARSE = new StepKind(
            "parse_time",
            "Parse a time",
            List.of(Parameter.KEY, new Parameter("format", "Written as", Input.TEXT, false), ZONE, MapValue.TO),
            TimeSteps::parsing);
    static final StepKind FORMAT = new StepKind(
            "format_time",
            "Format a time",
            List.of(Parameter.KEY, new Parameter("format", "Write as", Input.TEXT, true), ZONE, MapValue.TO),
            TimeSteps::formatting);

    private TimeSteps() {}

    private static Step parsing(Spec spec) {
        ValueFormat format = FieldType.TIMESTAMP.parseFormat(spec.get("format"));
        ZoneId zone = zone(spec.get(ZONE.name()));
        return MapValue.parse(spec, (field, value) -> LocalTimeParser.read(field, value, format, zone))
                .giving(FieldType.TIMESTAMP);
    }

    private static Step formatting(Spec spec) {
        ZoneId zone = zone(spec.get(ZONE.name()));
        Function<Instant, JsonNode> writer = writer(spec.get("format"), zone);
        boolean epoch = spec.get("format").text().startsWith("epoch");
        return MapValue.parse(spec, (field, value) -> {
                    JsonNode time = LocalTimeParser.read(field, value, ValueFormat.PLAIN, zone);
                    return time.isNull() ? time : writer.apply(Instant.parse(time.asText()));
                })
                .giving(epoch ? FieldType.INT : FieldType.STRING);
    }

    private static Function<Instant, JsonNode> writer(Spec format, ZoneId zone) {
        return switch (format.text()) {
            case "epochSeconds" -> time -> LongNode.valueOf(time.getEpochSecond());
            case "epochMillis" -> time -> LongNode.valueOf(time.toEpochMilli());
            default -> {
                DateTimeFormatter formatter = formatter(format).withZone(zone);
                yield time -> TextNode.valueOf(formatter.format(time));
            }
        };
    }

    /** Y is Java's week-based year and D its day of the year. Used by mistake, they give wrong dates. */
    static void refuseMistakenLetters(Spec format) {
        String letters = format.text().replaceAll("'[^']*'", "");
        if ((letters.contains("Y") && !letters.contains("w")) || (letters.contains("D") && letters.contains("M"))) {
            format.refuse("Write the year as yyyy and the day as dd, in lower case.");
        }
    }

    private static DateTimeFormatter formatter(Spec format) {
        refuseMistakenLetters(format);
        try {
            return DateTimeFormatter.ofPattern(format.text(), Locale.ENGLISH);
        } catch (IllegalArgumentException e) {
            format.refuse("The format is epochSeconds, epochMillis, or a pattern such as dd MMM yyyy HH:mm. "
                    + e.getMessage() + ".");
            return DateTimeFormatter.ISO_INSTANT;
        }
    }

    static ZoneId zone(Spec spec) {
        try {
            return spec.optionalText().map(ZoneId::of).orElse(ZoneOffset.UTC);
        } catch (DateTimeException e) {
            spec.refuse("There is no time zone \"" + spec.text() + "\". Write one such as Europe/Berlin or +05:30.");
            return ZoneOffset.UTC;
        }
    }
}
