package dev.sluice.desktop.ui.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.spec.Spec;
import dev.sluice.domain.schedule.Schedule;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableSet;
import org.jspecify.annotations.Nullable;

/** A schedule as it is being chosen in words. It reads and writes the keys of {@link Schedule}. */
public final class ScheduleViewModel extends ObservableState {
    private static final Pattern TIME = Pattern.compile("([01]?\\d|2[0-3])(?:[:.]([0-5]\\d))?");
    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("EEE d MMM HH:mm", Locale.ENGLISH);
    private static final DateTimeFormatter SECONDS = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ENGLISH);
    private static final int TIMES_SHOWN = 3;

    enum Repeat {
        INTERVAL("At an interval"),
        DAILY("Daily"),
        WEEKDAYS("On weekdays"),
        DAYS("On chosen days"),
        MONTHLY("Monthly"),
        CRON("Advanced: a cron line");

        final String label;

        Repeat(String label) {
            this.label = label;
        }
    }

    final List<Repeat> repeats;
    final ObjectProperty<Repeat> repeat = new SimpleObjectProperty<>(Repeat.WEEKDAYS);
    final StringProperty amount = new SimpleStringProperty("");
    final ObjectProperty<ScheduleInterval.Unit> unit = new SimpleObjectProperty<>(ScheduleInterval.Unit.MINUTES);
    final StringProperty time = new SimpleStringProperty("06:00");
    final ObservableSet<DayOfWeek> days = FXCollections.observableSet(EnumSet.of(DayOfWeek.MONDAY));
    final ObjectProperty<Integer> dayOfMonth = new SimpleObjectProperty<>(1);
    final StringProperty zone = new SimpleStringProperty(ZoneId.systemDefault().getId());
    final StringProperty line = new SimpleStringProperty("");

    /**
     * Starts from the schedule in {@code owner}.
     *
     * @param usual the interval if it names none; null if only times of day may be chosen
     */
    public ScheduleViewModel(JsonNode owner, @Nullable Duration usual) {
        repeats = Stream.of(Repeat.values())
                .filter(one -> one != Repeat.INTERVAL || usual != null)
                .toList();
        if (usual != null) {
            String every = owner.path(Schedule.EVERY).asText("");
            ScheduleInterval interval = ScheduleInterval.read(every).orElse(ScheduleInterval.of(usual));
            repeat.set(Repeat.INTERVAL);
            boolean unreadable = owner.hasNonNull(Schedule.EVERY)
                    && ScheduleInterval.read(every).isEmpty();
            amount.set(unreadable ? "" : String.valueOf(interval.amount()));
            unit.set(interval.unit());
        }
        if (owner.hasNonNull(Schedule.CRON)) {
            zone.set(owner.path(Schedule.ZONE).asText("UTC"));
            line.set(owner.path(Schedule.CRON).asText());
            repeat.set(ScheduleWords.read(line.get()).map(this::show).orElse(Repeat.CRON));
        }
        days.subscribe(this::edited);
        List.<ObservableValue<?>>of(repeat, amount, unit, time, dayOfMonth, zone, line)
                .forEach(part -> part.subscribe((_, _) -> edited()));
        edited();
    }

    /** While there is a {@link #problem}, it is one that a pipeline's validator refuses. */
    public ObjectNode json() {
        if (repeat.get() == Repeat.INTERVAL) {
            return Json.object()
                    .put(Schedule.EVERY, amount.get().strip() + unit.get().letter());
        }
        String cron = repeat.get() == Repeat.CRON
                ? line.get().strip()
                : words().map(ScheduleWords::line).orElse("");
        return Json.object()
                .put(Schedule.CRON, cron)
                .put(Schedule.ZONE, zone.get().strip());
    }

    public Optional<String> problem() {
        if (parse().isPresent()) {
            return Optional.empty();
        }
        if (repeat.get() == Repeat.INTERVAL) {
            return Optional.of("The interval must be a whole number, from 1 to 999999.");
        }
        if (repeat.get() == Repeat.DAYS && days.isEmpty()) {
            return Optional.of("Choose at least one day.");
        }
        if (repeat.get() != Repeat.CRON && words().isEmpty()) {
            return Optional.of("Write the time as 06:00 or 18:30.");
        }
        return Optional.of(
                parse(json().without(Schedule.ZONE)).isPresent()
                        ? "Choose a time zone from the list, such as Europe/Berlin."
                        : "A cron line has a minute, an hour, a day, a month and a weekday, such as 0 5 * * 1-5.");
    }

    /** The next three times, on the clock of the schedule's zone. None while there is a {@link #problem}. */
    List<String> timesAfter(Instant now) {
        return parse().stream()
                .flatMap(schedule -> {
                    ZoneId clock = schedule instanceof Schedule.Cron cron ? cron.zone() : ZoneId.systemDefault();
                    DateTimeFormatter format =
                            schedule instanceof Schedule.Every && unit.get() == ScheduleInterval.Unit.SECONDS
                                    ? SECONDS
                                    : CLOCK;
                    return Stream.iterate(schedule.next(now), schedule::next)
                            .limit(TIMES_SHOWN)
                            .map(next -> format.format(next.atZone(clock)));
                })
                .toList();
    }

    /** The line follows the words, so that Advanced starts from what has been chosen. */
    private void edited() {
        words().ifPresent(words -> line.set(words.line()));
        changed();
    }

    private Repeat show(ScheduleWords words) {
        time.set(words.time().toString());
        if (words.dayOfMonth() != null) {
            dayOfMonth.set(words.dayOfMonth());
            return Repeat.MONTHLY;
        }
        days.clear();
        days.addAll(words.days());
        return words.days().equals(ScheduleWords.EVERY_DAY)
                ? Repeat.DAILY
                : words.days().equals(ScheduleWords.WEEKDAYS) ? Repeat.WEEKDAYS : Repeat.DAYS;
    }

    private Optional<ScheduleWords> words() {
        Matcher typed = TIME.matcher(time.get().strip());
        Set<DayOfWeek> chosen = switch (repeat.get()) {
            case DAILY, MONTHLY -> ScheduleWords.EVERY_DAY;
            case WEEKDAYS -> ScheduleWords.WEEKDAYS;
            case DAYS -> Set.copyOf(days);
            case INTERVAL, CRON -> Set.of();
        };
        if (!typed.matches() || chosen.isEmpty()) {
            return Optional.empty();
        }
        LocalTime at =
                LocalTime.of(Integer.parseInt(typed.group(1)), Integer.parseInt(Objects.toString(typed.group(2), "0")));
        return Optional.of(new ScheduleWords(at, chosen, repeat.get() == Repeat.MONTHLY ? dayOfMonth.get() : null));
    }

    private Optional<Schedule> parse() {
        return parse(json());
    }

    private static Optional<Schedule> parse(ObjectNode json) {
        try {
            return Spec.read(json, "The schedule", Schedule::parse);
        } catch (InvalidSpecException incomplete) {
            return Optional.empty();
        }
    }
}
