package dev.sluice.domain.format.json;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.TextReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.json.MalformedJsonException;
import java.io.IOException;

/**
 * Splits JSON text into values by their brackets, and leaves parsing to Jackson. A parser cannot continue after an
 * error. This class finds where the next record starts, so that only the broken record fails.
 */
final class JsonValueSplitter {
    private final TextReader text;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder openBrackets = new StringBuilder();
    private boolean multiLine;
    private int previous;
    private int lastItemEnd;
    private boolean truncated;

    JsonValueSplitter(TextReader text) {
        this.text = text;
    }

    /** Whether the text ended inside a value. */
    boolean wasTruncated() {
        return truncated;
    }

    /** Skips white space and commas, and returns the next character without reading it. */
    int skipSeparators() throws IOException {
        int c = text.peek();
        while (c != TextReader.END && (c <= ' ' || c == ',' || c == '\uFEFF')) {
            text.read();
            c = text.peek();
        }
        return c;
    }

    /** Reads a member's name and its colon. */
    String name() throws IOException {
        value.setLength(0);
        append(text.read());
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
        openBrackets.setLength(0);
        multiLine = false;
        long column = text.column();
        boolean object = text.peek() == '{';
        previous = 0;
        for (int c = text.peek(); c != TextReader.END; c = text.peek()) {
            if (previous != 0 && (oneLine ? c == '\n' || c == '\r' : endsBefore(c, column))) {
                return value.toString().stripTrailing();
            }
            multiLine |= c > ' ' && previous != 0 && text.isInIndent();
            append(text.read());
            if (c == '"') {
                string();
            } else if ((c == '{' || c == '[') && openBrackets.length() < ReadLimits.RECORD_CHARS) {
                openBrackets.append((char) c);
            } else if ((c == '}' || c == ']') && close(c) && object && (!oneLine || isAtBoundary())) {
                return value.toString();
            }
            previous = c > ' ' ? c : previous;
            lastItemEnd = c > ' ' && c != ',' ? c : lastItemEnd;
        }
        truncated |= !openBrackets.isEmpty();
        return value.toString().stripTrailing();
    }

    private boolean endsBefore(int c, long column) {
        if (openBrackets.isEmpty()) {
            return c == ',' || c == ']' || c == '}' || c == '\n' || c == '\r';
        }
        if (c == ']') {
            return openBrackets.length() == 1
                    && openBrackets.charAt(0) == '{'
                    && (text.isInIndent() && text.column() <= column);
        }
        if (c != '{' || previous == ':') {
            return false;
        }
        // The record has lost its end if an object starts at the indent of records, where its syntax allows none.
        boolean inObject = openBrackets.charAt(openBrackets.length() - 1) == '{';
        if (!text.isInIndent()) {
            return inObject && openBrackets.length() == 1 && previous == ',';
        }
        return text.column() <= column && (inObject || (!multiLine && "[]}".indexOf(lastItemEnd) < 0));
    }

    /** Whether the rest of the line is empty or another record, and not the remains of this one. */
    private boolean isAtBoundary() throws IOException {
        while (text.peek() == ' ' || text.peek() == '\t' || text.peek() == ',') {
            text.read();
        }
        int c = text.peek();
        return c <= ' ' || c == '{';
    }

    /** Whether the bracket closed the whole value. It also closes any brackets that were left open inside its pair. */
    private boolean close(int c) {
        for (int i = openBrackets.length() - 1; i >= Math.max(0, openBrackets.length() - Json.MAX_RECORD_DEPTH); i--) {
            if (openBrackets.charAt(i) == (c == '}' ? '{' : '[')) {
                openBrackets.setLength(i);
                break;
            }
        }
        return openBrackets.isEmpty();
    }

    /** JSON has no line end inside a string, so one that is still open there has lost its quote. */
    private void string() throws IOException {
        boolean escaped = false;
        for (int c = text.peek(); c != TextReader.END && c != '\n' && c != '\r'; c = text.peek()) {
            append(text.read());
            if (c == '"' && !escaped) {
                return;
            }
            escaped = c == '\\' && !escaped;
        }
    }

    private void append(int c) {
        if (value.length() <= ReadLimits.RECORD_CHARS) {
            value.append((char) c);
        }
    }
}
