package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.model.step.Join;
import dev.sluice.domain.model.step.StepKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The language of the step {@code join}: text with places for fields, whose values can pass through steps. */
final class TemplateSyntax implements Syntax {

    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern PLACE =
            Pattern.compile("\\{\\{(?:" + QUOTED + "|\\['(?:[^'\\\\]++|\\\\.)*+']|(?!\\{\\{|}})(?s:.))*+(?:}})?");
    private static final Pattern PIECE = Pattern.compile(
            "(?<field>(?<=\\{\\{)[^|}\"]++)|(?<text>" + QUOTED + ")|(?<number>(?<!\\w)-?\\d[\\d.]*+)|\\{\\{|}}|\\|");
    private static final Pattern BEGUN_FIELD = Pattern.compile("\\{\\{\\s*+([^|{}\"]*+)\\z");
    private static final Pattern BEGUN_STEP = Pattern.compile("\\{\\{[^}]*\\|\\s*+(\\w*+)\\z");
    private static final Pattern REST_OF_PLACE = Pattern.compile("[^|{}]*+}}");

    /** Parameters to start from, for the steps that need some. */
    private static final Map<String, String> ARGUMENTS = Map.ofEntries(
            Map.entry("split", " \",\" 1"),
            Map.entry("replace_text", " \"old\" \"new\""),
            Map.entry("change_case", " \"upper\""),
            Map.entry("pad", " 5 \"0\""),
            Map.entry("group_characters", " 4"),
            Map.entry("take_quantity", " \"cm\""),
            Map.entry("remainder", " 12"),
            Map.entry("time_between", " \"days\""),
            Map.entry("take_part", " \"word\" 1"),
            Map.entry("take_between", " \"(\" \")\""),
            Map.entry("take_characters", " 1 3"),
            Map.entry("take_name", " \"last\""),
            Map.entry("take_number", " \".\""),
            Map.entry("round", " 0.01"),
            Map.entry("scale", " 100"),
            Map.entry("convert_unit", " \"fahrenheit\" \"celsius\""),
            Map.entry("convert_notation", " \"decimal\" \"roman\""),
            Map.entry("format_number", " \"#,##0.00\""),
            Map.entry("rewrite_time", " \"d MMM yyyy\""));

    @Override
    public List<Colour> colours(String text) {
        return PLACE.matcher(text)
                .results()
                .flatMap(place ->
                        PIECE.matcher(text).region(place.start(), place.end()).results())
                .map(piece -> new Colour(piece.start(), piece.end(), style(piece)))
                .toList();
    }

    @Override
    public Optional<TextMark> check(String text) {
        if (text.isEmpty()) {
            return Optional.of(
                    new TextMark(0, 0, TextMark.Kind.ERROR, "Write text and fields, such as {{zip}} {{city}}."));
        }
        return fault(text, 0)
                .map(whole -> PLACE.matcher(text)
                        .results()
                        .flatMap(place -> fault(place.group(), place.start()).stream())
                        .findFirst()
                        .orElse(whole));
    }

    @Override
    public List<Completion> complete(String text, int caret, List<FieldKey> fields, boolean asked) {
        String before = text.substring(0, caret);
        Matcher rest = REST_OF_PLACE.matcher(text).region(caret, text.length());
        Matcher field = BEGUN_FIELD.matcher(before);
        Matcher step = BEGUN_STEP.matcher(before);
        if (field.find() && !text.substring(caret).matches("(?s)[^|{}]*+\\|.*")) {
            int end = rest.lookingAt() ? rest.end() : caret;
            return Completion.matching(fields.stream().map(key -> field(key, field.start(), end)), field.group(1));
        }
        if (step.find()) {
            return Completion.matching(
                    Join.CALLABLE.stream()
                            .map(kind -> Completion.of(kind.name(), kind.label(), step.start(1), caret, call(kind))),
                    step.group(1));
        }
        return asked
                        && placeAt(text, caret)
                                .filter(place -> caret < place.end())
                                .isEmpty()
                ? fields.stream().map(key -> field(key, caret, caret)).toList()
                : List.of();
    }

    @Override
    public Completion field(FieldKey field, int start, int end) {
        return Completion.of(field.toString(), "field", start, end, Join.place(field, List.of()));
    }

    /** A step joins the place that the caret is in or has just left, and else starts a new one. */
    @Override
    public List<Completion> functions(String text, int start, int end) {
        Optional<Integer> closing =
                placeAt(text, end).map(place -> place.group().endsWith("}}") ? place.end() - 2 : place.end());
        return Join.CALLABLE.stream()
                .map(kind -> {
                    String call = " | " + call(kind);
                    String example = "{{field" + call + "}}";
                    return closing.map(at -> Completion.of(kind.label(), example, at, at, call))
                            .orElse(new Completion("", kind.label(), example, end, end, "{{" + call + "}}", 2));
                })
                .toList();
    }

    @Override
    public String examplesNote() {
        return "A field's value passes through its steps from left to right.";
    }

    private static Optional<MatchResult> placeAt(String text, int caret) {
        return PLACE.matcher(text)
                .results()
                .filter(place -> place.start() < caret && caret <= place.end())
                .findFirst();
    }

    private static String call(StepKind kind) {
        return kind.name() + ARGUMENTS.getOrDefault(kind.name(), "");
    }

    private static Optional<TextMark> fault(String template, int offset) {
        try {
            Join.placesOf(template);
            return Optional.empty();
        } catch (InvalidSpecException flawed) {
            return Optional.of(new TextMark(
                    offset,
                    offset + template.length(),
                    TextMark.Kind.ERROR,
                    flawed.flaws().getFirst().message()));
        }
    }

    private static String style(MatchResult piece) {
        if (piece.group("field") != null) {
            return "json-key";
        }
        if (piece.group("text") != null) {
            return "json-string";
        }
        return piece.group("number") != null ? "json-number" : "json-punctuation";
    }
}
