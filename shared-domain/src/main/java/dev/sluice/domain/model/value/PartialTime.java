package dev.sluice.domain.model.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A date, a time of day or both, as written and with no zone. It knows which parts of the date were given. */
public record PartialTime(LocalDateTime value, boolean hasYear, boolean hasMonth, boolean hasDay, boolean hasTime) {
    /** Stands for a missing year. It is a leap year, so that 29 February can be read. */
    private static final int ANY_YEAR = 2000;

    /** A part that is missing is -1. Null if there is no such date. */
    static @Nullable PartialTime of(int year, int month, int day, @Nullable LocalTime time) {
        if (month == 0 || month > 12 || day == 0 || day > 31 || (year < 0 && month < 0 && day < 0 && time == null)) {
            return null;
        }
        LocalDate first = LocalDate.of(year < 0 ? ANY_YEAR : year, Math.max(1, month), 1);
        return day > first.lengthOfMonth()
                ? null
                : new PartialTime(
                        first.withDayOfMonth(Math.max(1, day)).atTime(time == null ? LocalTime.MIDNIGHT : time),
                        year >= 0,
                        month > 0,
                        day > 0,
                        time != null);
    }

    public boolean hasDate() {
        return hasYear && hasMonth && hasDay;
    }

    public boolean isTimeOfDay() {
        return hasTime && !hasYear && !hasMonth && !hasDay;
    }

    PartialTime at(LocalDateTime other) {
        return new PartialTime(other, hasYear, hasMonth, hasDay, hasTime);
    }

    /** Whether a letter of a pattern can be written without making a part up. A whole date's time is midnight. */
    boolean has(char letter) {
        return switch (letter) {
            case 'y', 'u' -> hasYear;
            case 'M', 'L', 'Q', 'q', 'b' -> hasMonth;
            case 'd', 'o' -> hasDay;
            case 'H', 'h', 'K', 'k', 'm', 's', 'S', 'a' -> hasTime || hasDate();
            default -> hasDate();
        };
    }
}
