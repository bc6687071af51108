package dev.sluice.domain.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.Metadata;
import dev.sluice.domain.model.step.Step;
import java.util.List;
import java.util.Map;

/**
 * One record on its way into the engine, which never changes it.
 *
 * @param columnFormats by schema field, how the record's file writes its values
 * @param repair steps to run before the pipeline's own
 * @param earlier the arrivals of earlier attempts, whose delivery ids this one must keep
 */
public record EngineInput(
        ObjectNode record,
        Metadata metadata,
        Map<String, String> columnFormats,
        List<Step> repair,
        List<Arrival> earlier) {
    public static EngineInput of(ObjectNode record, Metadata metadata, Map<String, String> columnFormats) {
        return new EngineInput(record, metadata, columnFormats, List.of(), List.of());
    }
}
