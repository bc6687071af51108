package dev.sluice.domain.model.value;

import dev.sluice.domain.json.LowerCaseCode;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole units from one date or time to another, in a text such as "1 May 2026 to 9 May 2026". Zones are passed over. */
public record TimeBetween(TimeUnit unit, @Nullable TimeReader from) implements ValueOperation {

    /** What stands between the start and the end. */
    public static final String SEPARATOR = " to ";

    public enum TimeUnit implements LowerCaseCode {
        DAYS,
        YEARS,
        MINUTES,
        HOURS,
        MONTHS,
        SECONDS,
        WEEKS
    }

    @Override
    public String step() {
        return "time_between";
    }

    @Override
    public @Nullable String change(String text) {
        List<String> ends = Spans.split(text, SEPARATOR).texts();
        TimeReader reader = from == null ? TimeReader.ANY : from;
        return ends.size() == 2 ? between(reader.read(ends.getFirst()), reader.read(ends.getLast())) : null;
    }

    /** Null unless both are whole dates, or both are times of day. Such an end may be on the next day. */
    public @Nullable String between(@Nullable PartialTime start, @Nullable PartialTime end) {
        ChronoUnit counted = ChronoUnit.valueOf(unit.name());
        if (start == null || end == null) {
            return null;
        }
        if (start.hasDate() && end.hasDate()) {
            return Long.toString(counted.between(start.value(), end.value()));
        }
        return start.isTimeOfDay() && end.isTimeOfDay() && counted.isTimeBased()
                ? Long.toString(counted.between(
                        start.value(), end.value().plusDays(end.value().isBefore(start.value()) ? 1 : 0)))
                : null;
    }

    @Override
    public String complaint() {
        return "is not two clear dates or times with \"to\" between them";
    }

    @Override
    public boolean givesNumber() {
        return true;
    }
}
