package dev.sluice.domain.model.expression;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One piece of an expression's text, from {@code start} up to {@code end}. The expression need not be well formed. */
public record ExpressionToken(Kind kind, int start, int end, String text) {

    private static final Pattern TOKEN = Pattern.compile("(?<COMMENT>//.*)"
            + "|(?<TEXT>(?s:'''.*?'''|\"\"\".*?\"\"\")|[rR](?:'[^'\\n]*+'|\"[^\"\\n]*+\")"
            + "|'(?:[^'\\\\\\n]++|\\\\.)*+'|\"(?:[^\"\\\\\\n]++|\\\\.)*+\")"
            + "|(?<UNCLOSED>['\"].*)"
            + "|(?<NUMBER>\\d\\w*+(?:\\.\\d\\w*+)?)"
            + "|(?<NAME>[\\p{L}_][\\p{L}\\p{N}_]*+)"
            + "|(?<SIGN>[=!<>]=|&&|\\|\\||\\S)");

    public enum Kind {
        COMMENT,
        TEXT,
        /** Text whose closing quote is missing. It runs to the end of its line. */
        UNCLOSED,
        NUMBER,
        NAME,
        SIGN
    }

    /** Everything but the white space. */
    public static List<ExpressionToken> split(String expression) {
        return TOKEN.matcher(expression)
                .results()
                .map(found -> new ExpressionToken(
                        Stream.of(Kind.values())
                                .filter(kind -> found.start(kind.name()) >= 0)
                                .findFirst()
                                .orElseThrow(),
                        found.start(),
                        found.end(),
                        found.group()))
                .toList();
    }

    public boolean is(String other) {
        return text.equals(other);
    }
}
