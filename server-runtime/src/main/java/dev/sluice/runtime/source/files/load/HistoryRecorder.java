package dev.sluice.runtime.source.files.load;

import dev.sluice.domain.format.FileEntry;
import dev.sluice.domain.format.spi.ColumnMismatch;
import dev.sluice.domain.format.spi.CommonOptions;
import dev.sluice.domain.format.spi.ObservedColumns;
import dev.sluice.domain.format.spi.ReadHistory.LastFile;
import dev.sluice.domain.format.spi.UnreadPart;
import dev.sluice.domain.format.spreadsheet.WorkbookFormat;
import dev.sluice.runtime.catalog.pipeline.LivePipeline;
import dev.sluice.runtime.source.files.answer.AnswerAuthor;
import dev.sluice.runtime.source.files.answer.LastFiles;
import dev.sluice.runtime.source.files.answer.ReadAnswer;
import dev.sluice.runtime.source.files.answer.RememberedAnswers;
import dev.sluice.runtime.source.files.run.Run;
import dev.sluice.runtime.source.files.run.RunAnswer;
import dev.sluice.runtime.work.RecordCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a pipeline what a loaded file has settled. Recording a file twice changes nothing. */
record HistoryRecorder(RememberedAnswers answers) {
    /** An answer is remembered only now, so that one which the file refuses, or fails every record with, is not. */
    void record(Run run, LivePipeline pipeline, FileEntry.Opened entry, RecordCounts counts) {
        if (run.repeat().isChecking() || (counts.failed() > 0 && counts.failed() == counts.read())) {
            return;
        }
        List<ReadAnswer> drafts = new ArrayList<>();
        for (RunAnswer given : run.reading().runAnswers()) {
            AnswerAuthor author = given.author();
            ReadAnswer used = asUsed(given.answer(), entry.columns());
            if (used == null || author == null) {
                continue;
            }
            for (ReadAnswer answer : withPassedOverSheets(used, entry)) {
                if (!answers.offer(pipeline, answer, author)) {
                    drafts.add(answer);
                }
            }
        }
        if (!run.reading().loadedBefore()) {
            answers.store().changeLastFile(pipeline.id(), run.createdAt(), previous -> {
                LastFile loaded = entry.lastFileAfter(previous);
                // The last file must not settle a draft's question without an admin.
                for (ReadAnswer draft : drafts) {
                    loaded = LastFiles.without(loaded, draft);
                }
                return loaded;
            });
        }
    }

    /** Remembers the answer that leaves this member of an archive unread, as no file may load after it. */
    void recordSkipped(Run run, LivePipeline pipeline, FileEntry.Skipped entry) {
        for (RunAnswer given : run.reading().runAnswers()) {
            ReadAnswer answer = given.answer();
            if (given.author() != null
                    && !run.repeat().isChecking()
                    && answer.sets(CommonOptions.IGNORE)
                    && (entry.name() + "/").startsWith(answer.text() + "/")) {
                answers.offer(pipeline, answer, given.author());
            }
        }
    }

    /** Choosing a sheet ignores the others that this workbook has, so that a later workbook asks only about new ones. */
    private static List<ReadAnswer> withPassedOverSheets(ReadAnswer answer, FileEntry.Opened entry) {
        if (!answer.sets(WorkbookFormat.SHEET) || entry.layout().dialect().get(WorkbookFormat.SHEET) == null) {
            return List.of(answer);
        }
        String[] others = entry.layout().unreadParts().stream()
                .map(UnreadPart::name)
                .filter(name -> !name.endsWith(WorkbookFormat.HIDDEN))
                .toArray(String[]::new);
        return ReadAnswer.split(answer.options().with(CommonOptions.IGNORE, others));
    }

    /** Null if the answer played no part in this file. */
    private static @Nullable ReadAnswer asUsed(ReadAnswer answer, ObservedColumns columns) {
        ColumnMismatch confined = answer.accepted();
        if (confined != null) {
            return Set.copyOf(confined.missing()).equals(Set.copyOf(columns.absent())) ? answer : null;
        }
        if (answer.sets(CommonOptions.ACCEPT_COLUMNS)) {
            return columns.accepted() == null ? null : ReadAnswer.accepting(columns.accepted());
        }
        return answer.sets(CommonOptions.MAP) && !columns.names().contains(answer.text()) ? null : answer;
    }
}
