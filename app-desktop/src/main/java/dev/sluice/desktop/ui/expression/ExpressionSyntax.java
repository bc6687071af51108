package dev.sluice.desktop.ui.expression;

import dev.sluice.desktop.ui.json.TextMark;
import dev.sluice.domain.model.expression.Expression;
import dev.sluice.domain.model.expression.ExpressionFunction;
import dev.sluice.domain.model.expression.ExpressionToken;
import dev.sluice.domain.model.expression.ExpressionToken.Kind;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The language of the step {@code compute}. */
final class ExpressionSyntax implements Syntax {

    private static final Set<String> WORDS = Set.of("true", "false", "null", "in");
    private static final Pattern WORD_BEFORE = Pattern.compile("(?<![\\p{L}\\p{N}_])[\\p{L}\\p{N}_]*+\\z");
    private static final Pattern WORD_AFTER = Pattern.compile("[\\p{L}\\p{N}_]*+");
    private static final Pattern NAME_IN_QUOTES = Pattern.compile("\\brecord\\[['\"]([^'\"\\n]*+)\\z");
    private static final Pattern REST_OF_QUOTES = Pattern.compile("(?:[^'\"\\n\\[]*+['\"]])?");
    private static final Pattern PATH_AND_DOT =
            Pattern.compile("\\b((?:record|meta)(?:\\.\\w++|\\['(?:[^'\\\\]++|\\\\.)*+'])*+)\\.\\z");
    private static final Pattern NO_FIELD = Pattern.compile("there is no field (.+?)\\.?$");

    @Override
    public List<Colour> colours(String text) {
        List<ExpressionToken> tokens = ExpressionToken.split(text);
        return IntStream.range(0, tokens.size())
                .mapToObj(i -> new Colour(tokens.get(i).start(), tokens.get(i).end(), style(tokens, i)))
                .toList();
    }

    @Override
    public Optional<TextMark> check(String text) {
        return Expression.check(text)
                .map(fault -> new TextMark(fault.start(), fault.end(), TextMark.Kind.ERROR, fault.message()));
    }

    @Override
    public List<Completion> complete(String text, int caret, List<FieldKey> fields, boolean asked) {
        String before = text.substring(0, caret);
        Matcher quoted = NAME_IN_QUOTES.matcher(before);
        if (quoted.find()) {
            int end = endOf(REST_OF_QUOTES, text, caret);
            return Completion.matching(fields.stream().map(key -> field(key, quoted.start(), end)), quoted.group(1));
        }
        List<ExpressionToken> tokens = ExpressionToken.split(before);
        Matcher word = WORD_BEFORE.matcher(before);
        if (!word.find() || (!tokens.isEmpty() && endsInLiteral(tokens, caret))) {
            return List.of();
        }
        int start = word.start();
        int end = endOf(WORD_AFTER, text, caret);
        if (before.startsWith(".", start - 1)) {
            return Completion.matching(afterDot(before.substring(0, start), end, fields), word.group());
        }
        if (!asked && (word.group().isEmpty() || WORDS.contains(word.group()))) {
            return List.of();
        }
        return Completion.matching(
                Stream.concat(
                        fields.stream().map(key -> field(key, start, end)),
                        calls().map(function -> call(function, start, end, function.followsValue()))),
                word.group());
    }

    @Override
    public Completion field(FieldKey field, int start, int end) {
        return Completion.of(
                field.toString().replaceFirst("^\\$\\.", ""), "field", start, end, Expression.reference(field));
    }

    @Override
    public List<Completion> functions(String text, int start, int end) {
        String selected = text.substring(start, end);
        boolean lacksValue = !text.substring(0, end).matches("(?s).*[\\w'\")\\]]\\s*");
        return ExpressionFunction.ALL.stream()
                .map(function -> {
                    boolean wraps = function.isCall() && !function.followsValue();
                    String outline = wraps
                            ? function.outline().replace("()", "(" + selected + ")")
                            : selected + function.outline();
                    int caret = wraps
                            ? outline.length() - 1
                            : lacksValue ? 0 : selected.length() + firstGap(function.outline());
                    String example = function.example() + "  →  " + function.result();
                    return new Completion(function.heading(), function.purpose(), example, start, end, outline, caret);
                })
                .toList();
    }

    @Override
    public String examplesNote() {
        return "Examples are for " + ExpressionFunction.EXAMPLE_RECORD;
    }

    @Override
    public Optional<TextMark> locate(String text, String failure) {
        Matcher missing = NO_FIELD.matcher(failure);
        if (!missing.find()) {
            return Optional.empty();
        }
        List<ExpressionToken> tokens = ExpressionToken.split(text);
        return IntStream.range(0, tokens.size())
                .filter(i -> namesField(tokens, i))
                .mapToObj(tokens::get)
                .filter(token -> token.text().replaceAll("^['\"]|['\"]$", "").equals(missing.group(1)))
                .map(token -> new TextMark(token.start(), token.end(), TextMark.Kind.ERROR, failure))
                .findFirst();
    }

    /** {@code before} ends in the dot. */
    private Stream<Completion> afterDot(String before, int end, List<FieldKey> fields) {
        Stream<Completion> methods = calls().filter(ExpressionFunction::followsValue)
                .map(function -> call(function, before.length() - 1, end, false));
        Matcher path = PATH_AND_DOT.matcher(before);
        if (!path.find()) {
            return methods;
        }
        String owner = path.group(1);
        if (owner.equals("meta")) {
            return Metadata.NAMES.stream().map(name -> Completion.of(name, "metadata", before.length(), end, name));
        }
        Stream<Completion> inner = fields.stream()
                .map(key -> field(key, path.start(), end))
                .filter(offer ->
                        offer.text().startsWith(owner + ".") || offer.text().startsWith(owner + "["));
        return owner.equals("record") ? inner : Stream.concat(inner, methods);
    }

    private static Stream<ExpressionFunction> calls() {
        return ExpressionFunction.ALL.stream().filter(ExpressionFunction::isCall);
    }

    private static Completion call(ExpressionFunction function, int start, int end, boolean lacksValue) {
        String outline = function.outline();
        boolean takesNothing = function.followsValue() && function.example().endsWith("()");
        int caret = lacksValue ? 0 : takesNothing ? outline.length() : firstGap(outline);
        return new Completion("", function.name(), function.purpose(), start, end, outline, caret);
    }

    /** Where the first argument is to be typed. */
    private static int firstGap(String outline) {
        Matcher gap = Pattern.compile("(?<=')'|[\\])]").matcher(outline);
        return gap.find() ? gap.start() : outline.length();
    }

    private static boolean endsInLiteral(List<ExpressionToken> tokens, int caret) {
        ExpressionToken last = tokens.getLast();
        boolean decimalPoint = last.is(".")
                && tokens.size() > 1
                && tokens.get(tokens.size() - 2).kind() == Kind.NUMBER;
        return last.end() == caret && (decimalPoint || (last.kind() != Kind.NAME && last.kind() != Kind.SIGN));
    }

    private static int endOf(Pattern pattern, String text, int from) {
        Matcher found = pattern.matcher(text).region(from, text.length());
        return found.lookingAt() ? found.end() : from;
    }

    private static boolean namesField(List<ExpressionToken> tokens, int i) {
        return switch (tokens.get(i).kind()) {
            case NAME -> is(tokens, i - 1, ".") && !is(tokens, i + 1, "(");
            case TEXT -> is(tokens, i - 1, "[") && (is(tokens, i - 2, "record") || is(tokens, i - 2, "]"));
            default -> false;
        };
    }

    private static String style(List<ExpressionToken> tokens, int i) {
        ExpressionToken token = tokens.get(i);
        if (namesField(tokens, i)) {
            return "json-key";
        }
        return switch (token.kind()) {
            case TEXT, UNCLOSED -> "json-string";
            case NUMBER -> "json-number";
            case COMMENT, SIGN -> "json-punctuation";
            case NAME ->
                WORDS.contains(token.text())
                        ? "json-literal"
                        : token.is("record") || token.is("meta") ? "json-punctuation" : "name";
        };
    }

    private static boolean is(List<ExpressionToken> tokens, int i, String text) {
        return i >= 0 && i < tokens.size() && tokens.get(i).is(text);
    }
}
