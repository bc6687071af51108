package dev.sluice.desktop.ui.json;

import java.util.Collection;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Colours whole lines of JSON, well-formed or not. No JSON token spans lines, so any run of lines can be done alone. */
final class JsonHighlighter {
    /** Every coloured piece is a node in the scene, so the rest of a very long line stays plain. */
    private static final int COLOURED_WIDTH = 2_000;

    private JsonHighlighter() {}

    /** {@code offset} is where these lines start in the text that the marks refer to. */
    static StyleSpans<Collection<String>> spans(String lines, int offset, boolean json, List<TextMark> marks) {
        var builder = new StyleSpansBuilder<Collection<String>>();
        builder.add(List.of(), 0);
        int at = 0;
        while (at < lines.length()) {
            int newline = lines.indexOf('\n', at);
            int next = newline < 0 ? lines.length() : newline + 1;
            int coloured = json ? at + colour(lines.substring(at, Math.min(next, at + COLOURED_WIDTH)), builder) : at;
            builder.add(List.of(), next - coloured);
            at = next;
        }
        StyleSpans<Collection<String>> spans = builder.create();
        for (TextMark mark : marks) {
            int start = Math.max(0, mark.start() - offset);
            int end = Math.min(lines.length(), mark.end() - offset);
            if (start < end) {
                spans = spans.overlay(marked(start, end, mark), JsonHighlighter::both);
            }
        }
        return spans;
    }

    private static int colour(String line, StyleSpansBuilder<Collection<String>> builder) {
        int at = 0;
        while (at < line.length()) {
            char first = line.charAt(at);
            int end;
            String style;
            if (first == '"') {
                end = stringEnd(line, at);
                style = line.startsWith(":", skip(line, end, Character::isWhitespace)) ? "json-key" : "json-string";
            } else if (isWordPart(first)) {
                end = skip(line, at, JsonHighlighter::isWordPart);
                style = Character.isLetter(first) ? "json-literal" : "json-number";
            } else {
                end = skip(line, at, c -> c != '"' && !isWordPart(c));
                style = "json-punctuation";
            }
            builder.add(List.of(style), end - at);
            at = end;
        }
        return at;
    }

    private static int stringEnd(String line, int quote) {
        int at = quote + 1;
        while (at < line.length() && line.charAt(at) != '"') {
            at += line.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(line.length(), at + 1);
    }

    private static int skip(String line, int from, IntPredicate skipped) {
        int at = from;
        while (at < line.length() && skipped.test(line.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isWordPart(int c) {
        return Character.isLetterOrDigit(c) || c == '-' || c == '+' || c == '.';
    }

    private static StyleSpans<Collection<String>> marked(int start, int end, TextMark mark) {
        return new StyleSpansBuilder<Collection<String>>()
                .add(List.of(), start)
                .add(List.of(mark.style()), end - start)
                .create();
    }

    private static Collection<String> both(Collection<String> first, Collection<String> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).toList();
    }
}
