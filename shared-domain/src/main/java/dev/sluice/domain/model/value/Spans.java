package dev.sluice.domain.model.value;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The places of a text's parts. Parts count from 1, or back from -1, which is the last. */
public final class Spans {
    private final String text;
    private int[] bounds = new int[16];
    private int count;

    Spans(String text) {
        this.text = text;
    }

    /** The parts between separators. With no separator, those between runs of white space. */
    public static Spans split(String text, @Nullable String separator) {
        var spans = new Spans(text);
        int start = 0;
        if (separator != null) {
            for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
                spans.add(start, end);
                start = end + separator.length();
            }
            spans.add(start, text.length());
            return spans;
        }
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || Spaces.isSpace(text.charAt(at))) {
                if (at > start) {
                    spans.add(start, at);
                }
                start = at + 1;
            }
        }
        return spans;
    }

    public int count() {
        return count;
    }

    /** The text from one part through another, without spaces at its ends. Null if there are no such parts. */
    public @Nullable String range(int first, int last) {
        return has(first) && has(last) && index(first) <= index(last)
                ? Spaces.strip(text.substring(start(first), end(last)))
                : null;
    }

    public List<String> texts() {
        return IntStream.rangeClosed(1, count)
                .mapToObj(part -> text.substring(start(part), end(part)))
                .toList();
    }

    boolean has(int part) {
        return index(part) >= 0 && index(part) < count;
    }

    int start(int part) {
        return bounds[2 * index(part)];
    }

    int end(int part) {
        return bounds[2 * index(part) + 1];
    }

    void add(int start, int end) {
        if (2 * count == bounds.length) {
            bounds = Arrays.copyOf(bounds, 2 * bounds.length);
        }
        bounds[2 * count] = start;
        bounds[2 * count++ + 1] = end;
    }

    private int index(int part) {
        return part < 0 ? count + part : part - 1;
    }
}
