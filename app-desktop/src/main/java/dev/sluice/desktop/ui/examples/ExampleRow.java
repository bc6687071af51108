package dev.sluice.desktop.ui.examples;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.domain.model.record.FieldKey;
import java.util.Map;

/**
 * One record of the grid. Its records are never changed.
 *
 * @param id stays the same when the rows are given again, so that the row keeps its corrections
 * @param label what people call the row, such as its line
 * @param original the record as it arrived
 * @param record the record as the learned steps get it
 * @param problems what is wrong with each field of {@code record}
 */
public record ExampleRow(
        String id, String label, ObjectNode original, ObjectNode record, Map<FieldKey, String> problems) {
    /** A record with nothing wrong, and no steps before the learned ones. */
    public static ExampleRow of(String id, String label, ObjectNode record) {
        return new ExampleRow(id, label, record, record, Map.of());
    }
}
