package dev.sluice.runtime.cli.terminal;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option's time: an age such as 24h, a date, or an ISO time. One with no zone is in the user's zone. */
public final class TimeConverter implements ITypeConverter<Instant> {
    private static final Pattern AGO = Pattern.compile("([0-9]{1,6})([mhd])");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);

    @Override
    public Instant convert(String text) {
        Matcher ago = AGO.matcher(text);
        if (ago.matches()) {
            return Instant.now().minus(Long.parseLong(ago.group(1)), Objects.requireNonNull(UNITS.get(ago.group(2))));
        }
        try {
            return DateTimeFormatter.ISO_DATE_TIME
                    .withZone(ZoneId.systemDefault())
                    .parse(text.contains("T") ? text : text + "T00:00", Instant::from);
        } catch (DateTimeParseException e) {
            throw new TypeConversionException("write 30m, 24h, 7d, 2026-03-15 or 2026-03-15T09:30:00Z.");
        }
    }
}
