package dev.sluice.desktop.ui.form;

import dev.sluice.domain.model.step.StepKind;
import java.util.Map;

/** The words that help to fill in a step's parameters: what an empty box means or takes, and the names of choices. */
final class ParameterWords {

    private static final String POSITION = "1 is the first, -1 the last";

    /** By step and parameter, or by parameter alone. */
    private static final Map<String, String> PROMPTS = Map.ofEntries(
            Map.entry("trim.key", "Every field"),
            Map.entry("rename_key.to", ""),
            Map.entry("to", "The same field"),
            Map.entry("zone", "UTC, or such as Europe/Berlin"),
            Map.entry("direction", "nearest"),
            Map.entry("cast.format", "Such as 1.234,5 or dd/MM/yyyy"),
            Map.entry("lookup.missing", "fail, or use the default if there is one"),
            Map.entry("keep_first.repeats", "fail"),
            Map.entry("split.separator", "Spaces"),
            Map.entry("split.part", POSITION),
            Map.entry("split.through", "Only that part"),
            Map.entry("replace_text.with", "Nothing, which removes it"),
            Map.entry("replace_text.through", "Such as ) to remove (notes)"),
            Map.entry("replace_text.match", "anywhere"),
            Map.entry("pad.width", "Such as 5"),
            Map.entry("pad.with", "One character, such as 0"),
            Map.entry("pad.side", "left"),
            Map.entry("group_characters.separator", "A space"),
            Map.entry("group_characters.side", "left"),
            Map.entry("count_parts.kind", "words"),
            Map.entry("count_parts.separator", "Such as a comma"),
            Map.entry("change_zone.from", "Detect, or dmy, mdy or a pattern"),
            Map.entry("time_between.from", "Detect, or dmy, mdy or a pattern"),
            Map.entry("take_part.part", "All, or 1 for the first, -1 the last"),
            Map.entry("take_part.side", "No, the part itself"),
            Map.entry("take_part.separator", "Nothing between them"),
            Map.entry("take_between.after", "From the start"),
            Map.entry("take_between.before", "To the end"),
            Map.entry("take_characters.from", POSITION),
            Map.entry("take_characters.through", POSITION),
            Map.entry("round.multiple", "1, or such as 0.01 for cents"),
            Map.entry("format_number.format", "Such as #,##0.00"),
            Map.entry("rewrite_time.format", "Such as d MMM yyyy or HH:mm"),
            Map.entry("rewrite_time.from", "Detect, or dmy, mdy or a pattern"),
            Map.entry("rewrite_time.round", "Such as 15 minutes or 1 month"),
            Map.entry("rewrite_time.add", "Such as 1 month -1 day"),
            Map.entry("parse_time.format", "Such as dd/MM/yyyy h:mm a"),
            Map.entry("format_time.format", "Such as d MMM yyyy HH:mm"),
            Map.entry("mask.keepLast", "A number of characters"));

    private static final Map<String, String> CHOICES = Map.ofEntries(
            Map.entry("decimalMark..", "point, as in 1,234.5"),
            Map.entry("decimalMark.,", "comma, as in 1.234,5"),
            Map.entry("case.upper", "UPPER CASE"),
            Map.entry("case.lower", "lower case"),
            Map.entry("case.title", "Title Case"),
            Map.entry("case.sentence", "Sentence case"),
            Map.entry("kind.letters", "run of letters"),
            Map.entry("kind.digits", "run of digits"),
            Map.entry("kind.capitals", "run of capitals"),
            Map.entry("kind.symbols", "run of symbols"),
            Map.entry("kind.capitalised", "capitalised word"),
            Map.entry("kind.capital", "capital letter"));

    private ParameterWords() {}

    static String prompt(StepKind kind, StepKind.Parameter parameter) {
        return PROMPTS.getOrDefault(kind.name() + "." + parameter.name(), PROMPTS.getOrDefault(parameter.name(), ""));
    }

    static String choice(String parameter, String code) {
        return CHOICES.getOrDefault(parameter + "." + code, code.replace('_', ' '));
    }
}
