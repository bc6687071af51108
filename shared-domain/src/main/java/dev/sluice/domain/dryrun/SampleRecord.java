package dev.sluice.domain.dryrun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.engine.EngineInput;
import dev.sluice.domain.format.spi.FileRow;
import dev.sluice.domain.model.pipeline.Pipeline;
import dev.sluice.domain.model.record.MessageId;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.RepeatedKey;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One record to preview.
 *
 * @param key identifies the record in its sample, whichever pipeline version reads the sample
 * @param label where the record comes from, for people
 * @param formats by schema field, how the record's file writes its values
 * @param repeats null unless the row is known to repeat the key of an earlier one
 */
public record SampleRecord(
        String key,
        String label,
        FileRow row,
        Metadata metadata,
        Map<String, String> formats,
        @Nullable RepeatedKey repeats) {
    private static final String NO_ID = new UUID(0, 0).toString();

    public SampleRecord(String key, String label, FileRow row, Metadata metadata, Map<String, String> formats) {
        this(key, label, row, metadata, formats, null);
    }

    /** Metadata with placeholders for the ids that only a runtime can give. {@code file} is null for an event. */
    public static Metadata placeholderMetadata(
            String id, Instant receivedAt, @Nullable String file, @Nullable Long line) {
        return placeholderMetadata(id, receivedAt, file, null, line);
    }

    static Metadata placeholderMetadata(
            String id, Instant receivedAt, @Nullable String file, @Nullable String sheet, @Nullable Long line) {
        String runId = file == null ? null : NO_ID;
        return new Metadata(
                NO_ID, NO_ID, NO_ID, MessageId.of("preview-" + id), receivedAt, runId, file, sheet, line, null);
    }

    /** The record, or the text of a row that cannot be read. */
    public JsonNode original() {
        return switch (row) {
            case FileRow.Parsed parsed -> parsed.record();
            case FileRow.Unreadable unreadable -> TextNode.valueOf(unreadable.text());
        };
    }

    /** Names the file, or the entry of an archive, that a {@link SampleReader} read this from. Empty for other records. */
    Optional<String> origin() {
        return NO_ID.equals(metadata.runId())
                ? Optional.of(key.split("-", 2)[0] + "/" + metadata.file())
                : Optional.empty();
    }

    /** The record on its own. A {@link SampleRunner} compares it with those before it too. */
    public DryRun dryRun(Pipeline pipeline) {
        return switch (row) {
            case FileRow.Parsed parsed ->
                DryRun.of(
                        pipeline,
                        EngineInput.of(parsed.record(), metadata, formats).repeating(repeats, parsed.record()));
            case FileRow.Unreadable unreadable -> DryRun.ofUnreadable(original(), unreadable.problem());
        };
    }
}
