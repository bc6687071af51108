package dev.sluice.domain.model.spec;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Reads regular expressions in RE2's syntax. They match in linear time, so no record can stall a pipeline. */
public final class Patterns {
    private static final int MAX_LENGTH = 2000;
    private static final long MAX_REPEATS = 100_000;
    private static final Pattern PLACEHOLDER = Pattern.compile("");

    private Patterns() {}

    public static Pattern parse(Spec spec) {
        String text = spec.text();
        if (text.length() > MAX_LENGTH || expandedSize(text) > MAX_REPEATS) {
            spec.refuse("The pattern is too large. Shorten it, or use + or * in place of long counted repeats.");
            return PLACEHOLDER;
        }
        try {
            return Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            spec.refuse("The pattern is not a regular expression: " + e.getDescription() + ".");
            return PLACEHOLDER;
        }
    }

    /** The pattern's size once its counted repeats are expanded. ((a{999}){999}){999} would fill any heap. */
    private static long expandedSize(String pattern) {
        Deque<Long> outer = new ArrayDeque<>();
        long total = 0;
        long last = 0;
        for (int i = 0; i < pattern.length() && total <= MAX_REPEATS; i++) {
            char c = pattern.charAt(i);
            int end = c == '{' ? pattern.indexOf('}', i) : -1;
            if (end > 0 && pattern.substring(i + 1, end).matches("\\d{1,4}(,\\d{0,4})?")) {
                String[] counts = pattern.substring(i + 1, end).split(",", -1);
                long times = Math.max(
                        1, Long.parseLong(counts[counts.length - 1].isEmpty() ? counts[0] : counts[counts.length - 1]));
                total += last * (times - 1);
                last *= times;
                i = end;
            } else if (c == '(') {
                outer.push(total);
            } else if (c == ')' && !outer.isEmpty()) {
                last = total - outer.pop();
            } else {
                i += c == '\\' ? 1 : 0;
                last = 1;
                total++;
            }
        }
        return total;
    }
}
