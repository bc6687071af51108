package dev.sluice.desktop.ui.schedule;

import atlantafx.base.theme.Styles;
import dev.sluice.desktop.ui.control.Inputs;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.form.FieldErrorLabel;
import dev.sluice.desktop.ui.form.KeyField;
import dev.sluice.desktop.ui.schedule.ScheduleViewModel.Repeat;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The inputs of a {@link ScheduleViewModel}, with the next three times under them. */
public final class ScheduleField extends VBox {
    /** {@code at} is the word before the time of day, such as "at" or "by". */
    public ScheduleField(String caption, String at, ScheduleViewModel model) {
        super(6);
        ComboBox<Repeat> repeat = Inputs.choice(model.repeats, one -> one.label, model.repeat);
        repeat.setMaxWidth(Double.MAX_VALUE);
        ComboBox<ScheduleInterval.Unit> unit = Inputs.choice(
                List.of(ScheduleInterval.Unit.values()), one -> one.name().toLowerCase(Locale.ROOT), model.unit);
        unit.setAccessibleText("Unit of the interval");
        ComboBox<Integer> day = Inputs.choice(
                IntStream.rangeClosed(1, ScheduleWords.LAST_DAY).boxed().toList(), String::valueOf, model.dayOfMonth);
        day.setAccessibleText("Day of the month");
        TextField line = Inputs.text(model.line, "0 5 * * 1-5");
        line.setAccessibleText("Cron line");
        var zone = new KeyField("Time zone", model.zone.get(), zones(), model.zone::set);

        Node interval = Layouts.row(word("every"), shortText("Interval", model.amount), unit);
        Node days = days(model);
        Node monthly = Layouts.row(word("on day"), day, word("of each month"));
        HBox time = Layouts.row(word(at), shortText("Time of day", model.time));
        time.setMinWidth(USE_PREF_SIZE);
        Node clock = Layouts.row(time, word("in"), zone);
        Label next = Labels.paragraph("", "small-print");
        var problem = new FieldErrorLabel(this);
        getChildren().addAll(Layouts.field(caption, repeat), interval, days, monthly, line, clock, next, problem);

        model.onChange(() -> {
            Repeat chosen = model.repeat.get();
            Layouts.show(interval, chosen == Repeat.INTERVAL);
            Layouts.show(days, chosen == Repeat.DAYS);
            Layouts.show(monthly, chosen == Repeat.MONTHLY);
            Layouts.show(line, chosen == Repeat.CRON);
            Layouts.show(time, chosen != Repeat.CRON);
            Layouts.show(clock, chosen != Repeat.INTERVAL);
            List<String> times = model.timesAfter(Instant.now());
            next.setText((chosen == Repeat.INTERVAL ? "Counted from now: " : "Next: ")
                    + times.stream().map(one -> one.replace(' ', '\u00a0')).collect(Collectors.joining(", ")));
            Layouts.show(next, !times.isEmpty());
            problem.show(model.problem().stream().toList());
        });
    }

    private static Node days(ScheduleViewModel model) {
        var row = new HBox(2);
        for (DayOfWeek day : DayOfWeek.values()) {
            var toggle = Layouts.styled(new ToggleButton(ScheduleWords.name(day)), Styles.SMALL);
            toggle.setStyle("-fx-padding: 5 0;");
            toggle.setPrefWidth(40);
            toggle.setSelected(model.days.contains(day));
            toggle.selectedProperty().subscribe((_, on) -> {
                if (on) {
                    model.days.add(day);
                } else {
                    model.days.remove(day);
                }
            });
            row.getChildren().add(toggle);
        }
        return row;
    }

    private static ObservableList<String> zones() {
        return FXCollections.observableArrayList(ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.equals("UTC") || id.matches("(?!Etc|SystemV)\\w+/.+"))
                .sorted()
                .toList());
    }

    private static TextField shortText(String name, StringProperty value) {
        TextField field = Inputs.text(value, "");
        field.setAccessibleText(name);
        field.setPrefWidth(68);
        return field;
    }

    private static Label word(String text) {
        return Labels.whole(text, "muted");
    }
}
