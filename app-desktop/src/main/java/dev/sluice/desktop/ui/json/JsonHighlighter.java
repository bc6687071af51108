package dev.sluice.desktop.ui.json;

import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours whole lines of JSON, well-formed or not. No JSON token spans lines, so any run of lines can be done alone. */
final class JsonHighlighter {
    /** Every coloured piece is a node in the scene, so the rest of a very long line stays plain. */
    private static final int COLOURED_WIDTH = 2_000;

    /** One token: a string, with the colon that makes it a key if one follows; a number or a literal; or punctuation. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?<string>\"(?:[^\"\\\\]++|\\\\.?)*+\"?)(?=(?<colon>\\s*:)?)|(?<word>[\\p{L}\\p{Nd}+.-]+)|[^\"\\p{L}\\p{Nd}+.-]+",
            Pattern.DOTALL);

    private JsonHighlighter() {}

    /** {@code offset} is where these lines start in the text that the marks refer to. */
    static StyleSpans<Collection<String>> spans(String lines, int offset, boolean json, List<TextMark> marks) {
        var builder = new StyleSpansBuilder<Collection<String>>();
        builder.add(List.of(), 0);
        int at = 0;
        while (at < lines.length()) {
            int newline = lines.indexOf('\n', at);
            int next = newline < 0 ? lines.length() : newline + 1;
            int coloured = json ? Math.min(next, at + COLOURED_WIDTH) : at;
            Matcher token = TOKEN.matcher(lines).region(at, coloured);
            while (token.find()) {
                builder.add(List.of(style(token)), token.end() - token.start());
            }
            builder.add(List.of(), next - coloured);
            at = next;
        }
        return TextMark.overlay(builder.create(), offset, marks);
    }

    private static String style(Matcher token) {
        if (token.group("string") != null) {
            return token.group("colon") == null ? "json-string" : "json-key";
        }
        if (token.group("word") != null) {
            return Character.isLetter(token.group().charAt(0)) ? "json-literal" : "json-number";
        }
        return "json-punctuation";
    }
}
