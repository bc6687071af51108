package dev.sluice.domain.model.value;

import java.time.LocalDateTime;
import org.jspecify.annotations.Nullable;

/** Reads a date or a time as it is written, rounds it, moves it, and writes it or some of its parts. */
public record RewriteTime(
        TimePattern format,
        @Nullable TimeReader from,
        @Nullable TimeAmount round,
        @Nullable Rounding direction,
        @Nullable TimeAmount add)
        implements ValueOperation {
    @Override
    public String step() {
        return "rewrite_time";
    }

    @Override
    public @Nullable String change(String text) {
        PartialTime time = (from == null ? TimeReader.ANY : from).read(text);
        return time == null ? null : format.write(adjust(time));
    }

    public PartialTime adjust(PartialTime time) {
        LocalDateTime rounded = round == null ? time.value() : round.round(time.value(), direction);
        return time.at(add == null ? rounded : add.addTo(rounded));
    }

    @Override
    public String complaint() {
        return "is not a clear date or time with the parts that " + format + " needs";
    }
}
