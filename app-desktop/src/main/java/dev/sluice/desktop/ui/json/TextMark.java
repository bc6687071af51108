package dev.sluice.desktop.ui.json;

import dev.sluice.domain.json.MalformedJsonException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/**
 * A range of text that stands out, from {@code start} up to {@code end}.
 *
 * @param message shown when the pointer rests on the range; may be empty
 */
public record TextMark(int start, int end, Kind kind, String message) {
    public enum Kind {
        ERROR,
        ADDED,
        REMOVED,
        CHANGED
    }

    /** Marks the few characters at which the parser stopped. */
    public static TextMark of(MalformedJsonException fault, String text) {
        int lineStart = 0;
        for (int line = 1; line < fault.line(); line++) {
            lineStart = Math.max(lineStart, text.indexOf('\n', lineStart) + 1);
        }
        int end = Math.min(text.length(), lineStart + fault.column());
        // White space cannot show a mark, so go back to what precedes it.
        while (end > 1 && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        int start = Math.max(0, end - 1);
        while (start > 0 && Character.isLetterOrDigit(text.charAt(start - 1))) {
            start--;
        }
        return new TextMark(start, end, Kind.ERROR, "This is not JSON: " + fault.reason() + ".");
    }

    /** Adds the marks' styles. {@code offset} is where the spans start in the text that the marks refer to. */
    public static StyleSpans<Collection<String>> overlay(
            StyleSpans<Collection<String>> plain, int offset, List<TextMark> marks) {
        StyleSpans<Collection<String>> spans = plain;
        for (TextMark mark : marks) {
            int start = Math.max(0, mark.start() - offset);
            int end = Math.min(plain.length(), mark.end() - offset);
            if (start < end) {
                spans = spans.overlay(marked(start, end, mark), TextMark::both);
            }
        }
        return spans;
    }

    String style() {
        return "mark-" + kind.name().toLowerCase(Locale.ROOT);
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
