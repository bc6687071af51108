package dev.sluice.domain.model.expression;

import dev.cel.common.CelIssue;
import dev.sluice.domain.model.record.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is wrong with an expression in plain words, and the text from {@code start} up to {@code end} that it is about. */
public record ExpressionFault(int start, int end, String message) {

    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']+)'");
    private static final Pattern NO_OVERLOAD =
            Pattern.compile("no matching overload for '([^']+)' applied to '([^']*)'");
    private static final Map<String, String> TYPES = Map.of(
            "string", "text",
            "int", "a whole number",
            "double", "a number",
            "bool", "true or false",
            "dyn", "a field",
            "null", "null",
            "list", "a list",
            "map", "an object");

    /** What people who know spreadsheets or SQL write, and what an expression has in its place. */
    private static final Map<String, String> HABITS = Map.of(
            "=", "Compare with ==, and leave out a leading =.",
            "&", "Join text with +, and conditions with &&.",
            "|", "Write || for \"or\".",
            "and", "Write && for \"and\".",
            "or", "Write || for \"or\".",
            "if", "Write a choice as condition ? one : other.");

    static ExpressionFault of(String text, CelIssue issue) {
        List<ExpressionToken> tokens = ExpressionToken.split(text).stream()
                .filter(token -> token.kind() != ExpressionToken.Kind.COMMENT)
                .toList();
        if (tokens.isEmpty()) {
            return new ExpressionFault(0, text.length(), "Write an expression, such as record.price * 2.");
        }
        if (text.codePointCount(0, text.length()) > CelEnvironment.MAX_LENGTH) {
            return new ExpressionFault(
                    CelEnvironment.MAX_LENGTH,
                    text.length(),
                    "An expression may have " + CelEnvironment.MAX_LENGTH + " characters. Use two steps.");
        }
        return unbalanced(tokens).orElseGet(() -> reported(tokens, offset(text, issue), issue.getMessage()));
    }

    private static Optional<ExpressionFault> unbalanced(List<ExpressionToken> tokens) {
        Deque<ExpressionToken> open = new ArrayDeque<>();
        for (ExpressionToken token : tokens) {
            if (token.kind() == ExpressionToken.Kind.UNCLOSED) {
                return Optional.of(at(token, "This text needs its closing quote."));
            } else if (OPENING.contains(token.text())) {
                open.push(token);
            } else if (CLOSING.contains(token.text())) {
                if (open.isEmpty()) {
                    return Optional.of(at(token, "This " + token.text() + " closes nothing. Remove it."));
                }
                if (!token.is(closing(open.getFirst()))) {
                    break;
                }
                open.pop();
            }
        }
        return Optional.ofNullable(open.peek())
                .map(token -> at(token, "This " + token.text() + " needs its closing " + closing(token) + "."));
    }

    private static ExpressionFault reported(List<ExpressionToken> tokens, int offset, String report) {
        int index = (int) tokens.stream().filter(token -> token.end() <= offset).count();
        if (index == tokens.size()) {
            ExpressionToken last = tokens.getLast();
            return at(last, "The expression is not finished. Something must follow " + shown(last) + ".");
        }
        // The compiler places a call at its bracket.
        boolean call =
                index > 0 && tokens.get(index).is("(") && tokens.get(index - 1).kind() == ExpressionToken.Kind.NAME;
        ExpressionToken token = tokens.get(call ? index - 1 : index);
        String habit = HABITS.get(token.text().toLowerCase(Locale.ROOT));
        Matcher undeclared = UNDECLARED.matcher(report);
        Matcher overload = NO_OVERLOAD.matcher(report);
        if (habit != null) {
            return at(token, habit);
        } else if (undeclared.find()) {
            return at(token, call ? unknownFunction(token.text()) : unknownName(undeclared.group(1)));
        } else if (overload.find()) {
            return at(token, misused(token, overload.group(2)));
        } else if (report.contains("has()")) {
            return at(token, "Write has(record.name), or for a name with spaces, 'a name' in record.");
        } else if (!report.matches("(?s)(mismatched|extraneous|no viable|missing|token recog).*")) {
            return at(token, "The expression is wrong here: " + Values.truncate(report, 200) + ".");
        } else if (token.kind() == ExpressionToken.Kind.NAME && followsRecord(tokens, index)) {
            return unquoted(token, token, token.text());
        } else if (token.kind() == ExpressionToken.Kind.NAME && followsRecord(tokens, index - 1)) {
            return unquoted(tokens.get(index - 1), token, tokens.get(index - 1).text() + " " + token.text());
        }
        return at(token, shown(token) + " is not expected here. A value or a sign such as + may be missing before it.");
    }

    private static boolean followsRecord(List<ExpressionToken> tokens, int index) {
        return index >= 2
                && tokens.get(index - 1).is(".")
                && tokens.get(index - 2).is(CelEnvironment.RECORD);
    }

    private static ExpressionFault unquoted(ExpressionToken first, ExpressionToken last, String name) {
        return new ExpressionFault(first.start(), last.end(), "Write such a name in brackets: record['" + name + "'].");
    }

    private static String unknownName(String name) {
        return "Nothing is called '" + name + "'. Write a field as record." + name + ", and text in quotes.";
    }

    private static String unknownFunction(String name) {
        return "There is no function " + name + "."
                + ExpressionFunction.ALL.stream()
                        .filter(known -> known.name().regionMatches(true, 0, name, 0, Math.min(4, name.length())))
                        .findFirst()
                        .map(known -> " Try " + known.name() + ", as in " + known.example() + ".")
                        .orElse("");
    }

    private static String misused(ExpressionToken token, String types) {
        String given = Stream.of(
                        types.replaceAll("(?<=list|map)\\([^()]*\\)", "").split("\\W+"))
                .filter(type -> !type.isEmpty())
                .map(type -> TYPES.getOrDefault(type, "a " + type))
                .collect(Collectors.joining(" and "));
        if (token.is("?")) {
            return "? needs a condition before it, and two results of one type after it.";
        }
        return token.text() + " cannot take " + (given.isEmpty() ? "nothing" : given) + ". "
                + ExpressionFunction.ALL.stream()
                        .filter(known -> known.isCall() && token.is(known.name()))
                        .findFirst()
                        .map(known -> "Write it as in " + known.example() + ".")
                        .orElse("Convert a value with string() or double().");
    }

    /** The compiler counts lines from 1, and code points within a line from 0. */
    private static int offset(String text, CelIssue issue) {
        int lineStart = 0;
        for (int line = 1; line < issue.getSourceLocation().getLine(); line++) {
            lineStart = Math.max(lineStart, text.indexOf('\n', lineStart) + 1);
        }
        int column =
                Math.clamp(issue.getSourceLocation().getColumn(), 0, text.codePointCount(lineStart, text.length()));
        return text.offsetByCodePoints(lineStart, column);
    }

    private static String closing(ExpressionToken opening) {
        return String.valueOf(CLOSING.charAt(OPENING.indexOf(opening.text())));
    }

    private static String shown(ExpressionToken token) {
        return "\"" + Values.truncate(token.text(), 30) + "\"";
    }

    private static ExpressionFault at(ExpressionToken token, String message) {
        return new ExpressionFault(token.start(), token.end(), message);
    }
}
