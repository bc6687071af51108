package dev.sluice.desktop.feature.failures.query;

import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.domain.failure.Selection;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A filter on the time at which failures happened. */
public sealed interface TimeFilter {
    TimeFilter ALWAYS = new Last("Any time", null);
    List<TimeFilter> PRESETS = List.of(
            ALWAYS,
            new Last("Last hour", Duration.ofHours(1)),
            new Last("Last 24 hours", Duration.ofDays(1)),
            new Last("Last 7 days", Duration.ofDays(7)),
            new Last("Last 30 days", Duration.ofDays(30)));

    String label();

    Selection narrow(Selection selection, ZonedDateTime now);

    /** The time up to now. With no length, it reaches back without limit. */
    record Last(String label, @Nullable Duration length) implements TimeFilter {
        @Override
        public Selection narrow(Selection selection, ZonedDateTime now) {
            return length == null
                    ? selection
                    : selection.withTime(now.toInstant().minus(length).truncatedTo(ChronoUnit.MINUTES), null);
        }
    }

    /** The time that a bar of the Overview's chart covers. With no end, it reaches to the present. */
    record Span(Instant from, @Nullable Instant to) implements TimeFilter {
        @Override
        public String label() {
            return to == null ? "Since " + Formats.time(from) : Formats.time(from) + " – " + Formats.time(to);
        }

        @Override
        public Selection narrow(Selection selection, ZonedDateTime now) {
            return selection.withTime(from, to);
        }
    }

    /** Whole days in the user's zone, both ends included. */
    record Days(LocalDate first, LocalDate last) implements TimeFilter {
        private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

        @Override
        public String label() {
            return first.equals(last) ? DAY.format(first) : DAY.format(first) + " – " + DAY.format(last);
        }

        @Override
        public Selection narrow(Selection selection, ZonedDateTime now) {
            return selection.withTime(
                    first.atStartOfDay(now.getZone()).toInstant(),
                    last.plusDays(1).atStartOfDay(now.getZone()).toInstant());
        }
    }
}
