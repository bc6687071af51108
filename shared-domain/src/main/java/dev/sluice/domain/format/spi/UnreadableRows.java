package dev.sluice.domain.format.spi;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.TextReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import org.jspecify.annotations.Nullable;

/** The ways in which a row cannot be read. */
public final class UnreadableRows {

    private static final int KEPT_OF_TOO_LONG = 10_000;

    private UnreadableRows() {}

    public static FileRow.Unreadable of(long line, String text, String cause, String detail, String advice) {
        return new FileRow.Unreadable(
                line,
                text.replace(TextReader.BAD, TextReader.REPLACEMENT),
                Problem.of(Problem.Type.UNREADABLE_ROW, cause, advice).withDetail(detail));
    }

    /** What is wrong with a record's text in any format, if anything is. */
    public static FileRow.@Nullable Unreadable check(long line, String text) {
        if (text.length() > ReadLimits.RECORD_CHARS) {
            return of(
                    line,
                    Values.truncate(text, KEPT_OF_TOO_LONG) + TextReader.REPLACEMENT,
                    "The record is longer than the limit of " + ReadLimits.formatted(ReadLimits.RECORD_CHARS)
                            + " characters",
                    "",
                    "Only its start is kept here. Split it in the file, or set the file option recordPath if it holds many records.");
        }
        if (text.indexOf(TextReader.BAD) >= 0) {
            return of(
                    line,
                    text,
                    "The row holds bytes that are not text in the file's encoding",
                    "",
                    "Replace each " + TextReader.REPLACEMENT
                            + " with the right character, or set the file option encoding.");
        }
        return null;
    }

    public static FileRow.Unreadable truncated(long line, String text) {
        FileRow.Unreadable worse = text.length() > ReadLimits.RECORD_CHARS ? check(line, text) : null;
        return worse != null
                ? worse
                : of(
                        line,
                        text + TextReader.REPLACEMENT,
                        "The file ends in the middle of this record",
                        "",
                        "Send the whole file again, or put the rest of the record in place of the "
                                + TextReader.REPLACEMENT + ".");
    }

    public static FileRow.Unreadable stillIncomplete(long line, String text) {
        return of(
                line,
                text,
                "Part of the row is missing",
                "",
                "Replace each " + TextReader.REPLACEMENT + " with what the file should have held there.");
    }

    public static FileRow.Unreadable tooDeep(long line, String text) {
        return of(
                line,
                text,
                "The record is nested more than " + Json.MAX_RECORD_DEPTH + " levels deep",
                "",
                "That is the limit. Flatten the record.");
    }

    public static FileRow.Unreadable tooManyValues(long line, String text) {
        return of(
                line,
                text,
                "The record holds more than " + ReadLimits.formatted(ReadLimits.RECORD_VALUES) + " values",
                "",
                "That is the limit. Split the record, or set the file option recordPath if it holds many records.");
    }
}
