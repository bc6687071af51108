package dev.sluice.runtime.failure.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.failure.index.FailedRecordState;
import dev.sluice.runtime.failure.index.FailedRecordStore;
import dev.sluice.runtime.failure.index.IndexedFailure;
import dev.sluice.runtime.failure.log.LogBucket;
import dev.sluice.runtime.failure.log.LoggedMessages;
import dev.sluice.runtime.failure.log.PipelineFailureScope;
import dev.sluice.runtime.failure.log.SensitiveLogs;
import dev.sluice.runtime.failure.log.StoredLog;
import dev.sluice.runtime.work.Message;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Turns the rows of an exported CSV that is loaded again into the messages that failed, with their corrections. */
public record Corrections(FailedRecordStore records, LogBucket bucket, SensitiveLogs sensitive) {

    /** Returns as many messages, in the same order, and no two with the same id. Other messages are unchanged. */
    public List<Message> apply(PipelineFailureScope scope, List<Message> messages) {
        List<String> recordIds = messages.stream()
                .flatMap(message -> row(message).stream())
                .map(row -> IndexedFailure.recordId(failureId(row)))
                .toList();
        if (recordIds.isEmpty()) {
            return messages;
        }
        Map<String, FailedRecordState> states = records.byIds(recordIds);
        Set<String> seen = new HashSet<>();
        List<Supplier<Message>> corrected = new ArrayList<>();
        for (Message message : messages) {
            ObjectNode row = row(message).orElse(null);
            if (row == null) {
                corrected.add(() -> message);
                continue;
            }
            FailedRecordState state = states.get(IndexedFailure.recordId(failureId(row)));
            if (state == null || !state.pipeline().equals(scope.key())) {
                corrected.add(() -> withoutFailure(message, row));
            } else if (state.passed() != null) {
                Verdict passed = state.passed();
                corrected.add(() -> message.withContent(new Message.Resolved(row, passed)));
            } else if (seen.add(state.messageId())) {
                corrected.add(() -> fromLog(message, row, state));
            } else {
                corrected.add(() -> refused(
                        message,
                        row,
                        "is on an earlier row too",
                        "Archive this failure, or replay it to load the row as a new record."));
            }
        }
        return LogBucket.inParallel(corrected, Supplier::get).toList();
    }

    private Message fromLog(Message message, ObjectNode row, FailedRecordState state) {
        return !state.logs().isEmpty()
                        && bucket.read(state.logs().getLast()) instanceof StoredLog.Found stored
                        && sensitive.decrypt(stored) instanceof StoredLog.Found whole
                        && sensitive.hide(stored) instanceof StoredLog.Found shown
                ? new CorrectedRow(whole.log(), shown.log().originalInput())
                        .apply(row)
                        .withHidden(sensitive.hiddenIn(stored))
                : withoutFailure(message, row);
    }

    /** A row that someone added to the file has no id, and is a new record. */
    private static Message withoutFailure(Message message, ObjectNode row) {
        if (failureId(row).isEmpty()) {
            ObjectNode record = plain(row);
            return message.withContent(LoggedMessages.runnable(record, record));
        }
        return refused(
                message,
                row,
                "is not a failure of this pipeline",
                "Drop the file on the pipeline that it was exported from, or replay this failure to load the row as a new record.");
    }

    private static Message refused(Message message, ObjectNode row, String complaint, String advice) {
        Problem problem = Problem.ofValue(
                Problem.Type.INVALID_VALUE,
                ExportCells.FAILURE_ID,
                row.path(ExportCells.FAILURE_ID),
                complaint,
                advice);
        return message.withContent(new Message.Unreadable(plain(row), problem));
    }

    private static ObjectNode plain(ObjectNode row) {
        ObjectNode record = Json.object();
        row.propertyStream()
                .filter(cell -> !ExportCells.OWN_COLUMNS.contains(cell.getKey()))
                .forEach(cell -> record.set(
                        ExportCells.field(cell.getKey()),
                        cell.getValue().isTextual()
                                ? ExportCells.value(cell.getValue().textValue(), false)
                                : cell.getValue()));
        return record;
    }

    /** The message's record, if it is a row of an export. In an event, the id column's name is ordinary data. */
    private static Optional<ObjectNode> row(Message message) {
        return message.source() != null
                        && message.content() instanceof Message.Parsed readable
                        && readable.record().has(ExportCells.FAILURE_ID)
                ? Optional.of(readable.record())
                : Optional.empty();
    }

    private static String failureId(ObjectNode row) {
        return row.path(ExportCells.FAILURE_ID).asText("").strip();
    }
}
