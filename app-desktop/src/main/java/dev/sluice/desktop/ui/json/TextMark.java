package dev.sluice.desktop.ui.json;

import dev.sluice.domain.json.MalformedJsonException;
import java.util.Locale;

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

    String style() {
        return "mark-" + kind.name().toLowerCase(Locale.ROOT);
    }
}
