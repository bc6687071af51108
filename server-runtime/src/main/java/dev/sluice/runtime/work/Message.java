package dev.sluice.runtime.work;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog.Source;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.pipeline.SensitiveFields;
import dev.sluice.domain.model.record.FieldKey;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.Problem;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.step.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record, with what the engine and the failure log need to know of it.
 *
 * @param source where in a file it stood, and how that file was read
 * @param repair steps to run before the pipeline's own
 * @param history null for a record that has never failed
 * @param hidden the fields that its last log hides. They stay hidden, though the pipeline may have changed since
 */
public record Message(
        Metadata metadata,
        Content content,
        @Nullable Source source,
        List<Step> repair,
        @Nullable DeliveryHistory history,
        List<FieldKey> hidden) {
    /** The record, or why there is none. */
    public sealed interface Content {
        /** What a failure log keeps as {@code originalInput}. */
        JsonNode original();
    }

    /** {@code record} is what runs. It differs from {@code original} only after a person has edited it. */
    public record Parsed(JsonNode original, ObjectNode record) implements Content {}

    public record Unreadable(JsonNode original, Problem problem) implements Content {}

    /** A record that a replay has already dealt with. It goes nowhere again, and counts as it did then. */
    public record Resolved(JsonNode original, Verdict verdict) implements Content {}

    public static Message ofEvent(Metadata metadata, ObjectNode record) {
        return new Message(metadata, new Parsed(record, record), null, List.of(), null, List.of());
    }

    public static Message ofRow(Metadata metadata, FileRow row, Source source) {
        Content content = switch (row) {
            case FileRow.Parsed parsed -> new Parsed(parsed.record(), parsed.record());
            case FileRow.Unreadable broken -> new Unreadable(TextNode.valueOf(broken.text()), broken.problem());
        };
        return new Message(metadata, content, source, List.of(), null, List.of());
    }

    public String id() {
        return metadata.messageId().toString();
    }

    public Message withContent(Content content) {
        return new Message(metadata, content, source, repair, history, hidden);
    }

    /** The message as a row that repeats the key of another. */
    public Message repeating(RepeatedKey key) {
        return new Message(metadata, content, source == null ? null : source.repeating(key), repair, history, hidden);
    }

    public Message withRepair(List<Step> repair) {
        return new Message(metadata, content, source, repair, history, hidden);
    }

    public Message withHistory(DeliveryHistory history) {
        return new Message(metadata, content, source, repair, history, hidden);
    }

    public Message withHidden(List<FieldKey> hidden) {
        return new Message(metadata, content, source, repair, history, hidden);
    }

    /** What is sensitive in this record on its way through its repair and the pipeline. */
    public SensitiveFields sensitive(Pipeline pipeline) {
        return pipeline.sensitive().with(hidden, repair);
    }

    /** What the engine makes of it, with nothing delivered. A resolved record has no outcomes. */
    public List<Outcome> outcomes(Pipeline pipeline) {
        return switch (content) {
            case Parsed parsed -> Engine.run(pipeline, input(parsed));
            case Unreadable(JsonNode text, Problem problem) ->
                List.of(new Outcome.Failed(Stage.READ, List.of(), null, text, problem));
            case Resolved _ -> List.of();
        };
    }

    public EngineInput input(Parsed parsed) {
        return new EngineInput(
                        parsed.record(),
                        metadata,
                        columnFormats(),
                        repair,
                        historyOrNone().arrivals())
                .repeating(source == null ? null : source.repeats(), parsed.original());
    }

    Map<String, String> columnFormats() {
        return source == null ? Map.of() : source.formats();
    }

    /** Whether this is the record as it arrived, with no earlier failure. */
    boolean isNew() {
        return history == null && repair.isEmpty() && !(content instanceof Resolved);
    }

    DeliveryHistory historyOrNone() {
        return history == null ? DeliveryHistory.NONE : history;
    }
}
