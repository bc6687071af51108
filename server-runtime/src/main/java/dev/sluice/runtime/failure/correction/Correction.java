package dev.sluice.runtime.failure.correction;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.RepeatFinder;
import dev.sluice.domain.engine.RepeatFinder.RowKey;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.engine.Verdict;
import dev.sluice.domain.failure.FailureLog;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.runtime.work.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A row of a file as a person corrected it. A stored format.
 *
 * @param original the row as it was read: a record, or the text of one that was unreadable
 * @param record the row after the person's edit and repair steps
 */
public record Correction(Metadata metadata, FailureLog.Source source, JsonNode original, ObjectNode record) {

    /** A row after its edit and its repair steps. Empty for an event, and if those steps fail. */
    public static Optional<Correction> of(Message message, Pipeline pipeline) {
        FailureLog.Source source = message.source();
        if (source == null || !(message.content() instanceof Message.Parsed parsed)) {
            return Optional.empty();
        }
        return (message.repair().isEmpty()
                        ? Optional.of(parsed.record())
                        : after(Stage.REPAIR, Engine.trace(pipeline, message.input(parsed))))
                .map(record -> new Correction(message.metadata(), source, parsed.original(), record));
    }

    /** The keys that {@code keep_first} finds in the corrected row, and not in the row as it was read. */
    public List<RowKey> newKeys(Pipeline pipeline) {
        var finder = new RepeatFinder(pipeline);
        List<RowKey> before =
                original instanceof ObjectNode row ? finder.keysOf(row, metadata, source.formats()) : List.of();
        return finder.keysOf(record, metadata, source.formats()).stream()
                .filter(key -> !before.contains(key))
                .toList();
    }

    /** Equal for rows with the same values, whatever the order of their columns, and whether a number is written as text. */
    static String comparable(JsonNode row) {
        if (!row.isObject()) {
            return row.isContainerNode() ? Json.text(row) : row.isNull() ? "" : row.asText();
        }
        Map<String, String> cells = new TreeMap<>();
        row.properties().forEach(cell -> cells.put(cell.getKey(), comparable(cell.getValue())));
        cells.values().removeIf(String::isEmpty);
        return Json.text(cells);
    }

    boolean changesRow() {
        return !original.equals(record);
    }

    /**
     * The row with this correction in its place. A row that passes is left as it is if the correction now fails, or if
     * the pipeline's own steps make the same changes, as after a repair was saved: they must not be made twice.
     */
    Message applyTo(Message row, Pipeline pipeline) {
        Message corrected = row.withContent(new Message.Parsed(row.content().original(), record));
        if (row.content() instanceof Message.Parsed parsed
                && !comparable(parsed.record()).equals(comparable(record))) {
            Trace trace = Engine.trace(pipeline, row.input(parsed));
            if (Verdict.of(trace.outcomes()) != Verdict.FAILED
                    && (Verdict.of(corrected.outcomes(pipeline)) == Verdict.FAILED
                            || after(Stage.PREPARE, trace)
                                    .filter(this::hasChanges)
                                    .isPresent())) {
                return row;
            }
        }
        return corrected;
    }

    /** The values that the person did not change. Of a row that was unreadable, all that they gave it. */
    ObjectNode leftAlone() {
        return original.isObject() ? record.deepCopy().without(changed().toList()) : record;
    }

    /**
     * The correction for another file's form of this record. Where that file has changed a value too, its value wins if the
     * row then passes. Empty if the row needs no correction.
     */
    Optional<Correction> forRow(Message row, Pipeline pipeline) {
        JsonNode read = row.content().original();
        if (!(row.content() instanceof Message.Parsed parsed)) {
            return Optional.of(new Correction(metadata, source, read, record));
        }
        ObjectNode merged = with(
                parsed.record(),
                changed()
                        .filter(name -> original.isObject()
                                && comparable(read.path(name)).equals(comparable(original.path(name)))));
        if (Verdict.of(row.withContent(new Message.Parsed(read, merged)).outcomes(pipeline)) == Verdict.FAILED) {
            merged = with(parsed.record(), changed());
        }
        return Optional.of(new Correction(metadata, source, read, merged)).filter(Correction::changesRow);
    }

    /** A copy of the row with the person's values in these fields. */
    private ObjectNode with(ObjectNode row, Stream<String> fields) {
        ObjectNode copy = row.deepCopy();
        fields.forEach(name -> {
            if (record.has(name)) {
                copy.set(name, record.get(name));
            } else {
                copy.remove(name);
            }
        });
        return copy;
    }

    /** The fields that the person changed, added or removed. An export gives every value back as text, which is no change. */
    private Stream<String> changed() {
        return Stream.concat(original.propertyStream(), record.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .filter(name -> !comparable(original.path(name)).equals(comparable(record.path(name))));
    }

    /** The correction as a record of this run, for when the run's files have no such row. */
    Message toMessage(String runId, String messageId) {
        var moved = new Metadata(
                metadata.organisationId(),
                metadata.projectId(),
                metadata.pipelineId(),
                MessageId.of(messageId),
                metadata.receivedAt(),
                runId,
                metadata.file(),
                metadata.sheet(),
                metadata.line(),
                metadata.publisherToken());
        return new Message(moved, new Message.Parsed(original, record), source, List.of(), null, List.of());
    }

    private boolean hasChanges(ObjectNode prepared) {
        return Stream.concat(original.propertyStream(), record.propertyStream())
                .map(Map.Entry::getKey)
                .filter(name -> !original.path(name).equals(record.path(name)))
                .allMatch(name -> comparable(prepared.path(name)).equals(comparable(record.path(name))));
    }

    private static Optional<ObjectNode> after(Stage stage, Trace trace) {
        return trace.visits().stream()
                .filter(visit -> visit.stage() == stage)
                .findFirst()
                .map(Trace.Visit::after);
    }
}
