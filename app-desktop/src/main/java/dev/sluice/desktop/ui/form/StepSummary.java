package dev.sluice.desktop.ui.form;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.model.record.Operand;
import dev.sluice.domain.model.record.Values;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.step.Join;
import dev.sluice.domain.model.step.StepKind;
import dev.sluice.domain.model.step.Steps;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says in a sentence what a step does, for places that have no room for its form. The step may be incomplete. */
public final class StepSummary {

    private final StepKind kind;
    private final JsonNode given;

    /** The field or fields that the step works on. */
    private final String subject;

    private StepSummary(StepKind kind, JsonNode given, String unnamed) {
        this.kind = kind.as(given);
        this.given = given;
        subject = given.has("keys") ? value("keys") : given.has("key") ? value("key") : unnamed;
    }

    /** Replace "n/a" with no value in close, then trim the spaces around every field */
    public static String of(JsonNode steps) {
        return capitalised(sequence(steps.valueStream(), "…"));
    }

    public static String ofStep(JsonNode step) {
        return capitalised(sequence(Stream.of(step), "…"));
    }

    private static String sequence(Stream<JsonNode> steps, String unnamed) {
        return steps.map(step -> StepForm.kindOf(step)
                        .map(kind -> new StepSummary(kind, step.path(Steps.PARAMETERS), unnamed).sentence())
                        .orElse(step.path(Steps.FUNCTION).asText()))
                .collect(Collectors.joining(", then "));
    }

    private String sentence() {
        boolean moves = kind.parameters().stream()
                .anyMatch(parameter -> parameter.name().equals("to") && !parameter.required());
        JsonNode when = given.path(Steps.WHEN);
        return action()
                + (moves ? optional(" and put the result in ", "to") : "")
                + (when.isEmpty() ? "" : ", only when " + ConditionSummary.of(when));
    }

    private String action() {
        return switch (kind.name()) {
            case "add_key" -> "set " + subject + " to " + value("value");
            case "remove_key" -> "remove " + subject;
            case "rename_key" -> "rename " + subject + " to " + value("to");
            case "keep_keys" -> "keep only " + subject;
            case "replace_value" -> "replace " + value("from") + " with " + value("to") + " in " + subject;
            case "default_value" -> "fill " + subject + " with " + value("value") + " where it is empty";
            case "trim" -> "trim the spaces around " + (subject.equals("…") ? "every field" : subject);
            case "cast" -> "convert " + subject + optional(", written as ", "format", ",") + " to " + value("type");
            case "parse_json" -> "read " + subject + " as JSON";
            case "split" -> split();
            case "join" -> "set " + subject + " to " + template();
            case "replace_text" -> replaceText();
            case "change_case" -> "write " + subject + " in " + value("case");
            case "tidy_spaces" -> "tidy the spacing of " + subject;
            case "remove_accents" -> "remove the accents from " + subject;
            case "pad" ->
                "pad " + subject + optional(" on the ", "side") + " with " + value("with") + " to " + value("width")
                        + " characters";
            case "group_characters" ->
                "write " + subject + " in groups of " + value("size") + optional(" from the ", "side")
                        + optional(", parted by ", "separator");
            case "count_parts" ->
                "count the "
                        + (given.has("separator")
                                ? "parts between " + value("separator")
                                : given.path("kind").asText("words"))
                        + " in " + subject;
            case "take_quantity" -> "read " + subject + " with its unit, and give it in " + value("unit");
            case "remainder" -> "take the remainder of " + subject + " divided by " + value("dividedBy");
            case "change_zone" ->
                "write " + subject + optional(", read as ", "from", ",") + " as it is in "
                        + given.path("zone").asText("UTC");
            case "time_between" ->
                "count the " + value("unit") + " between the two times in " + subject + optional(", read as ", "from");
            case "take_part" -> takePart();
            case "take_between" ->
                "take the text of " + subject + optional(" after ", "after")
                        + optional(given.has("after") ? " and before " : " before ", "before");
            case "take_characters" -> "take " + range("from", "character") + " of " + subject;
            case "take_name" -> "take the " + value("part") + " name from " + subject;
            case "take_number" ->
                "take the number from " + subject
                        + (given.path("decimalMark").asText().equals(",") ? " with a decimal comma" : "");
            case "round" ->
                "round " + subject + direction() + optional(" to a multiple of ", "multiple")
                        + optional(" to ", "digits", " significant digits");
            case "scale" ->
                "take " + subject + optional(" times ", "times") + optional(" divided by ", "dividedBy")
                        + optional(" plus ", "plus");
            case "convert_unit", "convert_notation" ->
                "convert " + subject + " from " + value("from") + " to " + value("into");
            case "format_number" -> "write " + subject + " as " + value("format");
            case "rewrite_time" ->
                "write " + subject + optional(", read as ", "from", ",")
                        + optional(" rounded" + direction() + " to ", "round") + optional(" plus ", "add") + " as "
                        + value("format");
            case "parse_time" ->
                "read " + subject + " as a time" + optional(" written as ", "format") + optional(" in ", "zone");
            case "format_time" -> "write " + subject + " as " + value("format") + optional(" in ", "zone");
            case "extract" -> "take what matches " + value("pattern") + " from " + subject;
            case "mask" -> "mask " + subject + optional(" but for the last ", "keepLast", " characters");
            case "hash" -> "hash " + subject;
            case "compute" ->
                "set " + subject + " to " + given.path("expression").asText("…").replaceAll("\\s*\\n\\s*", " ");
            case "lookup" ->
                "look up " + subject + " in the table " + value("table") + " for its column " + value("column");
            case "keep_first" ->
                (given.path("repeats").asText().equals("drop") ? "drop" : "fail") + " repeats of "
                        + (given.has("keys") ? subject : "a whole row");
            case "fail" -> "fail the record with " + value("message");
            default -> listed();
        };
    }

    private String split() {
        String at = given.has("separator") ? " at " + value("separator") : " at spaces";
        return given.has("into")
                ? "split " + subject + at + " into " + value("into")
                : "split " + subject + at + " and take " + range("part", "part");
    }

    private String replaceText() {
        String found = (given.path("match").asText().equals("whole_words") ? "the word " : "")
                + value("find")
                + optional(" through ", "through");
        return given.path("with").asText("").isEmpty()
                ? "remove " + found + " from " + subject
                : "replace " + found + " with " + value("with") + " within " + subject;
    }

    private String takePart() {
        if (!given.has("part")) {
            return "take every " + value("kind") + " in " + subject + optional(", joined by ", "separator");
        }
        return "take " + optional("the text ", "side", " ") + "the " + ordinal("part") + " " + value("kind") + " in "
                + subject;
    }

    /** name (take the last name from it) + ", " + city */
    private String template() {
        try {
            return Join.placesOf(given.path("template").asText()).stream()
                    .map(place -> place.value() instanceof Operand.Literal(JsonNode text)
                            ? text.asText().isEmpty() ? "" : Values.abbreviate(text)
                            : place.value()
                                    + (place.written().isEmpty()
                                            ? ""
                                            : " (" + sequence(place.written().stream(), "it") + ")"))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(" + "));
        } catch (InvalidSpecException flawed) {
            return value("template");
        }
    }

    /** The kind's label and its parameters, for a step that has no sentence of its own. */
    private String listed() {
        return kind.label().toLowerCase(Locale.ROOT)
                + kind.parameters().stream()
                        .filter(parameter -> given.has(parameter.name()))
                        .map(parameter -> parameter.label().toLowerCase(Locale.ROOT) + " " + value(parameter.name()))
                        .collect(Collectors.joining(", ", " (", ")"));
    }

    private String range(String from, String noun) {
        boolean several = given.has("through") && !given.path("through").equals(given.path(from));
        return "the " + ordinal(from) + (several ? " through the " + ordinal("through") : "") + " " + noun;
    }

    private String ordinal(String name) {
        int position = given.path(name).asInt();
        int count = Math.abs(position);
        if (count <= 1) {
            return position == 0 ? "…" : position == 1 ? "first" : "last";
        }
        boolean regular = count % 10 == 0 || count % 10 > 3 || count % 100 / 10 == 1;
        return count + (regular ? "th" : List.of("st", "nd", "rd").get(count % 10 - 1)) + (position < 0 ? " last" : "");
    }

    private String direction() {
        return given.path("direction").asText().equals("nearest") ? "" : optional(" ", "direction");
    }

    private String optional(String before, String name) {
        return optional(before, name, "");
    }

    private String optional(String before, String name, String after) {
        return given.has(name) ? before + value(name) + after : "";
    }

    private String value(String name) {
        JsonNode value = given.path(name);
        if (value.isMissingNode() || value.isNull()) {
            return value.isNull() ? "no value" : "…";
        }
        StepKind.Input input = kind.parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .map(StepKind.Parameter::input)
                .findFirst()
                .orElse(StepKind.Input.KEY);
        return switch (input) {
            case KEY -> ConditionSummary.plain(value);
            case KEYS -> value.valueStream().map(ConditionSummary::plain).collect(Collectors.joining(" and "));
            case CHOICE -> ParameterWords.choice(name, value.asText());
            default -> Values.abbreviate(value);
        };
    }

    private static String capitalised(String text) {
        return text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
