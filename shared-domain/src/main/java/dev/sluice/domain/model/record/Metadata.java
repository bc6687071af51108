package dev.sluice.domain.model.record;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sluice.domain.model.name.PipelineIds;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where and when a record came from. Pipelines read it as {@code $meta.x}, and a replay keeps it. */
public record Metadata(
        String organisationId,
        String projectId,
        String pipelineId,
        MessageId messageId,
        Instant receivedAt,
        @Nullable String runId,
        @Nullable String file,
        @Nullable String sheet,
        @Nullable Long line,
        @Nullable String publisherToken) {

    public static final List<String> NAMES = Stream.of(Metadata.class.getRecordComponents())
            .map(RecordComponent::getName)
            .toList();

    public static Metadata ofEvent(PipelineIds ids, String messageId, Instant receivedAt) {
        return new Metadata(
                ids.organisationId(),
                ids.projectId(),
                ids.pipelineId(),
                MessageId.of(messageId),
                receivedAt,
                null,
                null,
                null,
                null,
                null);
    }

    JsonNode get(String name) {
        return switch (name) {
            case "organisationId" -> text(organisationId);
            case "projectId" -> text(projectId);
            case "pipelineId" -> text(pipelineId);
            case "messageId" -> text(messageId.toString());
            case "receivedAt" -> text(receivedAt.toString());
            case "runId" -> text(runId);
            case "file" -> text(file);
            case "sheet" -> text(sheet);
            case "line" -> line == null ? NullNode.getInstance() : LongNode.valueOf(line);
            case "publisherToken" -> text(publisherToken);
            default -> throw new IllegalArgumentException("No metadata is called " + name);
        };
    }

    private static JsonNode text(@Nullable String value) {
        return value == null ? NullNode.getInstance() : TextNode.valueOf(value);
    }
}
