package dev.sluice.domain.model.schema;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Reads dates and timestamps that start with their year, as those that Sluice has typed do. */
public final class IsoDates {
    // A sign and seven digits. The milliseconds of such a year fit a long.
    private static final int LONGEST_YEAR = 8;

    private IsoDates() {}

    /** Null for any other text. A date is its midnight in UTC. */
    public static @Nullable Instant read(String text) {
        LocalDate day = DateParser.iso(text);
        if (day != null) {
            return day.atStartOfDay(ZoneOffset.UTC).toInstant();
        }
        if (DateParser.isStoredForm(text)) {
            // Most timestamps have this form, and Instant.parse is slow.
            return LocalDateTime.of(
                            Integer.parseInt(text, 0, 4, 10),
                            twoDigits(text, 5),
                            twoDigits(text, 8),
                            twoDigits(text, 11),
                            twoDigits(text, 14),
                            twoDigits(text, 17))
                    .toInstant(ZoneOffset.UTC);
        }
        int yearEnd = text.indexOf('-', 1);
        if (text.endsWith("Z") && yearEnd >= 4 && yearEnd <= LONGEST_YEAR) {
            try {
                return Instant.parse(text);
            } catch (DateTimeParseException e) {
                return inAnotherSpelling(text);
            }
        }
        return inAnotherSpelling(text);
    }

    private static int twoDigits(String text, int at) {
        return Integer.parseInt(text, at, at + 2, 10);
    }

    private static @Nullable Instant inAnotherSpelling(String text) {
        OffsetDateTime time = DateParser.startsWithYear(text) ? FieldType.parseDateTime(text, ValueFormat.PLAIN) : null;
        return time == null ? null : time.toInstant();
    }
}
