package dev.sluice.domain.format.json;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.TextReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;

/**
 * Cuts JSON text into values by their brackets, and leaves parsing to Jackson. A parser cannot go on after a fault; this
 * finds where the next record starts, so a broken one costs only itself.
 */
final class JsonValueSplitter {
    private final TextReader text;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder open = new StringBuilder();
    private boolean spread;
    private int previous;
    private int lastItemEnd;
    private boolean cut;

    JsonValueSplitter(TextReader text) {
        this.text = text;
    }

    /** Whether the text ended inside a value. */
    boolean wasTruncated() {
        return cut;
    }

    /** Passes over white space and commas, and shows what comes next. */
    int skipSeparators() throws IOException {
        int c = text.peek();
        while (c != TextReader.END && (c <= ' ' || c == ',' || c == '\uFEFF')) {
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
        spread = false;
        long column = text.column();
        boolean object = text.peek() == '{';
        previous = 0;
        for (int c = text.peek(); c != TextReader.END; c = text.peek()) {
            if (previous != 0 && (oneLine ? c == '\n' || c == '\r' : endsBefore(c, column))) {
                return value.toString().stripTrailing();
            }
            spread |= c > ' ' && previous != 0 && text.isInIndent();
            keep(text.read());
            if (c == '"') {
                string();
            } else if ((c == '{' || c == '[') && open.length() < ReadLimits.RECORD_CHARS) {
                open.append((char) c);
            } else if ((c == '}' || c == ']') && close(c) && object && (!oneLine || isAtBoundary())) {
                return value.toString();
            }
            previous = c > ' ' ? c : previous;
            lastItemEnd = c > ' ' && c != ',' ? c : lastItemEnd;
        }
        cut |= !open.isEmpty();
        return value.toString().stripTrailing();
    }

    private boolean endsBefore(int c, long column) {
        if (open.isEmpty()) {
            return c == ',' || c == ']' || c == '}' || c == '\n' || c == '\r';
        }
        if (c == ']') {
            return open.length() == 1 && open.charAt(0) == '{' && (text.isInIndent() && text.column() <= column);
        }
        if (c != '{' || previous == ':') {
            return false;
        }
        // An object that stands where records do is the next one, if only a name or a plain value belongs there.
        boolean inObject = open.charAt(open.length() - 1) == '{';
        if (!text.isInIndent()) {
            return inObject && open.length() == 1 && previous == ',';
        }
        return text.column() <= column && (inObject || (!spread && "[]}".indexOf(lastItemEnd) < 0));
    }

    /** Whether the rest of the line is empty or another record, and not the remains of this one. */
    private boolean isAtBoundary() throws IOException {
        while (text.peek() == ' ' || text.peek() == '\t' || text.peek() == ',') {
            text.read();
        }
        int c = text.peek();
        return c <= ' ' || c == '{';
    }

    /** Whether that closed the whole value. A bracket also closes the few that were left open inside its own. */
    private boolean close(int c) {
        for (int i = open.length() - 1; i >= Math.max(0, open.length() - Json.MAX_RECORD_DEPTH); i--) {
            if (open.charAt(i) == (c == '}' ? '{' : '[')) {
                open.setLength(i);
                break;
            }
        }
        return open.isEmpty();
    }

    /** JSON has no line end inside a string, so one that is still open there has lost its quote. */
    private void string() throws IOException {
        boolean escaped = false;
        for (int c = text.peek(); c != TextReader.END && c != '\n' && c != '\r'; c = text.peek()) {
            keep(text.read());
            if (c == '"' && !escaped) {
                return;
            }
            escaped = c == '\\' && !escaped;
        }
    }

    private void keep(int c) {
        if (value.length() <= ReadLimits.RECORD_CHARS) {
            value.append((char) c);
        }
    }
}
