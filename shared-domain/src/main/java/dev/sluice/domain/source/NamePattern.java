package dev.sluice.domain.source;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import java.text.Normalizer;
import java.util.function.Predicate;

/** Matches file names against a glob, in any letter case and in linear time. */
public final class NamePattern implements Predicate<String> {
    private static final int MOST_CHARACTERS = 500;

    private final Pattern pattern;

    /** Throws an {@link IllegalArgumentException}, with a message for people, if the glob is malformed. */
    public NamePattern(String glob) {
        if (glob.contains("/")) {
            throw new IllegalArgumentException("pattern is for a file's name alone, so it cannot hold a /. Put the"
                    + " folder in path, or set subfolders: true.");
        }
        if (glob.isBlank() || glob.length() > MOST_CHARACTERS) {
            throw new IllegalArgumentException("pattern must have 1 to " + MOST_CHARACTERS + " characters.");
        }
        try {
            pattern = Pattern.compile(toRegex(composed(glob)), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "pattern has a [ or { that is not closed, or a range that runs backwards. Write it like"
                            + " orders-[0-9]*.{csv,zip}.",
                    e);
        }
    }

    @Override
    public boolean test(String name) {
        return pattern.matches(composed(name));
    }

    /** macOS writes an accent as a character of its own. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static String toRegex(String glob) {
        var regex = new StringBuilder();
        boolean inSet = false;
        int openChoices = 0;
        int previous = 0;
        for (int c : glob.codePoints().toArray()) {
            String literal = "\\x{" + Integer.toHexString(c) + "}";
            if (inSet) {
                inSet = c != ']';
                regex.append(
                        c == '!' && previous == '[' ? "^" : c == '-' || c == ']' ? Character.toString(c) : literal);
            } else {
                inSet = c == '[';
                regex.append(
                        switch (c) {
                            case '*' -> ".*";
                            case '?' -> ".";
                            case '[' -> "[";
                            case '{' -> {
                                openChoices++;
                                yield "(?:";
                            }
                            case '}' -> {
                                openChoices--;
                                yield ")";
                            }
                            case ',' -> openChoices > 0 ? "|" : literal;
                            default -> literal;
                        });
            }
            previous = c;
        }
        return regex.toString();
    }
}
