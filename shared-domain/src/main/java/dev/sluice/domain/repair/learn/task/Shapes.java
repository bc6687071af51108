package dev.sluice.domain.repair.learn.task;

import dev.sluice.domain.model.value.PartKind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What values look like, apart from their content. */
public final class Shapes {
    private static final int MAX_LENGTH = 200;

    private Shapes() {}

    /** The text with {@code a} for each run of letters and {@code 9} for each run of digits. */
    public static String of(String text) {
        var shape = new StringBuilder();
        char last = 0;
        for (int i = 0; i < Math.min(text.length(), MAX_LENGTH); i++) {
            char c = text.charAt(i);
            char mark = Character.isLetter(c) ? 'a' : Character.isDigit(c) ? '9' : c;
            if (mark != last || !Character.isLetterOrDigit(c)) {
                shape.append(mark);
            }
            last = mark;
        }
        return shape.toString();
    }

    /** One bit for each kind of character in the text. Spaces do not count, as names and places vary in them. */
    public static long characterKinds(String text) {
        long kinds = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int bit = Character.isDigit(c) ? 0 : Character.isUpperCase(c) ? 1 : Character.isLetter(c) ? 2 : 3 + c % 61;
            kinds |= c == ' ' ? 0 : 1L << bit;
        }
        return kinds;
    }

    /** The runs of letters and the runs of digits. */
    public static List<String> tokens(String text) {
        return Stream.concat(PartKind.LETTERS.find(text).texts().stream(), PartKind.DIGITS.find(text).texts().stream())
                .toList();
    }

    /** Whether the position lies inside a word or a number. */
    public static boolean isInsideToken(String text, int at) {
        if (at <= 0 || at >= text.length()) {
            return false;
        }
        char before = text.charAt(at - 1);
        char after = text.charAt(at);
        return (Character.isDigit(before) && Character.isDigit(after))
                || (Character.isLetter(before) && Character.isLowerCase(after))
                || (Character.isUpperCase(before) && Character.isUpperCase(after));
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
