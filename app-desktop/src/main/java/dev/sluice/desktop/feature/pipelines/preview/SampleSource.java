package dev.sluice.desktop.feature.pipelines.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.engine.Engine;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.engine.Outcome;
import dev.sluice.domain.engine.Stage;
import dev.sluice.domain.engine.Trace;
import dev.sluice.domain.format.FileLayout;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.format.spi.ReadPlan;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.propose.SchemaProposal;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Somewhere to get records to try. */
public interface SampleSource {

    /** The most records that are tried, so that the preview keeps up with typing. */
    int LIMIT = 1000;

    String name();

    /** Blocks. The same plan gives the same records. */
    Batch read(ReadPlan plan) throws IOException;

    /**
     * The records of a sample.
     *
     * @param more whether the sample goes on after them
     * @param refusals why parts of it cannot be read
     * @param layout how its first file was read; null if it is no file
     */
    record Batch(
            List<SampleRecord> records,
            boolean more,
            List<String> refusals,
            @Nullable FileLayout layout) {

        /** A schema for the records as {@code seen} gives them. */
        public SchemaProposal propose(Function<SampleRecord, JsonNode> seen) {
            return SchemaProposal.of(
                    records.stream()
                            .map(seen)
                            .filter(ObjectNode.class::isInstance)
                            .map(ObjectNode.class::cast)
                            .toList(),
                    layout != null && ";".equals(layout.dialect().delimiter()));
        }
    }

    /**
     * One record to try.
     *
     * @param key the same however the sample is read
     * @param label where it comes from, for people
     */
    record SampleRecord(String key, String label, FileRow row, Metadata metadata, Map<String, String> formats) {

        /** The record, or the text of a row that cannot be read. */
        public JsonNode original() {
            return switch (row) {
                case FileRow.Parsed parsed -> parsed.record();
                case FileRow.Unreadable unreadable -> Json.tree(unreadable.text());
            };
        }

        Trace through(Pipeline pipeline) {
            return switch (row) {
                case FileRow.Parsed parsed ->
                    Engine.trace(pipeline, EngineInput.of(parsed.record(), metadata, formats));
                case FileRow.Unreadable unreadable ->
                    new Trace(
                            List.of(new Outcome.Failed(Stage.READ, List.of(), null, original(), unreadable.problem())),
                            List.of());
            };
        }

        /** Stands in for the ids that only a runtime can give. */
        static Metadata standIn(String key, Instant receivedAt, @Nullable String file, @Nullable Long line) {
            String none = new UUID(0, 0).toString();
            return new Metadata(
                    none,
                    none,
                    none,
                    MessageId.of("preview-" + key),
                    receivedAt,
                    file == null ? null : none,
                    file,
                    line,
                    null);
        }
    }
}
