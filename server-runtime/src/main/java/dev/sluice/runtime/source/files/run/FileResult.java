package dev.sluice.runtime.source.files.run;

import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.LineStatus;
import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.LeftOutRows;
import dev.sluice.domain.format.spi.UnreadPart;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.pipeline.SensitiveRows;
import dev.sluice.runtime.work.RecordCounts;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One file of a run, as it is stored: an object, or an entry of an archive. {@code remarks} is null if there are none. */
public record FileResult(
        String file,
        @Nullable String entry,
        LineStatus status,
        RecordCounts counts,
        @Nullable String detected,
        @Nullable String reason,
        @Nullable Remarks remarks) {
    /** What a receipt says of a file besides its counts. It names the first columns of each kind. */
    public record Remarks(
            LeftOutRows leftOut, List<String> newColumns, List<String> absentColumns, List<String> unreadParts) {
        private static final Remarks NONE = new Remarks(LeftOutRows.NONE, List.of(), List.of(), List.of());
        private static final int MOST_COLUMNS = 200;

        private static Remarks of(FileEntry.Opened file, SensitiveFields sensitive) {
            return new Remarks(
                    SensitiveRows.hide(file.rows().leftOut(), sensitive),
                    file.columns().added().stream().limit(MOST_COLUMNS).toList(),
                    file.columns().absent().stream().limit(MOST_COLUMNS).toList(),
                    file.layoutSoFar().unreadParts().stream()
                            .map(UnreadPart::name)
                            .limit(MOST_COLUMNS)
                            .toList());
        }
    }

    /** {@code entry} is empty for the object itself. */
    public static FileResult begun(String file, String entry, @Nullable String detected) {
        return new FileResult(
                file, entry.isEmpty() ? null : entry, LineStatus.UNFINISHED, RecordCounts.NONE, detected, null, null);
    }

    public FileResult plus(RecordCounts more) {
        return new FileResult(file, entry, status, counts.plus(more), detected, reason, remarks);
    }

    /** With what the rows read so far have shown. */
    public FileResult readAs(FileEntry.Opened opened, SensitiveFields sensitive) {
        Remarks found = Remarks.of(opened, sensitive);
        return new FileResult(
                file,
                entry,
                status,
                counts,
                opened.layoutSoFar().describe(),
                reason,
                found.equals(Remarks.NONE) ? null : found);
    }

    public FileResult finished() {
        return ended(counts.failed() > 0 ? LineStatus.PARTIAL : LineStatus.SUCCEEDED, null);
    }

    /** It cannot be read, or its rest cannot. */
    public FileResult broken(String why) {
        return ended(counts.read() > 0 ? LineStatus.PARTIAL : LineStatus.REJECTED, why);
    }

    /** Leaving out the rest of a file that was begun is no harmless skip. */
    public FileResult skipped(String why) {
        return ended(counts.read() > 0 ? LineStatus.PARTIAL : LineStatus.SKIPPED, why);
    }

    boolean isBroken() {
        return reason != null && status != LineStatus.SKIPPED;
    }

    /** Names the file in a sentence about a run whose own file is {@code runFile}. */
    public String prefixWithName(String runFile, String sentence) {
        String object = file.startsWith(runFile) ? file.substring(runFile.length()) : file;
        String name = entry == null ? object : object.isEmpty() ? entry : object + "/" + entry;
        return name.isEmpty() ? sentence : name + ": " + sentence;
    }

    RunApi.Line toApi(SensitiveFields sensitive) {
        Remarks shown = Objects.requireNonNullElse(remarks, Remarks.NONE);
        return new RunApi.Line(
                file,
                entry,
                status,
                counts.read(),
                counts.delivered(),
                counts.filtered(),
                counts.failed(),
                detected,
                SensitiveRows.hideFirstRow(reason, sensitive),
                SensitiveRows.hide(shown.leftOut(), sensitive),
                shown.newColumns(),
                shown.absentColumns(),
                shown.unreadParts());
    }

    private FileResult ended(LineStatus how, @Nullable String why) {
        return new FileResult(file, entry, how, counts, detected, why, remarks);
    }
}
