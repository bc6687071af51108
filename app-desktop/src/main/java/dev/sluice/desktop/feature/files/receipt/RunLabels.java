package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.RunApi.LineStatus;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.raw.RawKeys;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The texts, icons and colours of file runs. */
public final class RunLabels {
    private RunLabels() {}

    public static Badge badge(Status status) {
        Ikon icon = switch (status) {
            case QUEUED -> Feather.CLOCK;
            case RUNNING -> Feather.LOADER;
            case HELD -> Feather.PAUSE_CIRCLE;
            case SUCCEEDED, PARTIAL, REJECTED, CANCELLED, UNDOING, UNDONE ->
                tone(status).icon();
        };
        return new Badge(tone(status), icon, Formats.title(status));
    }

    static Badge badge(LineStatus status) {
        Tone tone = switch (status) {
            case UNFINISHED, SKIPPED -> Tone.NEUTRAL;
            case SUCCEEDED -> Tone.SUCCESS;
            case PARTIAL -> Tone.WARNING;
            case REJECTED -> Tone.DANGER;
        };
        return new Badge(tone, Formats.title(status));
    }

    static Tone tone(Status status) {
        return switch (status) {
            case QUEUED, RUNNING -> Tone.INFO;
            case SUCCEEDED -> Tone.SUCCESS;
            case HELD, PARTIAL -> Tone.WARNING;
            case REJECTED -> Tone.DANGER;
            case CANCELLED, UNDOING, UNDONE -> Tone.NEUTRAL;
        };
    }

    /** The last part of the key: a file's name, or a bulk upload's folder. */
    static String name(Receipt receipt) {
        String key = receipt.file();
        return key.endsWith("/")
                ? "Bulk upload " + RawKeys.fileName(key.substring(0, key.length() - 1))
                : RawKeys.fileName(key);
    }

    /** For example: 1,000 read, 993 delivered, 7 failed */
    static String counts(long read, long delivered, long filtered, long failed) {
        return Formats.count(read) + " read, " + Formats.count(delivered) + " delivered"
                + (filtered == 0 ? "" : ", " + Formats.count(filtered) + " filtered")
                + (failed == 0 ? "" : ", " + Formats.count(failed) + " failed");
    }

    /** What the run waits for an answer to; null if it waits for none. */
    static @Nullable Question question(Receipt receipt) {
        return receipt.status() == Status.HELD ? receipt.question() : null;
    }

    /** The file that asks, within an archive or a bulk upload. Its name leads the run's reason. Empty for a plain file. */
    static String askingMember(Receipt receipt) {
        Question question = receipt.question();
        int end = question == null || receipt.reason() == null
                ? -1
                : receipt.reason().indexOf(": " + question.reason());
        return end < 0 ? "" : Objects.requireNonNull(receipt.reason()).substring(0, end);
    }

    /** What a run that asks has found, and how far it has come. */
    static String holdDetail(Receipt receipt) {
        ColumnMismatch columns = receipt.columns();
        String missing = columns == null || columns.missing().isEmpty()
                ? ""
                : "Missing: " + Formats.names(columns.missing()) + ". ";
        String extra = columns == null || columns.extra().isEmpty()
                ? ""
                : "Not expected: " + Formats.names(columns.extra()) + ". ";
        String member = askingMember(receipt);
        return (member.isEmpty() ? "" : "This is about " + member + ". ")
                + missing
                + extra
                + (receipt.delivered() == 0
                        ? "Nothing is loaded until you answer."
                        : "The run does not finish until you answer.");
    }

    static String outcome(Receipt receipt) {
        Question question = question(receipt);
        if (question != null) {
            return question.title();
        }
        if (receipt.read() == 0 && receipt.reason() != null) {
            return receipt.reason();
        }
        return receipt.status() == Status.QUEUED
                ? "Waiting to start"
                : counts(receipt.read(), receipt.delivered(), receipt.filtered(), receipt.failed());
    }
}
