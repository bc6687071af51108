package dev.sluice.runtime.failure.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.record.HiddenValues;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.runtime.work.Message;
import java.util.List;
import java.util.Map;

/** Turns a log back into the message that failed. */
public final class LoggedMessages {
    private static final String EDIT = "Edit the record, and replay it.";

    private static final FileLayout AS_JSON = new FileLayout(FileOptions.DETECT, List.of(), Map.of(), List.of());

    private LoggedMessages() {}

    /** The message with its original id, metadata and source, and no history. */
    public static Message of(FailureLog log) {
        FailureLog.Context context = log.context();
        Metadata metadata = context == null
                ? Metadata.ofEvent(PipelineFailureScope.of(log).ids(), log.messageId(), log.timestamp())
                : context.metadata();
        return new Message(
                metadata, content(log), context == null ? null : context.source(), List.of(), null, List.of());
    }

    /** The message with a person's record in place of its own. Its logs still show what arrived, and a value that is still hidden keeps that. */
    public static Message withRecord(Message message, ObjectNode record) {
        FailureLog.Source source = message.source();
        JsonNode original = message.content().original();
        ObjectNode whole = source == null ? record : source.layout().withParentFields(record);
        return message.withContent(runnable(original, (ObjectNode) HiddenValues.restore(whole, original)));
    }

    /** The record as it is to run. It fails if the mark of a hidden value is left in it, which no target must get. */
    public static Message.Content runnable(JsonNode original, ObjectNode record) {
        return HiddenValues.keysIn(record).stream()
                .findFirst()
                .<Message.Content>map(key -> new Message.Unreadable(
                        original,
                        Problem.of(
                                        Problem.Type.MISSING_VALUE,
                                        key + " holds the mark of a hidden value that is not known",
                                        "Leave the mark unchanged and in its place, or write the whole value there.")
                                .withField(key.toString())))
                .orElseGet(() -> new Message.Parsed(original, record));
    }

    /** The message with a person's corrected text, read as its file was read. */
    public static Message withText(Message message, String text) {
        if (text.strip().equals(HiddenValues.MARK)) {
            return message;
        }
        FailureLog.Source source = message.source();
        FileRow row = source == null ? AS_JSON.reread(text, 1) : source.layout().reread(text, source.line());
        return switch (row) {
            case FileRow.Parsed parsed -> withRecord(message, parsed.record());
            case FileRow.Unreadable broken ->
                message.withContent(new Message.Unreadable(message.content().original(), broken.problem()));
        };
    }

    private static Message.Content content(FailureLog log) {
        JsonNode original = log.originalInput();
        if (original instanceof ObjectNode record) {
            return Json.depth(record) <= Json.MAX_RECORD_DEPTH
                    ? runnable(original, record)
                    : new Message.Unreadable(
                            original, Problem.of(Problem.Type.UNREADABLE_ROW, "The record is nested too deeply", EDIT));
        }
        FailureLog.Context context = log.context();
        if (context == null || context.stage() != Stage.READ) {
            // An edit may have failed at a later stage, but the original input is still not a record.
            return new Message.Unreadable(
                    original, Problem.of(Problem.Type.UNREADABLE_ROW, "The input cannot be read as a record", EDIT));
        }
        String message = log.error().message();
        String description = log.error().description();
        int found = description.indexOf(message);
        String advice = found < 0
                ? EDIT
                : description.substring(found + message.length()).replaceFirst("^\\.? ", "");
        return new Message.Unreadable(
                original,
                new Problem(
                        Problem.Type.UNREADABLE_ROW,
                        context.cause(),
                        message,
                        advice,
                        context.field(),
                        context.value(),
                        null));
    }
}
