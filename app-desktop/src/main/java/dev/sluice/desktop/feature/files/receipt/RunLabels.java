package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.feature.files.undo.UndoLabels;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Line;
import dev.sluice.domain.api.RunApi.LineStatus;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.raw.RawKeys;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The texts, icons and colours of file runs. */
public final class RunLabels {
    static final String LOADED_BEFORE = "This was loaded before";
    static final String SAME_RECORDS = "Are these the records that were corrected before?";

    private RunLabels() {}

    static Badge badge(Receipt receipt) {
        return isUndoPaused(receipt)
                ? new Badge(Tone.WARNING, Feather.PAUSE_CIRCLE, "Undo paused")
                : badge(receipt.status(), receipt.hasNothingLeftOpen());
    }

    /** {@code nothingLeftOpen} is as in {@link Receipt#hasNothingLeftOpen}. */
    public static Badge badge(Status status, boolean nothingLeftOpen) {
        if (nothingLeftOpen) {
            return nothingOpen();
        }
        Ikon icon = switch (status) {
            case QUEUED -> Feather.CLOCK;
            case RUNNING, UNDOING -> Feather.LOADER;
            case UNDONE -> Feather.ROTATE_CCW;
            case HELD -> Feather.PAUSE_CIRCLE;
            case SUCCEEDED, PARTIAL, REJECTED, CANCELLED -> tone(status).icon();
        };
        return new Badge(tone(status), icon, Formats.title(status));
    }

    static Badge badge(LineStatus status, boolean nothingLeftOpen) {
        if (nothingLeftOpen && status == LineStatus.PARTIAL) {
            return nothingOpen();
        }
        Tone tone = switch (status) {
            case UNFINISHED, SKIPPED -> Tone.NEUTRAL;
            case SUCCEEDED -> Tone.SUCCESS;
            case PARTIAL -> Tone.WARNING;
            case REJECTED -> Tone.DANGER;
        };
        return new Badge(tone, Formats.title(status));
    }

    private static Badge nothingOpen() {
        return new Badge(Tone.SUCCESS, "Nothing open");
    }

    static Tone tone(Status status) {
        return switch (status) {
            case QUEUED, RUNNING, UNDOING -> Tone.INFO;
            case SUCCEEDED -> Tone.SUCCESS;
            case HELD, PARTIAL -> Tone.WARNING;
            case REJECTED -> Tone.DANGER;
            case CANCELLED, UNDONE -> Tone.NEUTRAL;
        };
    }

    static String name(Receipt receipt) {
        return (receipt.file().endsWith("/") ? "Bulk upload " : "") + receipt.name();
    }

    static String name(Line line) {
        return line.entry() == null ? RawKeys.fileName(line.file()) : line.entry();
    }

    static boolean isOneFile(Receipt receipt) {
        return receipt.fileCount() == 1
                && receipt.files().stream()
                        .allMatch(line -> line.entry() == null && line.file().equals(receipt.file()));
    }

    static boolean isDuplicate(Receipt receipt) {
        return receipt.status() == Status.HELD && receipt.hold() == Hold.DUPLICATE;
    }

    static boolean isTakenBack(Receipt receipt) {
        return receipt.status() == Status.UNDOING || receipt.status() == Status.UNDONE;
    }

    private static boolean isSkipped(Receipt receipt) {
        return receipt.status() == Status.SUCCEEDED
                && isOneFile(receipt)
                && receipt.files().stream().anyMatch(line -> line.status() == LineStatus.SKIPPED);
    }

    static boolean isUndoPaused(Receipt receipt) {
        return receipt.undo() != null && receipt.undo().status() == UndoApi.Status.PAUSED;
    }

    /** What the counts do not say of the run's state, with the next step; null if there is nothing to add. */
    static @Nullable Message state(Receipt receipt) {
        if (receipt.replacedBy() != null) {
            return new Message(Tone.NEUTRAL, "A corrected file has taken this run's place.");
        }
        if (receipt.status() == Status.UNDONE) {
            return new Message(
                    Tone.NEUTRAL,
                    "These are the counts from before the undo. Upload the right file, or run this one again.");
        }
        if (receipt.status().isActive() && receipt.phase() != null) {
            return new Message(Tone.INFO, receipt.phase().description());
        }
        if (isSkipped(receipt)) {
            return new Message(
                    Tone.NEUTRAL,
                    "The file was skipped. "
                            + Objects.toString(receipt.files().getFirst().reason(), ""));
        }
        if (receipt.hasNothingLeftOpen()) {
            return new Message(Tone.SUCCESS, "Every failure has been mended or archived. Nothing is left to do.");
        }
        return receipt.reason() == null || receipt.status() == Status.UNDOING
                ? null
                : new Message(tone(receipt.status()), receipt.reason());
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
                + (receipt.delivered() == 0 || receipt.phase() == RunApi.Phase.CHECK
                        ? "Nothing is loaded until you answer."
                        : "The run does not finish until you answer.");
    }

    /** The run's reason goes on to name commands. In a bulk upload, its start says which file is meant. */
    static String duplicateDetail(Receipt receipt) {
        return receipt.file().endsWith("/")
                ? Objects.toString(receipt.reason(), "").split(" Resume this run", 2)[0]
                        + " If you skip it, the other files are loaded."
                : "This pipeline has already taken a file with the same content. Nothing is loaded until you choose.";
    }

    static String outcome(Receipt receipt) {
        Question question = question(receipt);
        if (question != null) {
            return question.title();
        }
        if (isDuplicate(receipt)) {
            return LOADED_BEFORE;
        }
        if (receipt.hold() == Hold.CORRECTIONS) {
            return SAME_RECORDS;
        }
        if (receipt.replacedBy() != null) {
            return "Replaced by a corrected file";
        }
        if (isTakenBack(receipt) && receipt.undo() != null) {
            return UndoLabels.counts(receipt.undo());
        }
        if (receipt.status().isActive() && receipt.phase() != null) {
            return receipt.phase().description();
        }
        if (receipt.read() == 0 && receipt.reason() != null) {
            return receipt.reason();
        }
        if (isSkipped(receipt)) {
            return "Skipped: nothing was loaded";
        }
        if (receipt.status() == Status.QUEUED) {
            return "Waiting to start";
        }
        // A list has room for few words, and what is still open matters more than how many were delivered.
        return receipt.failed() > 0 && receipt.open() != receipt.failed()
                ? receipt.describeFailures()
                : counts(receipt.read(), receipt.delivered(), receipt.filtered(), receipt.failed());
    }
}
