package dev.sluice.desktop.feature.access;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.util.Optional;
import java.util.stream.IntStream;

/** Makes up a short text that a pattern accepts. It knows the common syntax, and gives up on the rest. */
final class PatternExample {
    private static final int LONGEST = 200;
    private static final Pattern GROUP = Pattern.compile("\\((\\?P?<\\w+>|\\?[a-zA-Z-]*:)?");
    private static final Pattern NO_WIDTH = Pattern.compile("[$^]|\\\\[AbBz]|\\(\\?[a-zA-Z-]+\\)");
    private static final Pattern CHARACTER =
            Pattern.compile("(?s)\\[\\^?]?(\\[:\\w+:]|\\\\.|[^\\]])*]|\\\\[pPx]\\{\\w+}|\\\\.|.");
    private static final Pattern REPEAT = Pattern.compile("(?:[*?+]|\\{(\\d{1,4}),?\\d*})\\??");

    private String rest;

    private PatternExample(String pattern) {
        rest = pattern;
    }

    static Optional<String> of(Pattern pattern) {
        try {
            return Optional.of(new PatternExample(pattern.pattern()).firstChoice())
                    .filter(text -> !text.isBlank() && pattern.matches(text));
        } catch (PatternSyntaxException cutInTheWrongPlace) {
            return Optional.empty();
        }
    }

    /** Reads to the end of the group or of the pattern. */
    private String firstChoice() {
        String first = sequence();
        while (take("|")) {
            sequence();
        }
        take(")");
        return first;
    }

    private String sequence() {
        var text = new StringBuilder();
        while (!rest.isEmpty() && !rest.startsWith("|") && !rest.startsWith(")")) {
            String part = part();
            text.append(part.repeat(take(REPEAT).map(PatternExample::times).orElse(1)));
            text.setLength(Math.min(text.length(), LONGEST));
        }
        return text.toString();
    }

    private String part() {
        if (take(NO_WIDTH).isPresent()) {
            return "";
        }
        return take(GROUP).isPresent()
                ? firstChoice()
                : character(take(CHARACTER).orElseThrow().group());
    }

    /** How often to repeat a part. An optional part is written once, since an empty text counts as no value. */
    private static int times(Matcher repeat) {
        return repeat.group(1) == null ? 1 : Math.max(1, Integer.parseInt(repeat.group(1)));
    }

    private static String character(String pattern) {
        Pattern accepts = Pattern.compile(pattern);
        return IntStream.concat("aA1".chars(), IntStream.rangeClosed(' ', '~'))
                .mapToObj(Character::toString)
                .filter(accepts::matches)
                .findFirst()
                .orElse(pattern);
    }

    private boolean take(String mark) {
        boolean found = rest.startsWith(mark);
        rest = found ? rest.substring(mark.length()) : rest;
        return found;
    }

    private Optional<Matcher> take(Pattern token) {
        Matcher found = token.matcher(rest);
        if (!found.lookingAt()) {
            return Optional.empty();
        }
        rest = rest.substring(found.end());
        return Optional.of(found);
    }
}
