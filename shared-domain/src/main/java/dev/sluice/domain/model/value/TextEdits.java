package dev.sluice.domain.model.value;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.sluice.domain.json.LowerCaseCode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The operations that change a text as a whole. */
public final class TextEdits {
    private static final Pattern ACCENTS = Pattern.compile("[\\u0300-\\u036F]+");

    private TextEdits() {}

    public enum Match implements LowerCaseCode {
        ANYWHERE,
        WHOLE_WORDS
    }

    /** Replaces each {@code find}, or each stretch from it through the next {@code through}. */
    public record Replace(
            String find,
            @Nullable String with,
            @Nullable String through,
            @Nullable Match match) implements ValueOperation {
        @Override
        public String step() {
            return "replace_text";
        }

        @Override
        public @Nullable String change(String text) {
            var result = new StringBuilder();
            int at = 0;
            for (int start = next(text, 0); start >= 0; start = next(text, at)) {
                int end = through == null ? start + find.length() : text.indexOf(through, start + find.length());
                if (end < 0) {
                    break;
                }
                result.append(text, at, start).append(with == null ? "" : with);
                at = through == null ? end : end + through.length();
                if (result.length() > Math.max(MAX_LENGTH, text.length())) {
                    return null;
                }
            }
            return at == 0 ? text : result.append(text, at, text.length()).toString();
        }

        private int next(String text, int from) {
            int start = text.indexOf(find, from);
            while (match == Match.WHOLE_WORDS
                    && start >= 0
                    && (PartKind.isInsideWord(text, start) || PartKind.isInsideWord(text, start + find.length()))) {
                start = text.indexOf(find, start + 1);
            }
            return start;
        }
    }

    public enum LetterCase implements LowerCaseCode {
        UPPER,
        LOWER,
        /** Each word starts with a capital. */
        TITLE,
        /** Each sentence starts with a capital. */
        SENTENCE
    }

    public record ChangeCase(@JsonProperty("case") LetterCase letterCase) implements ValueOperation {
        @Override
        public String step() {
            return "change_case";
        }

        @Override
        public String change(String text) {
            return switch (letterCase) {
                case UPPER -> text.toUpperCase(Locale.ROOT);
                case LOWER -> text.toLowerCase(Locale.ROOT);
                case TITLE, SENTENCE -> capitalise(text.toLowerCase(Locale.ROOT));
            };
        }

        private String capitalise(String text) {
            var result = new StringBuilder();
            boolean newSentence = true;
            for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
                int c = text.codePointAt(at);
                boolean capital = letterCase == LetterCase.TITLE
                        ? PartKind.startsWord(text, at) || followsOneLetterPrefix(text, at)
                        : newSentence;
                result.appendCodePoint(capital ? Character.toTitleCase(c) : c);
                newSentence = (newSentence && !Character.isLetterOrDigit(c))
                        || (Spaces.isSpace(c) && at > 0 && ".!?".indexOf(text.charAt(at - 1)) >= 0);
            }
            return result.toString();
        }

        /** As the N of O'Neil does. */
        private static boolean followsOneLetterPrefix(String text, int at) {
            return at >= 2
                    && "'’".indexOf(text.charAt(at - 1)) >= 0
                    && "odl".indexOf(text.charAt(at - 2)) >= 0
                    && PartKind.startsWord(text, at - 2);
        }
    }

    /** Trims the text, and leaves one space for each run of white space. */
    public record TidySpaces() implements ValueOperation {
        @Override
        public String step() {
            return "tidy_spaces";
        }

        @Override
        public String change(String text) {
            return String.join(" ", Spans.split(text, null).texts());
        }
    }

    public record RemoveAccents() implements ValueOperation {
        @Override
        public String step() {
            return "remove_accents";
        }

        @Override
        public String change(String text) {
            String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD))
                    .replaceAll("");
            return Normalizer.normalize(plain, Normalizer.Form.NFC);
        }
    }

    public enum End implements LowerCaseCode {
        LEFT,
        RIGHT
    }

    /** Fills a text up to a width with one character, on the left unless {@code side} says otherwise. */
    public record Pad(int width, String with, @Nullable End side) implements ValueOperation {
        @Override
        public String step() {
            return "pad";
        }

        @Override
        public String change(String text) {
            String fill = with.repeat(Math.max(0, width - text.codePointCount(0, text.length())));
            return side == End.RIGHT ? text + fill : fill + text;
        }
    }

    /** Takes out spaces and separators, and puts a separator between each {@code size} characters, counted from a side. */
    public record GroupCharacters(
            int size, @Nullable String separator, @Nullable End side) implements ValueOperation {

        @Override
        public String step() {
            return "group_characters";
        }

        @Override
        public @Nullable String change(String text) {
            String between = separator == null ? " " : separator;
            int[] characters = text.replace(between, "")
                    .codePoints()
                    .filter(c -> !Spaces.isSpace(c))
                    .toArray();
            int shift = side == End.RIGHT ? characters.length % size : 0;
            var grouped = new StringBuilder();
            for (int i = 0; i < characters.length && grouped.length() <= MAX_LENGTH; i++) {
                grouped.append(i > 0 && i % size == shift ? between : "").appendCodePoint(characters[i]);
            }
            return grouped.length() > MAX_LENGTH ? null : grouped.toString();
        }
    }
}
