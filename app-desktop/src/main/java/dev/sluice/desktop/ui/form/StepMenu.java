package dev.sluice.desktop.ui.form;

import dev.sluice.desktop.ui.control.ChoicePicker;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.model.step.StepKind;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Every kind of step under a plain heading, with an example by which people know it. */
public final class StepMenu {

    private record Entry(String heading, Ikon icon, String name, String example) {}

    static final String OTHER = "Other";

    private static final List<Entry> ENTRIES = Stream.of(
                    group("Correct values", Feather.EDIT_3, """
                            replace_value     n/a → no value
                            default_value     Where it is blank, write EUR
                            cast              1.250,75 → the number 1250.75
                            lookup            DE → Germany, from a reference table
                            """),
                    group("Tidy text", Feather.TYPE, """
                            trim              Removes spaces at both ends
                            tidy_spaces       Leaves one space between words
                            change_case       ANN LEE → Ann Lee, or upper or lower case
                            replace_text      Mill St → Mill Street
                            remove_accents    São Tomé → Sao Tome
                            pad               501 → 00501, with leading zeros
                            group_characters  DE02120300 → DE02 1203 00
                            """),
                    group("Split and join text", Feather.SCISSORS, """
                            split             Ann Lee → Ann and Lee
                            join              8001 and Zürich → 8001 Zürich
                            take_part         (425) 555-0100 → 4255550100
                            take_between      Tea (green) → green
                            take_characters   DE20260042 → 0042, from the left or right
                            take_name         Dr. Ann van Dam → van Dam
                            count_parts       to be or not → 4
                            """),
                    group("Numbers", Feather.HASH, """
                            take_number       12 kg → 12
                            take_quantity     5 ft 11 in → 180.34 cm
                            round             1.21 → 1.25
                            scale             1999 cents → 19.99. It also divides
                            remainder         71 divided by 12 leaves 11
                            convert_unit      98.6 °F → 37 °C
                            convert_notation  1:30:00 → 5400 seconds, or XIV → 14
                            format_number     1234.5 → 1,234.50
                            compute           A formula, such as price times count
                            """),
                    group("Dates and times", Feather.CALENDAR, """
                            rewrite_time      01/04/2026 → Wed 1 Apr
                            time_between      2026-05-01 to 2026-05-09 → 8 days
                            change_zone       09:30 +02:00 → 07:30 in UTC
                            parse_time        Reads a local date and time, and gives it in UTC
                            format_time       Writes a time as it is in a time zone
                            """),
                    group("Fields", Feather.COLUMNS, """
                            add_key           The same value in every record
                            rename_key        Price → close
                            remove_key        Drops one column
                            keep_keys         Drops every other column
                            """),
                    group("Hide sensitive values", Feather.EYE_OFF, """
                            mask              4000123456 → ******3456
                            hash              Equal values get equal codes
                            """),
                    group("Check records", Feather.ALERT_OCTAGON, """
                            keep_first        Keeps the first row of each key in a file
                            fail              Sends it to Failures, with your message
                            """),
                    group("Advanced", Feather.CODE, """
                            extract           By a regular expression
                            parse_json        Text that holds JSON → its fields
                            """))
            .flatMap(List::stream)
            .toList();

    private StepMenu() {}

    public static List<ChoicePicker.Choice> choices(List<StepKind> kinds, Consumer<StepKind> onPick) {
        return kinds.stream()
                .sorted(Comparator.comparingInt(kind -> ENTRIES.indexOf(entry(kind))))
                .map(kind -> {
                    Entry entry = entry(kind);
                    return new ChoicePicker.Choice(
                            entry.heading(),
                            entry.icon(),
                            Tone.INFO,
                            kind.label(),
                            entry.example(),
                            kind.name(),
                            () -> onPick.accept(kind));
                })
                .toList();
    }

    private static Entry entry(StepKind kind) {
        return ENTRIES.stream()
                .filter(entry -> entry.name().equals(kind.name()))
                .findFirst()
                .orElse(new Entry(OTHER, Feather.EDIT_3, kind.name(), ""));
    }

    /** Each line has a step's name and its example. */
    private static List<Entry> group(String heading, Ikon icon, String lines) {
        return lines.lines()
                .map(line -> line.split(" +", 2))
                .map(parts -> new Entry(heading, icon, parts[0], parts[1]))
                .toList();
    }
}
