package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.record.RepeatedKey;
import dev.sluice.domain.model.step.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record on its way into the engine, which never changes it.
 *
 * @param columnFormats by schema field, how the record's file writes its values
 * @param repair steps to run before the pipeline's own
 * @param earlier the arrivals of earlier attempts, whose delivery ids this one must keep
 * @param repeated null unless the row repeats the key of an earlier one in its file
 */
public record EngineInput(
        ObjectNode record,
        Metadata metadata,
        Map<String, String> columnFormats,
        List<Step> repair,
        List<Arrival> earlier,
        @Nullable Repeated repeated) {

    /** {@code row} is as its file has it, which the record is not once a person has edited it. */
    public record Repeated(RepeatedKey key, ObjectNode row) {}

    public EngineInput(
            ObjectNode record,
            Metadata metadata,
            Map<String, String> columnFormats,
            List<Step> repair,
            List<Arrival> earlier) {
        this(record, metadata, columnFormats, repair, earlier, null);
    }

    /** This input as that of a row which repeats a key. With no key, it is unchanged. */
    public EngineInput repeating(@Nullable RepeatedKey key, JsonNode row) {
        return key != null && row instanceof ObjectNode read
                ? new EngineInput(record, metadata, columnFormats, repair, earlier, new Repeated(key, read))
                : this;
    }

    public static EngineInput of(ObjectNode record, Metadata metadata, Map<String, String> columnFormats) {
        return new EngineInput(record, metadata, columnFormats, List.of(), List.of());
    }
}
