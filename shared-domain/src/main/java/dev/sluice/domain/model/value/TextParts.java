package dev.sluice.domain.model.value;

import dev.sluice.domain.json.LowerCaseCode;
import org.jspecify.annotations.Nullable;

/** The operations that take a part of a text. */
public final class TextParts {
    private TextParts() {}

    /** One part between separators, or several with the separators between them. */
    public record Split(
            @Nullable String separator, int part, @Nullable Integer through) implements ValueOperation {
        @Override
        public String step() {
            return "split";
        }

        @Override
        public @Nullable String change(String text) {
            return Spans.split(text, separator).range(part, through == null ? part : through);
        }

        @Override
        public String complaint() {
            return "has too few parts";
        }
    }

    /** Which text is taken, seen from a part. */
    public enum Side implements LowerCaseCode {
        BEFORE,
        AFTER,
        /** The part and all after it. */
        FROM,
        /** The part and all before it. */
        THROUGH
    }

    /** One part of a kind, or the text on one side of it. With no {@code part}, all of them, joined. */
    public record Take(
            PartKind kind,
            @Nullable Integer part,
            @Nullable Side side,
            @Nullable String separator) implements ValueOperation {
        @Override
        public String step() {
            return "take_part";
        }

        @Override
        public @Nullable String change(String text) {
            Spans spans = kind.find(text);
            if (part == null) {
                String between = separator == null ? "" : separator;
                return spans.count() == 0 || (long) spans.count() * between.length() > MAX_LENGTH
                        ? null
                        : String.join(between, spans.texts());
            }
            if (side == null || !spans.has(part)) {
                return spans.range(part, part);
            }
            return Spaces.strip(
                    switch (side) {
                        case BEFORE -> text.substring(0, spans.start(part));
                        case AFTER -> text.substring(spans.end(part));
                        case FROM -> text.substring(spans.start(part));
                        case THROUGH -> text.substring(0, spans.end(part));
                    });
        }

        @Override
        public String complaint() {
            return "has too few parts of the kind " + kind.code();
        }
    }

    /** The text from the first {@code after} to the next {@code before}, or to the end if there is none. */
    public record Between(@Nullable String after, @Nullable String before) implements ValueOperation {
        @Override
        public String step() {
            return "take_between";
        }

        @Override
        public @Nullable String change(String text) {
            int found = after == null ? 0 : text.indexOf(after);
            if (found < 0) {
                return null;
            }
            int start = after == null ? 0 : found + after.length();
            int end = before == null ? -1 : text.indexOf(before, start);
            return Spaces.strip(text.substring(start, end < 0 ? text.length() : end));
        }

        @Override
        public String complaint() {
            return "lacks the text after which the part starts";
        }
    }

    /** The characters from one position through another, as far as the text has them. */
    public record Characters(int from, int through) implements ValueOperation {
        @Override
        public String step() {
            return "take_characters";
        }

        @Override
        public @Nullable String change(String text) {
            int length = text.codePointCount(0, text.length());
            int start = Math.max(0, from < 0 ? length + from : from - 1);
            int end = Math.min(length, through < 0 ? length + through + 1 : through);
            return start >= end
                    ? null
                    : text.substring(text.offsetByCodePoints(0, start), text.offsetByCodePoints(0, end));
        }

        @Override
        public String complaint() {
            return "is too short";
        }
    }

    /** Words are what white space parts. */
    public enum Counted implements LowerCaseCode {
        WORDS,
        CHARACTERS,
        LETTERS,
        DIGITS,
        CAPITALS
    }

    /** Counts words or characters, or else the parts between separators. */
    public record Count(@Nullable Counted kind, @Nullable String separator) implements ValueOperation {

        @Override
        public String step() {
            return "count_parts";
        }

        @Override
        public String change(String text) {
            return Long.toString(
                    switch (kind == null ? Counted.WORDS : kind) {
                        case WORDS -> Spans.split(text, separator).count();
                        case CHARACTERS -> text.codePoints().count();
                        case LETTERS ->
                            text.codePoints().filter(Character::isLetter).count();
                        case DIGITS ->
                            text.codePoints().filter(Character::isDigit).count();
                        case CAPITALS ->
                            text.codePoints().filter(Character::isUpperCase).count();
                    });
        }

        @Override
        public boolean givesNumber() {
            return true;
        }
    }
}
