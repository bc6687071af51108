package dev.sluice.domain.read;

import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;

/**
 * Cuts JSON text into values by their brackets, and leaves parsing to Jackson. A parser cannot go on after a fault; this
 * finds where the next record starts, so a broken one costs only itself.
 */
final class JsonValues {
    private final Text text;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder open = new StringBuilder();
    private boolean cut;

    JsonValues(Text text) {
        this.text = text;
    }

    /** Whether the text ended inside a value. */
    boolean wasCut() {
        return cut;
    }

    /** Passes over white space and commas, and shows what comes next. */
    int skipSeparators() throws IOException {
        int c = text.peek();
        while (c != Text.END && (c <= ' ' || c == ',' || c == '\uFEFF')) {
            text.read();
            c = text.peek();
        }
        return c;
    }

    /** Takes a member's name and its colon. */
    String name() throws IOException {
        value.setLength(0);
        keep(text.read());
        string();
        if (skipSeparators() == ':') {
            text.read();
        }
        try {
            return Json.parse(value.toString()).asText();
        } catch (MalformedJsonException e) {
            return value.toString();
        }
    }

    /** The next value's text, cut off just past the limit for a record. With {@code oneLine}, a line end ends it. */
    String next(boolean oneLine) throws IOException {
        value.setLength(0);
        open.setLength(0);
        long column = text.column();
        boolean object = text.peek() == '{';
        int previous = 0;
        for (int c = text.peek(); c != Text.END; c = text.peek()) {
            if (previous != 0 && (oneLine ? c == '\n' || c == '\r' : endsBefore(c, previous, column))) {
                return value.toString().stripTrailing();
            }
            keep(text.read());
            if (c == '"') {
                string();
            } else if ((c == '{' || c == '[') && open.length() < Limits.RECORD_CHARS) {
                open.append((char) c);
            } else if ((c == '}' || c == ']') && close(c) && object && (!oneLine || isAtBoundary())) {
                return value.toString();
            }
            previous = c > ' ' ? c : previous;
        }
        cut |= !open.isEmpty();
        return value.toString().stripTrailing();
    }

    private boolean endsBefore(int c, int previous, long column) {
        if (open.isEmpty()) {
            return c == ',' || c == ']' || c == '}' || c == '\n' || c == '\r';
        }
        if (c == ']') {
            return open.length() == 1 && open.charAt(0) == '{' && (text.isIndenting() && text.column() <= column);
        }
        if (c != '{' || previous == ':') {
            return false;
        }
        // An object where only a name can stand is the next record, if it stands where records do.
        boolean inObject = open.charAt(open.length() - 1) == '{';
        return inObject && (text.isIndenting() ? text.column() <= column : open.length() == 1 && previous == ',');
    }

    /** Whether the rest of the line is empty or another record, and not the remains of this one. */
    private boolean isAtBoundary() throws IOException {
        while (text.peek() == ' ' || text.peek() == '\t' || text.peek() == ',') {
            text.read();
        }
        int c = text.peek();
        return c <= ' ' || c == '{';
    }

    /** Whether that closed the whole value. A brace also closes the lists left open inside its object. */
    private boolean close(int c) {
        while (c == '}' && open.length() > 1 && open.charAt(open.length() - 1) == '[') {
            open.setLength(open.length() - 1);
        }
        if (!open.isEmpty() && (c == '}' || open.charAt(open.length() - 1) == '[')) {
            open.setLength(open.length() - 1);
        }
        return open.isEmpty();
    }

    /** JSON has no line end inside a string, so one that is still open there has lost its quote. */
    private void string() throws IOException {
        boolean escaped = false;
        for (int c = text.peek(); c != Text.END && c != '\n' && c != '\r'; c = text.peek()) {
            keep(text.read());
            if (c == '"' && !escaped) {
                return;
            }
            escaped = c == '\\' && !escaped;
        }
    }

    private void keep(int c) {
        if (value.length() <= Limits.RECORD_CHARS) {
            value.append((char) c);
        }
    }
}
