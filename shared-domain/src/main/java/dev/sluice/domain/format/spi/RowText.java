package dev.sluice.domain.format.spi;

import static dev.sluice.domain.format.text.TextReader.REPLACEMENT;

import dev.sluice.domain.format.io.ReadLimits;
import dev.sluice.domain.format.text.TextReader;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.Values;
import org.jspecify.annotations.Nullable;

/** The text of one row and the line where it starts. It makes the failures that all text formats have in common. */
public record RowText(long line, String text) {
    private static final int KEPT_OF_LONG_ROW = 10_000;

    public FileRow.Unreadable unreadable(String cause, String advice) {
        return unreadable(cause, "", advice);
    }

    public FileRow.Unreadable unreadable(String cause, String detail, String advice) {
        Problem problem = Problem.of(Problem.Type.UNREADABLE_ROW, cause, advice).withDetail(detail);
        return new FileRow.Unreadable(line, text.replace(TextReader.UNDECODABLE, REPLACEMENT), problem);
    }

    /** Null unless the text is too long, or holds bytes that could not be decoded. */
    public FileRow.@Nullable Unreadable check() {
        if (text.length() > ReadLimits.RECORD_CHARS) {
            return tooLong();
        }
        if (text.indexOf(TextReader.UNDECODABLE) >= 0) {
            return unreadable(
                    "The row holds bytes that are not text in the file's encoding",
                    "Replace each " + REPLACEMENT + " with the right character, or set the file option encoding.");
        }
        return null;
    }

    public FileRow.Unreadable truncated() {
        if (text.length() > ReadLimits.RECORD_CHARS) {
            return tooLong();
        }
        String advice = "Send the whole file again, or put the rest of the record in place of the " + REPLACEMENT + ".";
        return new RowText(line, text + REPLACEMENT).unreadable("The file ends in the middle of this record", advice);
    }

    public FileRow.Unreadable tooDeep() {
        return unreadable(
                "The record is nested more than " + Json.MAX_RECORD_DEPTH + " levels deep",
                "That is the limit. Flatten the record.");
    }

    public FileRow.Unreadable tooManyValues() {
        return unreadable(
                "The record holds more than " + ReadLimits.formatted(ReadLimits.RECORD_VALUES) + " values",
                "That is the limit. Split the record, or set the file option recordPath if it holds many records.");
    }

    private FileRow.Unreadable tooLong() {
        var kept = new RowText(line, Values.truncate(text, KEPT_OF_LONG_ROW) + REPLACEMENT);
        return kept.unreadable(
                "The record is longer than the limit of " + ReadLimits.formatted(ReadLimits.RECORD_CHARS)
                        + " characters",
                "Only its start is kept here. Split it in the file, or set the file option recordPath if it holds many records.");
    }
}
