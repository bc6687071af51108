package dev.sluice.domain.model.value;

import dev.sluice.domain.json.LowerCaseCode;
import java.util.function.IntPredicate;

/** The kinds of part that can be found in text without naming a separator. */
public enum PartKind implements LowerCaseCode {
    /** A run of letters and digits. */
    WORD,
    LETTERS,
    DIGITS,
    /** Digits with the points and commas between them, and with a minus sign that follows no word. */
    NUMBER,
    /** A capital and the small letters after it. */
    CAPITALISED,
    /** A run of capitals that no small letter follows. */
    CAPITALS,
    /** One capital letter. */
    CAPITAL,
    /** The letter or digit with which a word starts. */
    INITIAL,
    /** A run of anything but letters, digits and spaces. */
    SYMBOLS;

    public Spans find(String text) {
        var spans = new Spans(text);
        int at = 0;
        while (at < text.length()) {
            int end = end(text, at);
            if (end > at) {
                spans.add(at, end);
            }
            at = end > at ? end : at + Character.charCount(text.codePointAt(at));
        }
        return spans;
    }

    /** Where the part that starts here ends, which is here if none does. */
    private int end(String text, int at) {
        int first = text.codePointAt(at);
        int next = at + Character.charCount(first);
        return switch (this) {
            case WORD -> skip(text, at, PartKind::isInWord);
            case LETTERS -> skip(text, at, c -> isInWord(c) && !Character.isDigit(c));
            case DIGITS -> skip(text, at, Character::isDigit);
            case NUMBER -> numberEnd(text, at);
            case CAPITALISED ->
                Character.isUpperCase(first) && is(text, next, Character::isLowerCase)
                        ? skip(text, next, Character::isLowerCase)
                        : at;
            case CAPITALS -> {
                int end = skip(text, at, Character::isUpperCase);
                yield end > at && is(text, end, Character::isLowerCase) ? text.offsetByCodePoints(end, -1) : end;
            }
            case CAPITAL -> Character.isUpperCase(first) ? next : at;
            case INITIAL -> isInWord(first) && startsWord(text, at) ? next : at;
            case SYMBOLS -> skip(text, at, c -> !isInWord(c) && !Spaces.isSpace(c));
        };
    }

    /** The s of "John's" starts no word. */
    static boolean startsWord(String text, int at) {
        int before = at == 0 ? ' ' : text.codePointBefore(at);
        return !isInWord(before) && !((before == '\'' || before == '’') && is(text, at - 2, Character::isLetter));
    }

    static boolean isInsideWord(String text, int at) {
        return at > 0 && isInWord(text.codePointBefore(at)) && is(text, at, PartKind::isInWord);
    }

    private static int numberEnd(String text, int at) {
        boolean apart = !is(text, at - 1, c -> isInWord(c) || c == '.');
        int end = apart && text.charAt(at) == '-' ? at + 1 : at;
        end += apart && is(text, end, c -> c == '.') ? 1 : 0;
        if (!is(text, end, Character::isDigit)) {
            return at;
        }
        end = skip(text, end, Character::isDigit);
        while (is(text, end, c -> c == '.' || c == ',') && is(text, end + 1, Character::isDigit)) {
            end = skip(text, end + 1, Character::isDigit);
        }
        return end;
    }

    private static boolean isInWord(int c) {
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }

    private static boolean is(String text, int at, IntPredicate test) {
        return at >= 0 && at < text.length() && test.test(text.codePointAt(at));
    }

    private static int skip(String text, int start, IntPredicate test) {
        int at = start;
        while (is(text, at, test)) {
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }
}
